import { RE2JS } from 're2js';
import { compareText } from '../../engine/order';
import { refuse, type YamlNode } from './node';
import { asJson } from './write';

/** A side that matched nothing is undefined. */
type Side = YamlNode | undefined;

/** In yq a key, and the right of `==`, may hold `*` and `?`. */
export function matchesGlob(text: string, glob: string): boolean {
  if (!/[*?]/.test(glob)) return text === glob;
  const source = glob.replace(/[*?]|[^*?]+/g, (part) => ({ '*': '.*', '?': '.' })[part] ?? RE2JS.quote(part));
  return RE2JS.compile(source, RE2JS.DOTALL).matches(text);
}

export function equal(left: Side, right: Side): boolean {
  if (!left || !right || left.tag === 'null') return [left, right].every((side) => !side || side.tag === 'null');
  return left.isScalar && right.isScalar && matchesGlob(left.text, right.text);
}

export function sameValue(a: YamlNode, b: YamlNode): boolean {
  return asJson(a, 0) === asJson(b, 0);
}

/** Nothing is less or greater than null. */
export function ordered(left: Side, operator: string, right: Side): boolean {
  const allowsEqual = operator.endsWith('=');
  if (!left || !right) return left === right && allowsEqual;
  if (!left.isScalar || !right.isScalar) refuse('maps and arrays are not supported for comparison');
  if (left.tag === 'null' || right.tag === 'null') return left.tag === right.tag && allowsEqual;
  const isText = ({ tag }: YamlNode): boolean => tag === 'str' || tag === 'timestamp';
  if (![left, right].every(isText) && !(left.isNumber && right.isNumber))
    refuse(`!!${left.tag} not yet supported for comparison`);
  const order = left.isNumber ? Number(left.text) - Number(right.text) : compareText(left.text, right.text);
  return order === 0 ? allowsEqual : order < 0 === operator.startsWith('<');
}

/** For sorting: null, booleans, then numbers and text. */
export function sortOrder(a: Side, b: Side): number {
  const rank = (side: Side): number => (!side ? 0 : side.tag === 'null' ? 1 : side.tag === 'bool' ? 2 : 3);
  if (!a || !b || rank(a) !== rank(b)) return rank(a) - rank(b);
  return a.isNumber && b.isNumber ? Number(a.text) - Number(b.text) : compareText(a.text, b.text);
}

function merge(into: YamlNode, from: YamlNode, how: { deep: boolean; appends: boolean }): YamlNode {
  for (const child of from.children) {
    const present = into.child(child.key?.text ?? '');
    if (!present) into.withCopies([child]);
    else if (how.deep && present.tag === 'map' && child.tag === 'map') merge(present, child, how);
    else if (how.appends && present.tag === 'seq' && child.tag === 'seq') present.withCopies(child.children);
    else present.become(child);
  }
  return into;
}

function withText(node: YamlNode, tag: YamlNode['tag'], text: string | number): YamlNode {
  return Object.assign(node.copy(), { tag, text: String(text) });
}

/** `+`, `-`, `*`, `*+`, `/` and `%`. */
export function calculate(left: YamlNode, operator: string, right: YamlNode): YamlNode {
  const sign = operator.charAt(0);
  if (left.isNumber && right.isNumber) {
    const [a, b] = [Number(left.text), Number(right.text)];
    const result = { '+': a + b, '-': a - b, '*': a * b, '/': a / b }[sign] ?? a % b;
    if (!Number.isFinite(result) || Math.abs(result) > Number.MAX_SAFE_INTEGER)
      refuse(`cannot compute ${a} ${sign} ${b} here`);
    return withText(
      left,
      left.tag === 'int' && right.tag === 'int' && Number.isInteger(result) ? 'int' : 'float',
      result,
    );
  }
  if (left.tag === 'null' && '+-*'.includes(sign))
    return Object.assign(right.copy(), { parent: undefined, origin: left.source });
  if (right.tag === 'null' && '+*'.includes(sign)) return left.copy();
  const both = left.tag === right.tag ? left.tag : undefined;
  const fresh = (): YamlNode => Object.assign(left.copy(), left.children.length === 0 && { style: '' });
  if (both === 'map' && '+*'.includes(sign))
    return merge(fresh(), right, { deep: sign === '*', appends: operator === '*+' });
  if (sign === '+' && left.tag === 'seq') {
    const added =
      right.tag === 'seq'
        ? right.children
        : [Object.assign(right.copy(), right.isScalar && { style: left.children[0]?.style ?? '' })];
    return fresh().withCopies(added);
  }
  if (both === 'seq' && sign === '*') return operator === '*+' ? fresh().withCopies(right.children) : right.copy();
  if (both === 'seq' && sign === '-')
    return left.holding(left.children.filter((item) => !right.children.some((other) => sameValue(item, other))));
  if (
    sign === '+' &&
    left.isScalar &&
    right.isScalar &&
    [left.tag, right.tag].includes('str') &&
    left.tag !== 'timestamp'
  )
    return withText(left, 'str', left.text + right.text);
  return refuse(`!!${left.tag} ${sign} !!${right.tag} is invalid, or not supported here`);
}
