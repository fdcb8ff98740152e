import { parseKey, type Key } from '../../api/key';
import { Nodes } from '../../api/kinds/node';
import type { KubeObject } from '../../api/object';
import { parentPoolKeys } from '../../controllers/hypershift/pools';
import type { Records } from './records';

const MIRRORED_KINDS = ['machines', 'machinesets'];

function pluralOf(key: Key): string {
  return parseKey(key).kind.split('.')[0] ?? '';
}

/** The same Machine or MachineSet in the other API. */
export function mirrorsOf(records: Records, key: Key): Key[] {
  const { name, kind } = parseKey(key);
  if (!MIRRORED_KINDS.includes(pluralOf(key))) return [];
  return records
    .keysNamed(name)
    .filter((other): boolean => pluralOf(other) === pluralOf(key) && parseKey(other).kind !== kind);
}

/** A pool's children live in another namespace, so an annotation stands for ownership. */
function poolsOf(records: Records, object: KubeObject): Key[] {
  return parentPoolKeys(object).filter((key): boolean => records.keysNamed(parseKey(key).name).includes(key));
}

function childrenOfPool(records: Records, key: Key, writeCount: number): Key[] {
  if (pluralOf(key) !== 'nodepools') return [];
  return records.keysNamed(parseKey(key).name).filter((other): boolean => {
    const child = records.objectAt(other, writeCount);
    return child !== undefined && poolsOf(records, child).includes(key);
  });
}

function nodesOf(records: Records, { status }: KubeObject): Key[] {
  const name = (status as { nodeRef?: { name?: string } } | undefined)?.nodeRef?.name ?? '';
  return records.keysNamed(name).filter((key): boolean => parseKey(key).kind === Nodes.id);
}

/** What manages an object, and is no mere container of it. */
function managersOf(records: Records, object: KubeObject): Key[] {
  const owners = records.ownersOf(object).filter((key): boolean => !pluralOf(key).endsWith('clusters'));
  return [...owners, ...poolsOf(records, object)];
}

/** An object, then those whose waiting can be its own: its mirror and Node, what is above it, and what is below. */
export function familyOf(records: Records, key: Key, writeCount: number): Key[] {
  const spread = (start: Key[], next: (object: KubeObject, from: Key) => Key[]): Key[] => {
    const found = new Set(start);
    for (const from of found) {
      const object = records.objectAt(from, writeCount);
      for (const relative of object ? next(object, from) : []) found.add(relative);
    }
    return [...found];
  };
  const selves = spread([key, ...mirrorsOf(records, key)], (object): Key[] => nodesOf(records, object));
  const above = spread(selves, (object): Key[] => managersOf(records, object));
  const below = spread(selves, (object, from): Key[] => [
    ...records.dependentsOf(object),
    ...childrenOfPool(records, from, writeCount),
  ]);
  return [...new Set([...above, ...below])].filter((relative): unknown => records.objectAt(relative, writeCount));
}
