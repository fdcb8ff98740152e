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
