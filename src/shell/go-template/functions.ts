import { compareText } from '../../engine/order';
import { toBuffer } from '../text/bytes';
import { TemplateError } from './tokens';
import { Float, isInteger, isNil, isTrue, sprint, sprintf, textOf, typeOf, type Value } from './values';

// Go 1.24, text/template/funcs.go, and the two that k8s.io/cli-runtime v0.34 adds in pkg/printers/template.go.

export interface TemplateFunction {
  /** How many arguments it takes; at least so many if it is `variadic`. */
  takes: number;
  variadic?: boolean;
  /** For `and` and `or`: the truth of the argument after which no other is evaluated. */
  stopsAt?: boolean;
  run(values: Value[]): Value;
}

function refuse(problem: string): never {
  throw new TemplateError(problem);
}

function stringOf(value: Value): string {
  if (isNil(value)) return refuse('invalid value; expected string');
  return typeof value === 'string' ? value : refuse(`wrong type for value; expected string; got ${typeOf(value)}`);
}

function decoded(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return refuse('a result that is not UTF-8 is not supported here');
  }
}

function bytesOf(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function lengthOf(value: Value): number {
  if (typeof value === 'string') return bytesOf(value).length;
  if (value instanceof Map) return value.size;
  if (value === undefined) return refuse('reflect: call of reflect.Value.Type on zero Value');
  return Array.isArray(value)
    ? value.length
    : refuse(value === null ? 'len of nil pointer' : `len of type ${typeOf(value)}`);
}

function positionOf(index: Value, last: number): number {
  if (!isInteger(index))
    return refuse(`cannot index slice/array with ${isNil(index) ? 'nil' : `type ${typeOf(index)}`}`);
  return index < 0 || index > last ? refuse(`index out of range: ${index}`) : Number(index);
}

function itemOf(item: Value, index: Value): Value {
  if (item instanceof Map)
    return typeof index === 'string'
      ? (item.get(index) ?? null)
      : refuse(
          isNil(index) ? 'value is nil; should be of type string' : `value has type ${typeOf(index)}; should be string`,
        );
  if (isNil(item)) return refuse('index of nil pointer');
  if (typeof item !== 'string' && !Array.isArray(item)) return refuse(`can't index item of type ${typeOf(item)}`);
  const items = typeof item === 'string' ? bytesOf(item) : item;
  const at = positionOf(index, items.length);
  return at < items.length
    ? items[at]
    : refuse(`reflect: ${typeof item === 'string' ? 'string' : 'slice'} index out of range`);
}

function slice([item, ...bounds]: Value[]): Value {
  if (isNil(item)) return refuse('slice of untyped nil');
  if (typeof item !== 'string' && !Array.isArray(item)) return refuse(`can't slice item of type ${typeOf(item)}`);
  if (bounds.length > 2) return refuse('more than two indexes are not supported here');
  const length = lengthOf(item);
  const [from = 0, to = length] = bounds.map((bound) => positionOf(bound, length));
  if (from > to) return refuse(`invalid slice index: ${from} > ${to}`);
  return typeof item === 'string' ? decoded(bytesOf(item).subarray(from, to)) : item.slice(from, to);
}

function exists([item, ...indexes]: Value[]): boolean {
  if (indexes.length === 0) return !isNil(item);
  const [index, ...rest] = indexes;
  const isItem = Array.isArray(item) && isInteger(index) && index >= 0 && index < item.length;
  const isKey = item instanceof Map && typeof index === 'string' && item.has(index);
  return (isItem || isKey) && exists([itemOf(item, index), ...rest]);
}

/** Undefined for a value that has no order and no equality. */
function scalarKind(value: Value): string | undefined {
  if (isInteger(value)) return 'int';
  return isNil(value) || Array.isArray(value) || value instanceof Map ? undefined : typeOf(value);
}

function difference(a: Value, b: Value): number {
  if (scalarKind(a) !== scalarKind(b)) return refuse('incompatible types for comparison');
  if (typeof a === 'string' && typeof b === 'string') return compareText(a, b);
  const amountOf = (value: Value): number => (value instanceof Float ? value.value : Number(value));
  return amountOf(a) - amountOf(b);
}

function equal(a: Value, b: Value): boolean {
  if (isNil(a) || isNil(b)) return isNil(a) && isNil(b);
  if (!scalarKind(a) && !scalarKind(b)) return refuse(`non-comparable type ${typeOf(a)}`);
  return difference(a, b) === 0;
}

function ordering(holds: (difference: number) => boolean): TemplateFunction {
  const run = ([a, b]: Value[]): boolean => {
    const isOrdered = scalarKind(a) && scalarKind(b) && !(typeof a === 'boolean' && typeof b === 'boolean');
    return isOrdered ? holds(difference(a, b)) : refuse('invalid type for comparison');
  };
  return { takes: 2, run };
}

function escaper(special: RegExp, escape: (letter: string) => string): TemplateFunction {
  const run = (values: Value[]): string =>
    sprint(values.map((value) => value ?? '<no value>')).replace(special, escape);
  return { takes: 0, variadic: true, run };
}

function base64decode([value]: Value[]): string {
  const text = stringOf(value).replace(/[\r\n]/g, '');
  if (text.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(text)) refuse('base64 decode failed: illegal base64 data');
  return decoded(toBuffer(atob(text)));
}

const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&#34;', "'": '&#39;' };

function percentEncoded(letter: string): string {
  return [...bytesOf(letter)].map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join('');
}

const absent: TemplateFunction = { takes: 0, variadic: true, run: () => refuse('it is not supported here') };

export const FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries<TemplateFunction>({
    and: { takes: 1, variadic: true, stopsAt: false, run: (values) => values.at(-1) },
    or: { takes: 1, variadic: true, stopsAt: true, run: (values) => values.at(-1) },
    not: { takes: 1, run: ([value]) => !isTrue(value) },
    len: { takes: 1, run: ([value]) => lengthOf(value) },
    index: {
      takes: 1,
      variadic: true,
      run: ([item, ...indexes]) => (isNil(item) ? refuse('index of untyped nil') : indexes.reduce<Value>(itemOf, item)),
    },
    slice: { takes: 1, variadic: true, run: slice },
    eq: {
      takes: 1,
      variadic: true,
      run: ([value, ...others]) =>
        others.length > 0 ? others.some((other) => equal(value, other)) : refuse('missing argument for comparison'),
    },
    ne: { takes: 2, run: ([a, b]) => !equal(a, b) },
    lt: ordering((sign) => sign < 0),
    le: ordering((sign) => sign <= 0),
    gt: ordering((sign) => sign > 0),
    ge: ordering((sign) => sign >= 0),
    print: { takes: 0, variadic: true, run: sprint },
    println: { takes: 0, variadic: true, run: (values) => `${values.map(textOf).join(' ')}\n` },
    printf: { takes: 1, variadic: true, run: ([format, ...values]) => sprintf(stringOf(format), values) },
    html: escaper(/[<>&"'\0]/g, (letter) => ENTITIES[letter] ?? '\ufffd'),
    urlquery: escaper(/[^\w.~-]/gu, (letter) => (letter === ' ' ? '+' : percentEncoded(letter))),
    js: absent,
    call: absent,
    exists: { takes: 1, variadic: true, run: exists },
    base64decode: { takes: 1, run: base64decode },
  }),
);
