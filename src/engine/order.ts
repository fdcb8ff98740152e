/** Code-unit order, which for Kubernetes names is byte order. No locale takes part. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function sum<T>(items: readonly T[], amount: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

export function count<T>(items: readonly T[], test: (item: T) => unknown): number {
  let total = 0;
  for (const item of items) if (test(item)) total++;
  return total;
}

/** How many items at the start of a sorted list pass `test`, by bisection. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
