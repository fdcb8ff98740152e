import { FUNCTIONS, type Argument } from './functions';
import { plain, refuse, text, YamlNode, type Style } from './node';
import { calculate, equal, matchesGlob, ordered } from './operators';
import type { Expression } from './parse';
import { readYaml } from './read';
import { asYaml } from './write';

// The rules of mikefarah/yq v4.53, pkg/yqlib/operator_*.go. An operator is given every match at once, not one at a time as in jq.

type Of<Kind> = Extract<Expression, { kind: Kind }>;
type Side = YamlNode | undefined;

export interface Scope {
  env: Record<string, string>;
  /** The text of a file, for `load`. */
  read(name: string): string;
  variables: Record<string, YamlNode[]>;
  /** Unless it is set, a missing key is added, as null. Otherwise it matches nothing. */
  readOnly: boolean;
}

const SELF: Expression = { kind: 'self' };
const STYLES: Style[] = ['', 'double', 'single', 'literal', 'folded', 'flow'];

function reading(scope: Scope): Scope {
  return { ...scope, readOnly: true };
}

/** Each node by itself, but all documents at once under eval-all. */
function batches(nodes: YamlNode[]): YamlNode[][] {
  return nodes.every(({ together }) => together) ? [nodes] : nodes.map((node) => [node]);
}

function oneForEach(nodes: YamlNode[], make: (node: YamlNode) => YamlNode): YamlNode[] {
  return nodes.length > 0 ? nodes.map(make) : [make(plain('null'))];
}

function lookUp(node: YamlNode, key: YamlNode, optional: boolean, { readOnly }: Scope): YamlNode[] {
  if (node.tag === 'null' && !readOnly) Object.assign(node, { tag: key.tag === 'int' ? 'seq' : 'map', text: '' });
  if (node.isScalar) return [];
  if (node.children.length === 0 && !readOnly) node.style = '';
  if (node.tag === 'map') {
    const found = node.children.filter((child) => matchesGlob(child.key?.text ?? '', key.text));
    return found.length > 0 || readOnly ? found : [node.adopt(plain('null'), new YamlNode(key.tag, key.text))];
  }
  if (!/^-?\d+$/.test(key.text)) return optional ? [] : refuse(`cannot index array with '${key.text}'`);
  while (node.children.length <= Number(key.text)) node.adopt(plain('null'));
  return [
    node.children.at(Number(key.text)) ??
      refuse(`index [${key.text}] out of range, array size is ${node.children.length}`),
  ];
}

function indexed({ of, index, optional }: Of<'index'>, nodes: YamlNode[], scope: Scope): YamlNode[] {
  const found = evaluate(of, nodes, scope);
  if (index?.kind === 'binary' && index.operator === ':')
    return found.map((node) => {
      const ends = [index.left, index.right].map((end) => Number(evaluate(end, [node], scope)[0]?.text));
      return node.tag === 'str'
        ? node.derived('str', node.text.slice(...ends))
        : node.derived('seq').withCopies(node.children.slice(...ends));
    });
  if (!index) {
    for (const node of found) if (node.tag === 'null') Object.assign(node, { tag: 'seq', text: '' });
    return found.flatMap(({ children }) => children);
  }
  const keys = evaluate(index, nodes.slice(0, 1), reading(scope));
  return found.flatMap((node) => keys.flatMap((key) => lookUp(node, key, optional, scope)));
}

/** Every pair of a match on the left and one on the right. `decided` may answer from the left alone. */
function crossed(
  { left, right }: Pick<Of<'binary'>, 'left' | 'right'>,
  nodes: YamlNode[],
  scope: Scope,
  combine: (a: Side, b: Side) => Side,
  decided?: (a: Side) => Side,
): YamlNode[] {
  const orNothing = (found: YamlNode[]): Side[] => (found.length > 0 ? found : [undefined]);
  return batches(nodes).flatMap((batch) => {
    const lefts = evaluate(left, batch, scope);
    return (batch.length > 0 ? orNothing(lefts) : lefts).flatMap(
      (a) => decided?.(a) ?? orNothing(evaluate(right, batch, scope)).flatMap((b) => combine(a, b) ?? []),
    );
  });
}

function verdict(holds: boolean, owner: Side): YamlNode {
  return owner?.derived('bool', holds) ?? plain(holds);
}

function arithmetic(a: Side, operator: string, b: Side): Side {
  return a && b ? calculate(a, operator, b) : operator === '+' ? (a ?? b)?.copy() : undefined;
}

function assigned(expression: Of<'binary'>, nodes: YamlNode[], scope: Scope): YamlNode[] {
  const { operator, left, right } = expression;
  const restyles = left.kind === 'call' && left.name === 'style';
  if (left.kind === 'call' && /^(tag|type)$/.test(left.name)) refuse('setting a tag is not supported here');
  const targets = restyles ? nodes : evaluate(left, nodes, scope);
  if (restyles) {
    const wanted = evaluate(right, nodes, reading(scope))[0]?.text;
    for (const node of targets)
      node.style = STYLES.find((style) => style === wanted) ?? refuse(`unknown style ${wanted}`);
  } else if (operator === '=') crossed(expression, nodes, reading(scope), (a, b) => void (b && a?.become(b)));
  else if (operator === '|=')
    for (const target of targets.toReversed()) target.become(evaluate(right, [target], scope)[0] ?? target);
  else
    for (const target of targets) {
      const before = target.copy();
      for (const value of evaluate(right, nodes, reading(scope)))
        target.become(calculate(before, operator.replace('=', ''), value));
    }
  return nodes;
}

function binding(expression: Expression): { source: Expression; name: string } | undefined {
  const binds = expression.kind === 'binary' && expression.operator === 'as';
  return binds && expression.right.kind === 'variable'
    ? { source: expression.left, name: expression.right.name }
    : undefined;
}

function withVariable(scope: Scope, name: string, value: YamlNode[]): Scope {
  return { ...scope, variables: { ...scope.variables, [name]: value } };
}

function piped({ left, right }: Of<'binary'>, nodes: YamlNode[], scope: Scope): YamlNode[] {
  const bound = binding(left);
  if (!bound) return evaluate(right, evaluate(left, nodes, scope), scope);
  return batches(nodes).flatMap((batch) => {
    const values = evaluate(bound.source, batch, reading(scope)).map((value) => [value.copy()]);
    return (values.length > 0 ? values : [[]]).flatMap((value) =>
      evaluate(right, batch, withVariable(scope, bound.name, value)),
    );
  });
}

function reduced({ left, right }: Of<'binary'>, nodes: YamlNode[], scope: Scope): YamlNode[] {
  const bound = binding(left);
  if (!bound || right.kind !== 'binary' || right.operator !== ';')
    return refuse('write it as: SOURCE as $x ireduce (START; STEP)');
  return evaluate(bound.source, nodes, scope).reduce(
    (sofar, value) => evaluate(right.right, sofar, withVariable(scope, bound.name, [value])),
    evaluate(right.left, nodes, scope),
  );
}

function binary(expression: Of<'binary'>, nodes: YamlNode[], scope: Scope): YamlNode[] {
  const { operator, left, right } = expression;
  switch (operator) {
    case '|':
      return piped(expression, nodes, scope);
    case 'ireduce':
      return reduced(expression, nodes, scope);
    case ',': {
      const [first, second] = [evaluate(left, nodes, scope), evaluate(right, nodes, scope)];
      return first === second ? first : [...first, ...second];
    }
    case '//':
      return crossed(
        expression,
        nodes,
        scope,
        (a, b) => b ?? a,
        (a) => (a?.isTrue ? a : undefined),
      );
    case 'and':
    case 'or': {
      const enough = operator === 'or';
      const decided = (a: Side): Side => (!!a?.isTrue === enough ? verdict(enough, a) : undefined);
      return crossed(expression, nodes, reading(scope), (a, b) => verdict(!!b?.isTrue, a ?? b), decided);
    }
    case '==':
      return crossed(expression, nodes, scope, (a, b) => verdict(equal(a, b), a ?? b));
    case '!=':
      return crossed(expression, nodes, reading(scope), (a, b) => verdict(!equal(a, b), a ?? b));
  }
  if (/^[<>]/.test(operator))
    return crossed(expression, nodes, scope, (a, b) => verdict(ordered(a, operator, b), a ?? b));
  if (operator.includes('=')) return assigned(expression, nodes, scope);
  if (!/^[-+*/%]/.test(operator)) refuse(`bad expression: "${operator}" cannot stand there`);
  return crossed(expression, nodes, reading(scope), (a, b) => arithmetic(a, operator, b));
}

/** One object for each way to choose among the matches of its entries. */
function objects(entries: Expression | undefined, nodes: YamlNode[], scope: Scope, begun: YamlNode[]): YamlNode[] {
  if (!entries) return begun;
  if (entries.kind !== 'binary' || !',:'.includes(entries.operator))
    return refuse('an object is written as {"key": value}');
  if (entries.operator === ',') return objects(entries.right, nodes, scope, objects(entries.left, nodes, scope, begun));
  const [keys, values] = [evaluate(entries.left, nodes, scope), evaluate(entries.right, nodes, scope)];
  const extended = (object: YamlNode, key: YamlNode, value: YamlNode): YamlNode =>
    object
      .holding(object.children.filter((child) => child.key?.text !== key.text))
      .withCopies([Object.assign(value.copy(), { key })]);
  return begun.flatMap((object) => keys.flatMap((key) => values.map((value) => extended(object, key, value))));
}

function called({ name, args }: Of<'call'>, nodes: YamlNode[], scope: Scope): YamlNode[] {
  const bound =
    (argument = SELF): Argument =>
    (node, creates) =>
      evaluate(argument, [node], { ...scope, readOnly: !creates || (scope.readOnly && name !== 'with') });
  const [first, second] = [bound(args[0]), bound(args[1])];
  if (name === 'del') {
    const doomed = new Set(evaluate(args[0] ?? SELF, nodes, reading(scope)));
    for (const { parent } of doomed)
      if (parent) parent.children = parent.children.filter((child) => !doomed.has(child));
    return nodes.filter((node) => !doomed.has(node));
  }
  if (name === 'splitdoc')
    return nodes.map((node, document) => Object.assign(node, { parent: undefined, origin: { document, file: 0 } }));
  if (!name.startsWith('load')) return nodes.flatMap((node) => FUNCTIONS[name]?.(node, first, second) ?? []);
  const names = nodes.map((node) => first(node)[0]?.text ?? '');
  return names.flatMap((file) => {
    const documents = name === 'load' ? readYaml(scope.read(file), file) : [text(scope.read(file))];
    return documents.length > 1 ? new YamlNode('seq').withCopies(documents) : documents;
  });
}

function fromEnvironment({ name, asText }: Of<'environment'>, { env }: Scope): YamlNode {
  const value = Object.hasOwn(env, name) ? (env[name] ?? '') : '';
  return asText
    ? text(value)
    : (readYaml(value, name)[0] ?? refuse(`value for env variable '${name}' not provided in env()`));
}

export function evaluate(expression: Expression, nodes: YamlNode[], scope: Scope): YamlNode[] {
  switch (expression.kind) {
    case 'self':
      return nodes;
    case 'descendants':
      return nodes.flatMap((node) => node.descendants());
    case 'key':
      return nodes.flatMap((node) => lookUp(node, text(expression.key), expression.optional, scope));
    case 'index':
      return indexed(expression, nodes, scope);
    case 'literal':
      return oneForEach(nodes, () => plain(expression.text));
    case 'string': {
      const shown = (part: string | Expression, node: YamlNode): string => {
        const [value] = typeof part === 'string' ? [text(part)] : evaluate(part, [node], scope);
        return !value || value.isScalar ? (value?.text ?? '') : asYaml(value).trimEnd();
      };
      return oneForEach(nodes, (node) => text(expression.parts.map((part) => shown(part, node)).join('')));
    }
    case 'variable':
      return scope.variables[expression.name] ?? [];
    case 'environment':
      return [fromEnvironment(expression, scope)];
    case 'collect':
      return batches(nodes).map((batch) => {
        const found = batch.flatMap((node) => (expression.inner ? evaluate(expression.inner, [node], scope) : []));
        return new YamlNode('seq').withCopies(found);
      });
    case 'object':
      if (!expression.inner) return [new YamlNode('map')];
      return (nodes.length > 0 ? nodes.map((node) => [node]) : [[]]).flatMap((batch) =>
        objects(expression.inner, batch, scope, [batch[0]?.derived('map') ?? new YamlNode('map')]),
      );
    case 'binary':
      return binary(expression, nodes, scope);
    case 'call':
      return called(expression, nodes, scope);
  }
}
