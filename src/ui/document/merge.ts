import { isJsonObject, sameJson } from '../../api/merge-patch';

/** `typed` with the changes that made `clicked` from `base`. Where both changed one value, `typed` wins. */
export function merge(base: unknown, clicked: unknown, typed: unknown): unknown {
  if (sameJson(base, clicked)) return typed;
  if (sameJson(base, typed)) return clicked;
  const sides = [base, clicked, typed];
  if (sides.every((side) => side === undefined || Array.isArray(side))) {
    const [before = [], ours = [], theirs = []] = sides;
    const [removed, added] = [without(before, ours), without(ours, before)];
    return [...without(theirs, removed), ...without(added, without(theirs, before))];
  }
  if (!sides.every((side) => side === undefined || isJsonObject(side))) return typed;
  const [before = {}, ours = {}, theirs = {}] = sides;
  const fields = Object.keys({ ...theirs, ...ours }).map((key) => [key, merge(before[key], ours[key], theirs[key])]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** Each of `others` takes away one item that equals it. */
function without(items: readonly unknown[], others: readonly unknown[]): unknown[] {
  const rest = [...items];
  for (const other of others) {
    const index = rest.findIndex((item) => sameJson(item, other));
    if (index >= 0) rest.splice(index, 1);
  }
  return rest;
}
