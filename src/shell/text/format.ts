// C's printf, which bash's, awk's and seq's all build on.

/** Flags, width, precision and conversion. */
export const DIRECTIVE = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?[hlL]*([^]?)/g;
const MOST_DIGITS = 1000;

export interface Layout {
  flags: string;
  width: number;
  precision: number | undefined;
}

/** A number's exact value. JavaScript's own printing rounds a half up, where C's rounds it to even. */
export interface Exact {
  negative: boolean;
  top: bigint;
  bottom: bigint;
}

/** `next` gives the argument that a `*` stands for. */
export function layoutOf(flags: string, width: string, precision: string | undefined, next: () => number): Layout {
  const columns = width === '*' ? next() : Number(width);
  const digits = precision === '*' ? next() : Number(precision ?? -1);
  return {
    flags: columns < 0 ? `${flags}-` : flags,
    width: Math.abs(columns),
    precision: digits < 0 ? undefined : digits,
  };
}

function rounded(top: bigint, bottom: bigint): bigint {
  const [whole, twiceLeft] = [top / bottom, 2n * (top % bottom)];
  return twiceLeft > bottom || (twiceLeft === bottom && whole % 2n === 1n) ? whole + 1n : whole;
}

/** Of a finite number. */
export function exactDouble(value: number): Exact {
  let [scaled, bottom] = [Math.abs(value), 1n];
  for (; !Number.isInteger(scaled); scaled *= 2) bottom *= 2n;
  return { negative: value < 0 || Object.is(value, -0), top: BigInt(scaled), bottom };
}

/** A decimal as the nearest `long double`, which has 64 bits. Undefined if it is no number. */
export function exactLongDouble(text: string): Exact | undefined {
  const [whole, sign, units = '', decimals = '', power = '0'] =
    /^\s*([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,3}))?$/i.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const exponent = Number(power) - decimals.length;
  const top = BigInt(units + decimals) * 10n ** BigInt(Math.max(exponent, 0));
  const bottom = 10n ** BigInt(Math.max(-exponent, 0));
  let scale = 1n;
  while (top > 0n && (top * scale) / bottom < 2n ** 63n) scale *= 2n;
  return { negative: sign === '-', top: rounded(top * scale, bottom), bottom: scale };
}

/** The digits of the number times 10 to the `power`. */
function shifted({ top, bottom }: Exact, power: number): string {
  const factor = 10n ** BigInt(Math.abs(power));
  return String(power < 0 ? rounded(top, bottom * factor) : rounded(top * factor, bottom));
}

function withPoint(digits: string, decimals: number): string {
  const padded = digits.padStart(decimals + 1, '0');
  return decimals === 0 ? padded : `${padded.slice(0, -decimals)}.${padded.slice(-decimals)}`;
}

/** Its power of ten, once rounded to so many decimals in scientific notation. */
function magnitude(value: Exact, decimals: number): number {
  if (value.top === 0n) return 0;
  let power = String(value.top).length - String(value.bottom).length - 1;
  while (shifted(value, decimals - power).length > decimals + 1) power++;
  return power;
}

function scientific(value: Exact, decimals: number): string {
  const power = magnitude(value, decimals);
  const exponent = `${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
  return `${withPoint(shifted(value, decimals - power), decimals)}e${exponent}`;
}

export function padded(text: string, { flags, width }: Layout): string {
  return flags.includes('-') ? text.padEnd(width) : text.padStart(width);
}

function signed(negative: boolean, digits: string, layout: Layout, zeroFills: boolean): string {
  const { flags, width } = layout;
  const sign = negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const fills = zeroFills && flags.includes('0') && !flags.includes('-');
  return padded(sign + (fills ? digits.padStart(width - sign.length, '0') : digits), layout);
}

/** For `f`, `e` and `g`, in either case. */
export function formatReal(value: Exact, conversion: string, layout: Layout): string {
  const { precision = 6 } = layout;
  if (precision > MOST_DIGITS) throw new RangeError('too many digits');
  const fixed = (decimals: number): string => withPoint(shifted(value, decimals), decimals);
  const general = (): string => {
    const decimals = Math.max(precision - 1, 0);
    const power = magnitude(value, decimals);
    const text = power < -4 || power > decimals ? scientific(value, decimals) : fixed(decimals - power);
    return layout.flags.includes('#') ? text : text.replace(/(?:(\.\d*[1-9])|\.)0*(?=e|$)/, '$1');
  };
  const text = /f/i.test(conversion)
    ? fixed(precision)
    : /e/i.test(conversion)
      ? scientific(value, precision)
      : general();
  return signed(value.negative, conversion < 'a' ? text.toUpperCase() : text, layout, true);
}

/** For `d`, `i`, `u`, `o`, `x` and `X`. */
export function formatInteger(value: bigint, conversion: string, layout: Layout): string {
  const shown = 'di'.includes(conversion) ? value : BigInt.asUintN(64, value);
  const radix = conversion === 'o' ? 8 : /x/i.test(conversion) ? 16 : 10;
  const prefix = layout.flags.includes('#') && value !== 0n ? { 8: '0', 10: '', 16: '0x' }[radix] : '';
  const digits = prefix + (shown < 0n ? -shown : shown).toString(radix).padStart(layout.precision ?? 0, '0');
  return signed(shown < 0n, conversion === 'X' ? digits.toUpperCase() : digits, layout, layout.precision === undefined);
}

export function formatText(text: string, layout: Layout): string {
  return padded(text.slice(0, layout.precision), layout);
}
