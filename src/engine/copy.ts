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

function partsOf(value: object): unknown[] {
  if (value instanceof Map) return [...value.keys(), ...value.values()];
  if (value instanceof Set) return [...value];
  return typeof value === 'function' ? (bindingOf(value) ?? []) : Object.values(value);
}

/** The objects and functions that `roots` lead to, without going into those `beyond`. */
export function reachableFrom(roots: readonly unknown[], beyond: ReadonlySet<unknown> = new Set()): Set<object> {
  const found = new Set<object>();
  const add = (value: unknown): void => {
    if (value && (typeof value === 'object' || typeof value === 'function') && !beyond.has(value)) found.add(value);
  };
  roots.forEach(add);
  for (const value of found) partsOf(value).forEach(add);
  return found;
}

/** What is `shared` is left as it is, and so is a function that is not `bound`. A WeakMap is a cache, and starts empty. */
export function deepCopy<T>(root: T, shared: ReadonlySet<unknown>): T {
  const copies = new Map<unknown, unknown>();

  function kept<Copy>(original: unknown, fresh: Copy): Copy {
    copies.set(original, fresh);
    return fresh;
  }

  function copy(value: unknown): unknown {
    if (typeof value === 'function') return copies.get(value) ?? rebound(value);
    if (typeof value !== 'object' || value === null || shared.has(value)) return value;
    return copies.get(value) ?? copyObject(value);
  }

  function rebound(value: unknown): unknown {
    const binding = bindingOf(value);
    if (!binding) return value;
    const [method, owner, ...first] = binding;
    const fresh = bound(method, copy(owner), ...first.map(copy));
    // Copying its owner may have come round to it.
    return copies.get(value) ?? kept(value, fresh);
  }

  function copyObject(value: object): unknown {
    if (Array.isArray(value)) {
      const items = kept<unknown[]>(value, []);
      for (const item of value) items.push(copy(item));
      return items;
    }
    if (value instanceof Map) {
      const map = kept(value, new Map());
      value.forEach((item, key) => map.set(copy(key), copy(item)));
      return map;
    }
    if (value instanceof Set) {
      const set = kept(value, new Set());
      for (const item of value) set.add(copy(item));
      return set;
    }
    if (value instanceof WeakMap) return kept(value, new WeakMap());
    const fields: Record<string, unknown> = kept(value, Object.create(Object.getPrototypeOf(value)));
    for (const [name, field] of Object.entries(value)) fields[name] = copy(field);
    return fields;
  }

  return copy(root) as T;
}
