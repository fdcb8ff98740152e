import type { Kind } from '../../api/kind';
import { CapiMachines } from '../../api/kinds/cluster-api';
import { isInfraMachineKind } from '../../api/kinds/infrastructure';
import { MapiMachines } from '../../api/kinds/machine-api';
import type { Key } from '../../api/key';
import { hasFinalizer, isDeleting, nameOf, type KubeObject, type PassRecord, type Write } from '../../api/object';
import type { World } from '../../cluster/world';
import { formatDuration } from '../../engine/duration';

/** A rule that a run broke. */
export interface Violation {
  rule: string;
  message: string;
  /** The object that it is about, as it then stood. */
  object?: KubeObject;
  /** For an instance: the name of the Machine that it was launched for. */
  machine?: string;
  /** For a run that does not settle: one controller's recent passes for one key. */
  passes?: PassRecord[];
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

function standsForInstance(kind: Kind): boolean {
  return kind.id === MapiMachines.id || kind.id === CapiMachines.id || isInfraMachineKind(kind);
}

/** Whether the last object that stood for a live instance has gone. Nothing would ever terminate that instance. */
function losesInstance({ api, cloud }: World, { verb, kind, object }: Write): boolean {
  if (verb !== 'delete' || !standsForInstance(api.catalog.withId(kind) as Kind)) return false;
  const name = nameOf(object);
  const remains = (other: Kind): boolean =>
    api
      .view()
      .list(other)
      .some((holder): boolean => nameOf(holder) === name);
  return (
    cloud.instances().some(({ machine, state }): boolean => machine === name && state !== 'shutting-down') &&
    !api.catalog.all().filter(standsForInstance).some(remains)
  );
}

/** Tests the store's rules, and that no instance is lost or has two Machines, after every write. */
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
    if (losesInstance(world, write)) broken.push('no instance is lost');
    for (const rule of broken) report({ rule, message: `${actor} wrote ${key} at ${formatDuration(atMs)}`, object });
  };
  world.engine.trace.writes.forEach(test);
  world.api.onWrite(test);
}
