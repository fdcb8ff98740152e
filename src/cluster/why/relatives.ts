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

/** An object, then those whose waiting can be its own: its mirror and Node, what is above it, and what is below. */
export function relativesOf(records: Records, key: Key, writeCount: number): Key[] {
  const spread = (start: Key[], next: (object: KubeObject, from: Key) => Key[]): Key[] => {
    const found = new Set(start);
    for (const from of found) {
      const object = records.objectAt(from, writeCount);
      for (const relative of object ? next(object, from) : []) found.add(relative);
    }
    return [...found];
  };
  const selves = spread([key, ...mirrorsOf(records, key)], (object, from) => nodesOf(records, object, from));
  const above = spread(selves, (object) => managersOf(records, object));
  const below = spread(selves, (object, from) => [
    ...records.dependentsOf(object),
    ...managedBy(records, from, writeCount),
  ]);
  return [...new Set([...above, ...below])].filter((relative) => records.objectAt(relative, writeCount));
}
