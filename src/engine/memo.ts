/**
 * Works out `derive` once for each value. Stored objects never change, and share their parts between versions,
 * so a part's identity stands for its content. The result is shared: do not change it.
 */
export function memoized<K extends object, V>(derive: (value: K) => V): (value: K) => V {
  const known = new WeakMap<K, V>();
  return (value: K): V => {
    let result = known.get(value);
    if (result === undefined && !known.has(value)) known.set(value, (result = derive(value)));
    return result as V;
  };
}

/** Like `memoized`, for texts that every run of a scenario reads again. It keeps the latest few, unless they are long. */
export function memoizedByText<V>(derive: (text: string) => V): (text: string) => V {
  const [mostKept, mostCharacters] = [64, 20_000];
  const known = new Map<string, V>();
  return (text: string): V => {
    const result = known.get(text) ?? derive(text);
    if (text.length > mostCharacters) return result;
    known.delete(text);
    known.set(text, result);
    if (known.size > mostKept) known.delete(known.keys().next().value ?? text);
    return result;
  };
}
