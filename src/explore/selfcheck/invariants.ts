import { keyOf, type Key } from '../../api/key';
import { hasFinalizer, isDeleting, nameOf, type KubeObject, type ReconcileRecord, type Write } from '../../api/object';
import type { World } from '../../cluster/world';
import { formatDuration } from '../../engine/duration';
import type { Machine } from '../../model/machine';

/** A rule that a run broke. */
export interface Violation {
  rule: string;
  message: string;
  /** The object that it is about, as it then stood. */
  object?: KubeObject;
  /** For an instance: the name of the Machine that it was launched for. */
  machine?: string;
  /** For a run that does not settle: one controller's recent reconciles for one key. */
  reconciles?: ReconcileRecord[];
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
  return Object.keys(STORE_RULES).filter((rule) => previous && !STORE_RULES[rule]?.(previous, object));
}

/** A Machine and its mirror count as one owner. */
function sharesInstance({ model }: World, { object, key, providerId }: Machine, owners: Map<Key, Machine>): boolean {
  const own = [key, model.mirrorKeyOf(object)];
  return !!providerId && [...owners].some(([other, owner]) => owner.providerId === providerId && !own.includes(other));
}

/** Whether the last object that stood for a live instance has gone. Nothing would ever terminate that instance. */
function losesInstance({ api, cloud, model }: World, { verb, kind, object }: Write): boolean {
  const standsForInstance = (id: string): boolean =>
    model.isMachineKind(id) || model.machineBehind(keyOf({ id }, object)) !== undefined;
  if (verb !== 'delete' || !standsForInstance(kind)) return false;
  const name = nameOf(object);
  const holders = api.catalog.all().flatMap((other) => (standsForInstance(other.id) ? api.view().list(other) : []));
  return (
    cloud.instances().some(({ machine, state }) => machine === name && state !== 'shutting-down') &&
    !holders.some((holder) => nameOf(holder) === name)
  );
}

/** Tests the store's rules, and that no instance is lost or has two Machines, after every write. */
export function watchInvariants(world: World, report: (violation: Violation) => void): void {
  const machines = new Map<Key, Machine>();
  const test = (write: Write): void => {
    const { kind, key, verb, actor, atMs, object } = write;
    const broken = brokenStoreRules(write);
    const machine = world.model.machine(kind, object);
    if (machine) {
      if (verb === 'delete') machines.delete(key);
      else machines.set(key, machine);
      if (sharesInstance(world, machine, machines)) broken.push('no instance is owned twice');
    }
    if (losesInstance(world, write)) broken.push('no instance is lost');
    for (const rule of broken) report({ rule, message: `${actor} wrote ${key} at ${formatDuration(atMs)}`, object });
  };
  world.engine.trace.writes.forEach(test);
  world.api.onWrite(test);
}
