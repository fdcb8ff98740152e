import { compareText } from '../../engine/order';
import { exactDouble, formatInteger, formatReal, type Layout } from '../text/format';
import { TemplateError } from './tokens';

// Go's values, and how its fmt prints them.

export class Float {
  constructor(readonly value: number) {}
}

/** A number is an `int`, and a bigint an `int64`. `null` is JSON's, and `undefined` is no value at all. */
export type Value = undefined | null | boolean | string | number | bigint | Float | Value[] | Map<string, Value>;

/** As Kubernetes decodes JSON: a whole number is an int64. Maps keep their keys in order. */
export function fromJson(json: unknown): Value {
  if (typeof json === 'number')
    return Number.isInteger(json) && Math.abs(json) < 2 ** 63 ? BigInt(json) : new Float(json);
  if (Array.isArray(json)) return json.map(fromJson);
  if (typeof json === 'string' || typeof json === 'boolean' || json === null) return json;
  if (typeof json !== 'object') return undefined;
  const entries = Object.entries(json).filter(([, value]) => value !== undefined);
  return new Map(entries.sort(([a], [b]) => compareText(a, b)).map(([key, value]) => [key, fromJson(value)]));
}

export function isInteger(value: Value): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function isNil(value: Value): value is null | undefined {
  return value === null || value === undefined;
}

export function isTrue(value: Value): boolean {
  if (value instanceof Map) return value.size > 0;
  if (value instanceof Float) return value.value !== 0;
  return Array.isArray(value) ? value.length > 0 : !!value;
}

export function typeOf(value: Value): string {
  if (isNil(value)) return '<nil>';
  if (value instanceof Map) return 'map[string]interface {}';
  if (value instanceof Float) return 'float64';
  if (Array.isArray(value)) return '[]interface {}';
  if (isInteger(value)) return typeof value === 'number' ? 'int' : 'int64';
  return typeof value === 'boolean' ? 'bool' : 'string';
}

const PLAIN: Layout = { flags: '', width: 0, precision: undefined };
const MOST_COLUMNS = 1000;
const LETTER_ESCAPES: Record<number, string> = { 7: 'a', 8: 'b', 9: 't', 10: 'n', 11: 'v', 12: 'f', 13: 'r' };

/** As strconv.Quote. */
export function quoted(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (letter) => {
    const code = letter.codePointAt(0) ?? 0;
    if ('"\\'.includes(letter)) return `\\${letter}`;
    const [mark, digits] = code < 0x80 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return `\\${LETTER_ESCAPES[code] ?? mark + code.toString(16).padStart(digits, '0')}`;
  });
  return `"${escaped}"`;
}

function padded(text: string, { flags, width }: Layout): string {
  const room = Math.max(0, width - [...text].length);
  return flags.includes('-') ? text + ' '.repeat(room) : (flags.includes('0') ? '0' : ' ').repeat(room) + text;
}

function unsupported(directive: string): never {
  throw new TemplateError(`${directive} is not supported here`);
}

function floatText({ value }: Float, verb: string, layout: Layout): string {
  if (!'vgG'.includes(verb) || layout.precision !== undefined)
    return formatReal(exactDouble(value), verb.replace('v', 'g'), layout);
  // The fewest digits that tell the number apart.
  const [digits = '', power = ''] = Math.abs(value).toExponential().replace('.', '').split('e');
  const isScientific = Number(power) < -4 || Number(power) >= 6;
  const precision = Math.max(0, digits.length - 1 - (isScientific ? 0 : Number(power)));
  return formatReal(exactDouble(value), isScientific ? (verb === 'G' ? 'E' : 'e') : 'f', { ...layout, precision });
}

/** Undefined if the verb does not fit the value. */
function scalarText(
  value: boolean | string | number | bigint | Float,
  verb: string,
  layout: Layout,
): string | undefined {
  if (typeof value === 'boolean') return 'vt'.includes(verb) ? padded(String(value), layout) : undefined;
  if (typeof value === 'string') {
    if ('xX'.includes(verb)) unsupported(`%${verb} of a string`);
    const text = layout.precision === undefined ? value : [...value].slice(0, layout.precision).join('');
    return 'vsq'.includes(verb) ? padded(verb === 'q' ? quoted(text) : text, layout) : undefined;
  }
  if (value instanceof Float) {
    if ('xX'.includes(verb)) unsupported(`%${verb} of a fraction`);
    return 'veEfFgG'.includes(verb) ? floatText(value, verb, layout) : undefined;
  }
  if (verb === 'q' || (value < 0 && 'oxX'.includes(verb))) unsupported(`%${verb} of ${value}`);
  return 'vdoxX'.includes(verb) ? formatInteger(BigInt(value), verb.replace('v', 'd'), layout) : undefined;
}

function formatted(value: Value, verb: string, layout: Layout): string {
  const inner = (item: Value): string => (isNil(item) ? '<nil>' : formatted(item, verb, layout));
  if (verb === 'T') return padded(typeOf(value), layout);
  if (isNil(value)) return verb === 'v' ? padded('<nil>', layout) : `%!${verb}(<nil>)`;
  if (Array.isArray(value)) return `[${value.map(inner).join(' ')}]`;
  if (value instanceof Map) return `map[${[...value].map(([key, item]) => `${inner(key)}:${inner(item)}`).join(' ')}]`;
  return scalarText(value, verb, layout) ?? `%!${verb}(${typeOf(value)}=${formatted(value, 'v', layout)})`;
}

/** As `%v`. */
export function textOf(value: Value): string {
  return formatted(value, 'v', PLAIN);
}

/** A space parts two operands of which neither is a string. */
export function sprint(values: Value[]): string {
  const isBare = (at: number): boolean => at >= 0 && typeof values[at] !== 'string';
  return values.map((value, at) => (isBare(at) && isBare(at - 1) ? ' ' : '') + textOf(value)).join('');
}

export function sprintf(format: string, values: Value[]): string {
  const left = [...values];
  const text = format.replace(
    /%([-+ #0]*)(\d*)(?:\.(\d*))?([^]?)/gu,
    (directive, flags: string, width: string, digits: string | undefined, verb: string) => {
      if (verb === '%' || verb === '') return verb || '%!(NOVERB)';
      const precision = digits === undefined ? undefined : Number(digits);
      const isRare = /#|[*[bcpOUw]$|\+.*q$/.test(directive) || Math.max(Number(width), precision ?? 0) > MOST_COLUMNS;
      if (isRare) unsupported(directive);
      if (left.length === 0) return `%!${verb}(MISSING)`;
      // With %v, a plus asks for the names of a struct's fields, and not for a sign.
      const own = verb === 'v' ? flags.replaceAll('+', '') : flags;
      return formatted(left.shift(), verb, { flags: own, width: Number(width), precision });
    },
  );
  const extra = left.map((value) => (isNil(value) ? '<nil>' : `${typeOf(value)}=${textOf(value)}`));
  return extra.length > 0 ? `${text}%!(EXTRA ${extra.join(', ')})` : text;
}
