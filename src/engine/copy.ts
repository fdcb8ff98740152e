// Deep copies of a graph of plain objects, class instances and collections, for a checkpoint.

const BOUND_TO = Symbol('bound to');

type Binding = [method: (...args: unknown[]) => unknown, owner: unknown, ...first: unknown[]];

/** `method.bind(owner, ...first)`. Unlike a closure, its copy is bound to the copies of those. */
export function bound<Owner, First extends unknown[], Rest extends unknown[], Result>(
  method: (this: Owner, ...args: [...First, ...Rest]) => Result,
  owner: Owner,
  ...first: First
): (...rest: Rest) => Result {
  return Object.assign(method.bind(owner, ...first), { [BOUND_TO]: [method, owner, ...first] });
}

export function bindingOf(value: unknown): Binding | undefined {
  return typeof value === 'function' ? Reflect.get(value, BOUND_TO) : undefined;
}

/** What a copy leaves as it is. */
export interface Shared {
  has(value: object): boolean;
}

const NOTHING: Shared = new Set();

/** Nothing here changes a date, a pattern or bytes in place. */
function isConstant(value: object): boolean {
  return Object.isFrozen(value) || value instanceof Date || value instanceof RegExp || value instanceof Uint8Array;
}

function partsOf(value: object): unknown[] {
  if (value instanceof Map) return [...value].flat(1);
  if (value instanceof Set) return [...value];
  return typeof value === 'function' ? (bindingOf(value) ?? []) : Object.values(value);
}

/** The objects and functions that `roots` lead to, without going into what is frozen or `beyond`. */
export function reachableFrom(roots: readonly unknown[], beyond: Shared = NOTHING): Set<object> {
  const found = new Set<object>();
  const add = (value: unknown): void => {
    if (!value || (typeof value !== 'object' && typeof value !== 'function')) return;
    if (!beyond.has(value) && !isConstant(value)) found.add(value);
  };
  roots.forEach(add);
  for (const value of found) partsOf(value).forEach(add);
  return found;
}

/** A closure, a promise and an iterator keep their state where it cannot be read. */
export function isOpaque(value: object): boolean {
  if (typeof value === 'function') return !bindingOf(value);
  return Symbol.toStringTag in value && ![Map, Set, WeakMap, WeakSet].some((type) => value instanceof type);
}

/** How to copy one object: first without its parts, and once all have been made, with them. */
interface Recipe {
  make(copies: readonly unknown[]): unknown;
  link?(copy: never, copies: readonly unknown[]): void;
}

/** `places` says where among the copies that of each object is. */
function recipeFor(value: object, places: ReadonlyMap<unknown, number>): Recipe {
  const parts = partsOf(value);
  const links = parts.flatMap((part, index) => {
    const place = places.get(part);
    return place === undefined ? [] : [{ index, place }];
  });
  const linked = (copies: readonly unknown[], into: unknown[] = parts.slice()): unknown[] => {
    for (const { index, place } of links) into[index] = copies[place];
    return into;
  };
  const [method] = bindingOf(value) ?? [];
  if (method)
    return {
      make(copies) {
        const [, owner, ...first] = linked(copies);
        return bound(method, owner, ...first);
      },
    };
  // A weak collection is a cache, and starts empty.
  if (value instanceof WeakMap) return { make: () => new WeakMap() };
  if (value instanceof WeakSet) return { make: () => new WeakSet() };
  if (Array.isArray(value)) return { make: () => parts.slice(), link: (list, copies) => linked(copies, list) };
  if (value instanceof Set)
    return {
      make: () => new Set(),
      link(set: Set<unknown>, copies) {
        for (const item of linked(copies)) set.add(item);
      },
    };
  if (value instanceof Map)
    return {
      make: () => new Map(),
      link(map: Map<unknown, unknown>, copies) {
        const pairs = linked(copies);
        for (let index = 0; index < pairs.length; index += 2) map.set(pairs[index], pairs[index + 1]);
      },
    };
  const [fields, prototype, names] = [{ ...value }, Object.getPrototypeOf(value), Object.keys(value)];
  const named = links.map(({ index, place }) => ({ name: String(names[index]), place }));
  return {
    make: () => (prototype === Object.prototype ? { ...fields } : Object.assign(Object.create(prototype), fields)),
    link(copy: Record<string, unknown>, copies) {
      for (const { name, place } of named) copy[name] = copies[place];
    },
  };
}

/** A bound function cannot be changed once it is made, so it comes after all that it is bound to. */
function bindingDepth(value: unknown): number {
  const binding = bindingOf(value);
  return binding ? 1 + Math.max(...binding.map(bindingDepth)) : 0;
}

/**
 * Notes `root` as it now is, and gives a function that makes copies of that. What is `shared`, frozen or opaque is not
 * copied.
 */
export function imageOf<T extends object>(root: T, shared: Shared = NOTHING): () => T {
  const originals = [...reachableFrom([root], shared)]
    .filter((value) => !isOpaque(value))
    .sort((a, b) => bindingDepth(a) - bindingDepth(b));
  const places = new Map(originals.map((value, place) => [value, place]));
  const recipes = originals.map((value) => recipeFor(value, places));
  return () => {
    const copies: unknown[] = [];
    for (const recipe of recipes) copies.push(recipe.make(copies));
    recipes.forEach((recipe, place) => recipe.link?.(copies[place] as never, copies));
    return copies[0] as T;
  };
}
