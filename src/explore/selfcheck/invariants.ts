import { CapiMachines } from '../../api/kinds/cluster-api';
import { MapiMachines } from '../../api/kinds/machine-api';
import type { Key } from '../../api/key';
import { hasFinalizer, isDeleting, type KubeObject, type Write } from '../../api/object';
import type { World } from '../../cluster/world';
import { formatDuration } from '../../engine/duration';

/** A rule that a run broke. */
export interface Violation {
  rule: string;
  message: string;
  /** The object that it is about, as it then stood. */
  object?: KubeObject;
}

export function providerIdOf(machine: KubeObject): string | undefined {
  return (machine.spec as { providerID?: string } | undefined)?.providerID;
}

/** A second request to delete may add these. */
const CASCADE_FINALIZERS = ['foregroundDeletion', 'orphan'];

/** Each says whether a write to an existing object keeps the rule. */
const STORE_RULES: Record<string, (before: KubeObject, after: KubeObject) => boolean> = {
  'resourceVersion rises': (before, after) =>
    Number(after.metadata.resourceVersion) > Number(before.metadata.resourceVersion),
  'uid stays': (before, after) => after.metadata.uid === before.metadata.uid,
  'creationTimestamp stays': (before, after) => after.metadata.creationTimestamp === before.metadata.creationTimestamp,
  'generation never falls': (before, after) => (after.metadata.generation ?? 0) >= (before.metadata.generation ?? 0),
  'a deletion is never undone': (before, after) => !isDeleting(before) || isDeleting(after),
  'no finalizer is added while deleting': (before, after) =>
    !isDeleting(before) ||
    (after.metadata.finalizers ?? []).every((held) => hasFinalizer(before, held) || CASCADE_FINALIZERS.includes(held)),
};

function brokenStoreRules({ verb, previous, object }: Write): string[] {
  if ((verb === 'create') === (previous !== undefined)) return ['only what is absent is created'];
  return Object.keys(STORE_RULES).filter((rule): unknown => previous && !STORE_RULES[rule]?.(previous, object));
}

/** Twins have one name and differ in API, so they count as one owner. */
function sharesInstance(world: World, { kind, key, object }: Write, owners: Map<Key, Write>): boolean {
  const providerId = providerIdOf(object);
  const isTwin = (other: Write): boolean =>
    world.api.installation.migration && other.kind !== kind && other.object.metadata.name === object.metadata.name;
  return (
    !!providerId &&
    [...owners.values()].some(
      (other): boolean => other.key !== key && providerIdOf(other.object) === providerId && !isTwin(other),
    )
  );
}

/** Tests the store's rules, and that no instance has two Machines, after every write. */
export function watchInvariants(world: World, report: (violation: Violation) => void): void {
  const machines = new Map<Key, Write>();
  const test = (write: Write): void => {
    const { kind, key, verb, actor, atMs, object } = write;
    const broken = brokenStoreRules(write);
    if (kind === MapiMachines.id || kind === CapiMachines.id) {
      if (verb === 'delete') machines.delete(key);
      else machines.set(key, write);
      if (sharesInstance(world, write, machines)) broken.push('no instance is owned twice');
    }
    for (const rule of broken) report({ rule, message: `${actor} wrote ${key} at ${formatDuration(atMs)}`, object });
  };
  world.engine.trace.writes.forEach(test);
  world.api.onWrite(test);
}
