import { isJsonObject } from '../../api/merge-patch';
import { compactJson, htmlSafe } from '../serialize';
import { JsonPathError, type Path, type Step, type Template } from './parse';

/** Unions and `..` multiply their input, so a short path could otherwise fill the memory. */
const MAX_RESULTS = 2_000_000;

function childrenOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isJsonObject(value)) return [];
  return Object.keys(value)
    .sort()
    .flatMap((key): unknown[] => (value[key] === undefined ? [] : [value[key]]));
}

function containersWithin(value: unknown): unknown[] {
  const children = childrenOf(value);
  return children.length > 0 ? [value, ...children.flatMap(containersWithin)] : [];
}

function itemsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw new JsonPathError(`${isJsonObject(value) ? 'map[string]interface {}' : typeof value} is not array or slice`);
}

function passes({ left, operator, right = [] }: Step & { type: 'filter' }, item: unknown): boolean {
  const [a] = evaluate(left, item);
  if (!operator || a === undefined) return a !== undefined;
  const [b] = evaluate(right, item);
  if (b === undefined) return false;
  if (typeof a !== typeof b) throw new JsonPathError('incompatible types for comparison');
  const isLess = typeof a === 'number' ? a < Number(b) : String(a) < String(b);
  const outcome = a === b ? '=' : isLess ? '<' : '>';
  return operator === '!=' ? a !== b : operator.includes(outcome);
}

function follow(step: Step, value: unknown): unknown[] {
  switch (step.type) {
    case 'field':
      return isJsonObject(value) && Object.hasOwn(value, step.name) && value[step.name] !== undefined
        ? [value[step.name]]
        : [];
    case 'wildcard':
      return childrenOf(value);
    case 'descend':
      return containersWithin(value);
    case 'literal':
      return [step.value];
    case 'index': {
      const items = itemsOf(value);
      if (items.at(step.index) === undefined)
        throw new JsonPathError(`array index out of bounds: index ${step.index}, length ${items.length}`);
      return [items.at(step.index)];
    }
    case 'slice':
      return itemsOf(value)
        .slice(step.start, step.end)
        .filter((_, index) => index % (step.stride ?? 1) === 0);
    case 'filter':
      return itemsOf(value).filter((item) => passes(step, item));
    case 'union':
      return step.paths.flatMap((path) => evaluate(path, value));
  }
}

/** The values at a path. A missing key gives none; an index past the end throws `JsonPathError`. */
export function evaluate(path: Path, root: unknown): unknown[] {
  let values = [root];
  for (const step of path) {
    const next: unknown[] = [];
    // A union lists every result of its first member before any of its second.
    for (const member of step.type === 'union' ? step.paths : [undefined]) {
      for (const value of values) {
        for (const found of member ? evaluate(member, value) : follow(step, value)) next.push(found);
        if (next.length > MAX_RESULTS) throw new JsonPathError(`it has more than ${MAX_RESULTS} results`);
      }
    }
    values = next;
  }
  return values;
}

/** Text as it is, and anything else as JSON. */
export function valueText(value: unknown): string {
  return typeof value === 'string' ? value : htmlSafe(compactJson(value));
}

export function render(template: Template, root: unknown, work = { left: MAX_RESULTS }): string {
  let text = '';
  for (const part of template) {
    if (typeof part === 'string') text += part;
    else {
      const values = evaluate(part.path, root);
      work.left -= values.length;
      if (work.left < 0) throw new JsonPathError(`it has more than ${MAX_RESULTS} results`);
      const { body } = part;
      text += body ? values.map((value) => render(body, value, work)).join('') : values.map(valueText).join(' ');
    }
  }
  return text;
}
