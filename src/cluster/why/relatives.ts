import { parseKey, type Key } from '../../api/key';
import { Nodes } from '../../api/kinds/node';
import type { KubeObject } from '../../api/object';
import type { Records } from './records';

/** The same group or machine in the other API, if there ever was one. */
export function mirrorsOf(records: Records, key: Key): Key[] {
  const object = records.writesTo(key, Infinity)[0]?.object;
  const mirror = object && records.model.mirrorKeyOf(object);
  return mirror && records.has(mirror) ? [mirror] : [];
}

/** What a group manages without owning it. That has the group's name. */
function managedBy(records: Records, key: Key, writeCount: number): Key[] {
  const { kind, name } = parseKey(key);
  if (!records.model.isGroupKind(kind)) return [];
  return records.keysNamed(name).filter((other) => {
    const child = records.objectAt(other, writeCount);
    return child !== undefined && records.model.managerOf(child) === key;
  });
}

function nodesOf(records: Records, object: KubeObject, key: Key): Key[] {
  const name = records.model.machine(parseKey(key).kind, object)?.nodeName ?? '';
  return records.keysNamed(name).filter((other) => parseKey(other).kind === Nodes.id);
}

/** What manages an object. A cluster only contains it. */
function managersOf(records: Records, object: KubeObject): Key[] {
  const owners = records.ownersOf(object).filter((key) => !/^\w*clusters\./.test(parseKey(key).kind));
  return [...owners, ...[records.model.managerOf(object) ?? []].flat()];
}

function spread(
  records: Records,
  start: Key[],
  writeCount: number,
  next: (object: KubeObject, from: Key) => Key[],
): Key[] {
  const found = new Set(start);
  for (const from of found) {
    const object = records.objectAt(from, writeCount);
    for (const relative of object ? next(object, from) : []) found.add(relative);
  }
  return [...found].filter((key) => records.objectAt(key, writeCount));
}

/** An object, its mirror and its Node, as far as they exist. */
export function selvesOf(records: Records, key: Key, writeCount: number): Key[] {
  return spread(records, [key, ...mirrorsOf(records, key)], writeCount, (object, from) =>
    nodesOf(records, object, from),
  );
}

/** What manages an object, and so on up, nearest first. */
export function aboveOf(records: Records, key: Key, writeCount: number): Key[] {
  const selves = selvesOf(records, key, writeCount);
  return spread(records, selves, writeCount, (object) => managersOf(records, object)).slice(selves.length);
}

/** What an object owns or manages directly. */
export function childrenOf(records: Records, key: Key, writeCount: number): Key[] {
  const object = records.objectAt(key, writeCount);
  return object ? [...records.dependentsOf(object), ...managedBy(records, key, writeCount)] : [];
}

/** An object, then those whose waiting can be its own: its mirror and Node, what is above it, and what is below. */
export function relativesOf(records: Records, key: Key, writeCount: number): Key[] {
  const selves = selvesOf(records, key, writeCount);
  const below = spread(records, selves, writeCount, (_, from) => childrenOf(records, from, writeCount));
  return [...new Set([...selves, ...aboveOf(records, key, writeCount), ...below])];
}
