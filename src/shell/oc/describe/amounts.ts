import { parseQuantity, type Quantity } from '../../../api/quantity';

/** A quantity that remembers how it was written, since that decides how it and its sums are printed. */
export interface Amount {
  thousandths: bigint;
  form: 'binary' | 'decimal' | 'exponent';
}

export function amountOf(quantity: Quantity | undefined): Amount {
  const text = String(quantity ?? 0);
  const value = parseQuantity(text) ?? 0;
  const thousandths = Number.isInteger(value)
    ? BigInt(value) * 1000n
    : BigInt(Math.ceil(Number((value * 1000).toPrecision(15))));
  return { thousandths, form: text.endsWith('i') ? 'binary' : /e[+-]?\d/i.test(text) ? 'exponent' : 'decimal' };
}

export function total(amounts: readonly Amount[]): Amount {
  return amounts.reduce(
    (sum, next) => ({ thousandths: sum.thousandths + next.thousandths, form: (sum.thousandths ? sum : next).form }),
    amountOf(0),
  );
}

export function larger(a: Amount, b: Amount): Amount {
  return b.thousandths > a.thousandths ? b : a;
}

/** With the largest suffix that loses nothing (k8s.io/apimachinery v0.34, resource/quantity.go, CanonicalizeBytes). */
export function amountText({ thousandths, form }: Amount): string {
  if (thousandths === 0n) return '0';
  const isBinary = form === 'binary' && thousandths % 1000n === 0n && thousandths >= 1_024_000n;
  const base = isBinary ? 1024n : 1000n;
  let [digits, power] = isBinary ? [thousandths / 1000n, 0] : [thousandths, -1];
  for (; digits % base === 0n && power < 6; power++) digits /= base;
  if (power === 0) return String(digits);
  if (isBinary) return `${digits}${'KMGTPE'[power - 1]}i`;
  return form === 'exponent' ? `${digits}e${3 * power}` : `${digits}${'m kMGTPE'[power + 1]}`;
}

export function amountLines(quantities: Record<string, Quantity> = {}): string[] {
  return Object.keys(quantities)
    .sort()
    .map((name) => `${name}:\t${amountText(amountOf(quantities[name]))}`);
}
