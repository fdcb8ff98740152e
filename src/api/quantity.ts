const MULTIPLIERS: Record<string, number> = {
  '': 1,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  E: 1e18,
  Ki: 1024,
  Mi: 1048576,
  Gi: 1073741824,
  Ti: 1099511627776,
  Pi: 1125899906842624,
  Ei: 1152921504606846976,
};
const DIVISORS: Record<string, number> = { m: 1e3, u: 1e6, n: 1e9 };

export const MEBIBYTE = 1024 * 1024;
export const GIBIBYTE = 1024 * MEBIBYTE;

export type Quantity = string | number;

/** A Kubernetes quantity in base units (cores, bytes); undefined if it is not one. */
export function parseQuantity(quantity: Quantity): number | undefined {
  const parts = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([eE][+-]?\d+)|([numkMGTPE]|[KMGTPE]i))?$/.exec(String(quantity));
  if (!parts) return undefined;
  const [, digits = '', exponent = '', suffix = ''] = parts;
  return (Number(digits + exponent) * (MULTIPLIERS[suffix] ?? 1)) / (DIVISORS[suffix] ?? 1);
}

/** Whole thousandths, as CPU is counted; 0 if absent or unreadable. */
export function milliOf(quantity: Quantity | undefined): number {
  return Math.round((parseQuantity(quantity ?? 0) ?? 0) * 1000);
}

export type IntOrPercent = number | string;

/** A count, or a percentage of `total` such as `"25%"`; undefined for any other string. */
export function scaledValue(value: IntOrPercent, total: number, rounding: 'up' | 'down'): number | undefined {
  if (typeof value === 'number') return value;
  if (!/^[+-]?\d+%$/.test(value)) return undefined;
  const exact = (Number(value.slice(0, -1)) * total) / 100;
  return rounding === 'up' ? Math.ceil(exact) : Math.floor(exact);
}

/** What Go's `strconv.Atoi` reads; undefined for any other text. */
export function parseInteger(text: string): number | undefined {
  return /^[+-]?\d+$/.test(text) ? Number(text) : undefined;
}
