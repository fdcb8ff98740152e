import { compareText } from '../../../engine/order';
import { DIRECTIVE, exactDouble, formatInteger, formatReal, formatText, layoutOf, padded } from '../format';
import type { Tool } from '../tool';

/** Input that looks like a number, and so compares as one. An unset variable is one too. */
interface NumericText {
  text: string;
  number: number;
}

export type Value = string | number | NumericText;

export const UNSET: Value = { text: '', number: 0 };
const NUMBER = /^[ \t\n]*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?[ \t\n]*/i;

export function fromInput(text: string): Value {
  return NUMBER.exec(text)?.[0] === text ? { text, number: Number(text) } : text;
}

export function numberOf(value: Value): number {
  if (typeof value === 'string') return Number(NUMBER.exec(value)?.[0] ?? 0);
  return typeof value === 'number' ? value : value.number;
}

export function isTrue(value: Value): boolean {
  return typeof value === 'string' ? value !== '' : numberOf(value) !== 0;
}

/** `format` is for a number that is not whole. */
export function textOf(tool: Tool, value: Value, format: string = '%.6g'): string {
  if (typeof value !== 'number') return typeof value === 'string' ? value : value.text;
  return Number.isInteger(value) ? String(BigInt(value)) : formatted(tool, format, [value]);
}

export function compare(a: Value, b: Value, asText: (value: Value) => string): number {
  return typeof a === 'string' || typeof b === 'string' ? compareText(asText(a), asText(b)) : numberOf(a) - numberOf(b);
}

export function formatted(tool: Tool, format: string, values: Value[]): string {
  const next = (): Value => values.shift() ?? tool.fail('not enough arguments to satisfy format string');
  const finite = (): number => {
    const number = numberOf(next());
    return Number.isFinite(number) ? number : tool.unsupported(`printing ${number}`);
  };
  return format.replace(DIRECTIVE, (whole, flags, width, precision, conversion) => {
    if (conversion === '%') return '%';
    if (!/[scdiuoxXfFeEgG]/.test(conversion)) return whole;
    const layout = layoutOf(flags, width, precision, () => Math.trunc(finite()));
    if (conversion === 's') return formatText(textOf(tool, next()), layout);
    if (/[feg]/i.test(conversion)) return formatReal(exactDouble(finite()), conversion, layout);
    if (conversion !== 'c') return formatInteger(BigInt(Math.trunc(finite())), conversion, layout);
    const value = next();
    return padded(typeof value === 'string' ? value.charAt(0) : String.fromCharCode(numberOf(value) & 0xff), layout);
  });
}
