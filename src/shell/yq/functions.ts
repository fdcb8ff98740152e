import { RE2JS } from 're2js';
import { messageOf } from '../../engine/message-of';
import { compareText } from '../../engine/order';
import { decode, encode } from '../text/bytes';
import { plain, plainTag, refuse, text, YamlNode } from './node';
import { ordered, sameValue, sortOrder } from './operators';
import { readYaml } from './read';
import { asJson, asYaml } from './write';

/** Evaluates an argument on a node. Unless it `creates`, a missing key gives nothing. */
export type Argument = (node: YamlNode, creates?: 'creates') => YamlNode[];
type Result = YamlNode | YamlNode[];
type Definition = (node: YamlNode, first: Argument, second: Argument) => Result;

function items(node: YamlNode): YamlNode[] {
  return node.tag === 'seq' ? node.children : refuse(`this needs an array, and was given a !!${node.tag}`);
}

function members(node: YamlNode): YamlNode[] {
  return node.isScalar ? refuse(`this needs a map or an array, and was given a !!${node.tag}`) : node.children;
}

function stringIn(node: YamlNode): string {
  return node.tag === 'str' ? node.text : refuse(`this needs a string, and was given a !!${node.tag}`);
}

function textFrom(argument: Argument, node: YamlNode): string {
  return argument(node)[0]?.text ?? '';
}

function rewritten(node: YamlNode, value: string): YamlNode {
  return Object.assign(node.derived('str', value), { style: node.style });
}

function list(node: YamlNode, children: readonly YamlNode[]): YamlNode {
  return node.derived('seq').withCopies(children);
}

function mapOf(node: YamlNode, pairs: [YamlNode, YamlNode][]): YamlNode {
  const map = node.derived('map');
  for (const [key, value] of pairs) map.adopt(value.copy(), key);
  return map;
}

function keyOf(node: YamlNode, at: number = node.parent?.children.indexOf(node) ?? 0): YamlNode {
  return Object.assign(node.key?.copy() ?? plain(at), { origin: node.source, headComment: '' });
}

function pathOf(node: YamlNode): YamlNode[] {
  return node.parent ? [...pathOf(node.parent), Object.assign(keyOf(node), { style: '' })] : [];
}

function toEntries(node: YamlNode): YamlNode {
  const entries = members(node).map((child, at) =>
    mapOf(node, [
      [text('key'), keyOf(child, at)],
      [text('value'), child],
    ]),
  );
  return list(node, entries);
}

function fromEntries(node: YamlNode): YamlNode {
  const part = (entry: YamlNode, name: string): YamlNode =>
    entry.child(name) ?? refuse(`expected to find one '${name}' entry`);
  return mapOf(
    node,
    items(node).map((entry) => [part(entry, 'key'), part(entry, 'value')]),
  );
}

function groups(node: YamlNode, by: Argument): YamlNode[][] {
  const found = new Map<string, YamlNode[]>();
  for (const item of items(node)) {
    const [value = plain('null')] = by(item);
    const key = value.isScalar ? value.text : asJson(value, 0);
    found.set(key, [...(found.get(key) ?? []), item]);
  }
  return [...found.values()];
}

function sorted(node: YamlNode, by: Argument): YamlNode {
  const keyed = members(node).map((child) => ({ child, keys: by(child) }));
  keyed.sort(
    (a, b) =>
      a.keys.reduce((order, key, at) => order || sortOrder(key, b.keys[at]), 0) || a.keys.length - b.keys.length,
  );
  return node.holding(keyed.map(({ child }) => child));
}

function contains(whole: YamlNode, part: YamlNode): boolean {
  if (part.isScalar)
    return whole.tag === 'str' && part.tag === 'str' ? whole.text.includes(part.text) : sameValue(whole, part);
  const holds = (wanted: YamlNode): boolean =>
    whole.children.some((child) => child.key?.text === wanted.key?.text && contains(child, wanted));
  return whole.tag === part.tag && part.children.every(holds);
}

function flattened(node: YamlNode): YamlNode[] {
  return items(node).flatMap((item) => (item.tag === 'seq' ? flattened(item) : item));
}

function matcher(node: YamlNode, pattern: Argument): ReturnType<RE2JS['matcher']> {
  const [subject, source] = [stringIn(node), textFrom(pattern, node)];
  try {
    return RE2JS.compile(source).matcher(subject);
  } catch (error) {
    return refuse(messageOf(error));
  }
}

/** As Go's ReplaceAllString, where `$1x` means the group named `1x`. */
function substituted(node: YamlNode, pattern: Argument, replacement: Argument): YamlNode {
  const [found, template] = [matcher(node, pattern), textFrom(replacement, node)];
  const group = (name: string): string => {
    const index = /^\d+$/.test(name) ? Number(name) : found.pattern().namedGroups()[name];
    return index !== undefined && index <= found.groupCount() ? (found.group(index) ?? '') : '';
  };
  let [result, copied] = ['', 0];
  while (found.find()) {
    if (found.end() === copied && copied > 0) continue;
    result += node.text.slice(copied, found.start());
    result += template.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_, braced, bare) =>
      (braced ?? bare) ? group(braced ?? bare) : '$',
    );
    copied = found.end();
  }
  return rewritten(node, result + node.text.slice(copied));
}

function separated(node: YamlNode, separator: string): YamlNode {
  const cell = (value: YamlNode): string => {
    if (!value.isScalar) refuse('only arrays of scalars, and arrays of those, can be written as rows here');
    return value.text.includes(separator) || /["\n]|^\s/.test(value.text)
      ? `"${value.text.replaceAll('"', '""')}"`
      : value.text;
  };
  const rows = items(node)[0]?.tag === 'seq' ? node.children : [node];
  return node.derived('str', rows.map((row) => items(row).map(cell).join(separator)).join('\n'));
}

function extreme(operator: string): Definition {
  return (node) =>
    node.children.reduce<YamlNode[]>(([best], item) => [!best || ordered(item, operator, best) ? item : best], []);
}

const itself: Argument = (node) => [node];
const passes =
  (test: Argument) =>
  (node: YamlNode): boolean =>
    test(node).some(({ isTrue }) => isTrue);
const parsed: Definition = (node) => readYaml(node.text, 'text').slice(0, 1);
const tagOf: Definition = (node) => node.derived('str', `!!${node.tag}`);
const documentIndex: Definition = (node) => node.derived('int', node.source.document);
const fileIndex: Definition = (node) => node.derived('int', node.source.file);
const upcase: Definition = (node) => rewritten(node, stringIn(node).toUpperCase());
const downcase: Definition = (node) => rewritten(node, stringIn(node).toLowerCase());
const toYaml: Definition = (node) => node.derived('str', node.isScalar ? `${node.text}\n` : asYaml(node));

/** By name without underscores. Each takes as many arguments as it has parameters after the node. */
export const FUNCTIONS: Record<string, Definition> = {
  select: (node, test) => [node].filter(passes(test)),
  not: (node) => node.derived('bool', !node.isTrue),
  length: (node) =>
    node.derived('int', node.isScalar && node.tag !== 'null' ? encode(node.text).length : node.children.length),
  keys: (node) => new YamlNode('seq').withCopies(members(node).map(keyOf)),
  key: (node) => (node.parent ? keyOf(node) : []),
  path: (node) => list(node, pathOf(node)),
  parent: (node) => node.parent ?? [],
  has: (node, key) =>
    node.derived(
      'bool',
      node.children.some((child, at) => (child.key?.text ?? String(at)) === textFrom(key, node)),
    ),
  contains: (node, part) =>
    part(node).map((wanted) =>
      wanted.isScalar === node.isScalar
        ? node.derived('bool', contains(node, wanted))
        : refuse(`!!${wanted.tag} cannot check contained in !!${node.tag}`),
    ),
  map: (node, change) =>
    Object.assign(
      list(
        node,
        node.children.flatMap((child) => change(child, 'creates')),
      ),
      { style: node.style },
    ),
  filter: (node, test) => Object.assign(list(node, node.children.filter(passes(test))), { style: node.style }),
  mapvalues: (node, change) => (
    node.children.forEach((child) => child.become(change(child, 'creates')[0] ?? child)),
    node
  ),
  with: (node, path, change) => (path(node, 'creates').forEach((found) => change(found, 'creates')), node),
  pick: (node, keys) =>
    node.holding(
      (keys(node)[0]?.children ?? []).flatMap((key) =>
        members(node).filter((child, at) => keyOf(child, at).text === key.text),
      ),
    ),
  omit: (node, keys) =>
    node.holding(
      members(node).filter((child, at) => !keys(node)[0]?.children.some((key) => keyOf(child, at).text === key.text)),
    ),
  toentries: (node) => (node.tag === 'null' ? [] : toEntries(node)),
  fromentries: fromEntries,
  withentries: (node, change) =>
    node.tag === 'null'
      ? []
      : fromEntries(
          list(
            node,
            toEntries(node).children.flatMap((entry) => change(entry, 'creates')),
          ),
        ),
  sort: (node) => sorted(node, itself),
  sortby: (node, by) => sorted(node, by),
  sortkeys(node, which) {
    for (const { children } of which(node)) children.sort((a, b) => compareText(a.key?.text ?? '', b.key?.text ?? ''));
    return node;
  },
  reverse: (node) => node.holding(items(node).toReversed()),
  unique: (node) => node.holding(groups(node, itself).flatMap((group) => group.slice(0, 1))),
  uniqueby: (node, by) => node.holding(groups(node, by).flatMap((group) => group.slice(0, 1))),
  groupby: (node, by) =>
    list(
      node,
      groups(node, by).map((group) => list(node, group)),
    ),
  flatten: (node) => node.holding(flattened(node)),
  first: (node, test) => node.children.filter(passes(test)).slice(0, 1),
  min: extreme('<'),
  max: extreme('>'),
  any: (node) => node.derived('bool', items(node).some(passes(itself))),
  all: (node) => node.derived('bool', items(node).every(passes(itself))),
  anyc: (node, test) =>
    node.derived(
      'bool',
      items(node).some((item) => test(item)[0]?.isTrue),
    ),
  allc: (node, test) =>
    node.derived(
      'bool',
      items(node).every((item) => test(item)[0]?.isTrue ?? true),
    ),
  join: (node, separator) =>
    node.derived(
      'str',
      items(node)
        .map((item) => (item.tag === 'null' ? '' : item.text))
        .join(textFrom(separator, node)),
    ),
  split: (node, separator) =>
    node.tag === 'null'
      ? []
      : list(node, node.text === '' ? [] : stringIn(node).split(textFrom(separator, node)).map(text)),
  test: (node, pattern) => node.derived('bool', matcher(node, pattern).find()),
  sub: substituted,
  capture(node, pattern) {
    const found = matcher(node, pattern);
    const names = Object.keys(found.pattern().namedGroups());
    return found.find()
      ? mapOf(
          node,
          names.map((name) => [text(name), text(found.group(name) ?? '')]),
        )
      : [];
  },
  trim: (node) => rewritten(node, stringIn(node).trim()),
  ...{ upcase, asciiupcase: upcase, downcase, asciidowncase: downcase },
  tostring: (node) =>
    node.tag === 'str' ? node : node.derived('str', node.isScalar ? node.text : asYaml(node).trimEnd()),
  tonumber: (node) =>
    plain(node.text).isNumber
      ? node.derived(plainTag(node.text), node.text)
      : refuse(`cannot convert node value [${node.text}] to number`),
  ...{ tag: tagOf, type: tagOf, documentindex: documentIndex, di: documentIndex, fileindex: fileIndex, fi: fileIndex },
  kind: (node) => node.derived('str', node.isScalar ? 'scalar' : node.tag),
  style: (node) => node.derived('str', node.style),
  explode: (node, which) => (which(node), node),
  error: (node, message) => refuse(textFrom(message, node)),
  ...{ toyaml: toYaml, '@yaml': toYaml, fromyaml: parsed, fromjson: parsed, '@yamld': parsed, '@jsond': parsed },
  tojson: (node, step) =>
    node.derived(
      'str',
      textFrom(step, node) === '0' ? asJson(node, 0) : `${asJson(node, Number(step(node)[0]?.text) || 2)}\n`,
    ),
  '@json': (node) => node.derived('str', asJson(node, 0)),
  '@csv': (node) => separated(node, ','),
  '@tsv': (node) => separated(node, '\t'),
  '@base64': (node) => node.derived('str', btoa(encode(stringIn(node)))),
  '@base64d': (node) =>
    /^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2,3}={0,2})?$/.test(node.text)
      ? node.derived('str', decode(atob(node.text.replaceAll('=', ''))))
      : refuse('illegal base64 data'),
};

/** Those that the evaluator carries out itself, and those whose argument may be left out. */
const OTHER_ARITIES: Record<string, number[]> = { del: [1], load: [1], loadstr: [1], splitdoc: [0], tojson: [0, 1] };

export function aritiesOf(name: string): number[] | undefined {
  if (Object.hasOwn(OTHER_ARITIES, name)) return OTHER_ARITIES[name];
  return Object.hasOwn(FUNCTIONS, name) ? [(FUNCTIONS[name]?.length ?? 1) - 1] : undefined;
}
