import { mergePatch } from '../../api/merge-patch';
import { MAPI_CLUSTER_LABEL, MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import type { MapiMachine } from '../../controllers/machine-api/api/types';
import { indexInName } from '../../controllers/openshift-control-plane/api/masters';
import { DEFAULT_REPLICAS, SET_NAME } from '../../controllers/openshift-control-plane/api/names';
import {
  placements,
  providerOf,
  setFor,
  templateOf,
  zoneOf,
} from '../../controllers/openshift-control-plane/api/template';
import type { ControlPlaneSet } from '../../controllers/openshift-control-plane/api/types';
import { PLATFORMS } from '../../platforms';
import { listIn } from '../../platforms/fields';
import { CLUSTER_NAME } from '../../platforms/platform';
import { CONTROL_PLANE_SET, isControlPlaneSet, isMachine } from '../noun';
import { asPasted, takenAs, type Pasted } from '../objects';
import { intentOf } from '../steps/step';
import { isControlPlane, isPastedMaster } from './appearances';
import type { Inventory } from './inventory';

// What a ticket shows or implies of OpenShift's ControlPlaneMachineSet, and the masters that go with it.

const SIZES = [DEFAULT_REPLICAS, 5];

function indexOf(name: string = ''): number | undefined {
  return indexInName({ metadata: { name } });
}

/** Whether a step or an output is about the set or its masters. */
export function concernsMasters({ appearances, steps, pastedSet }: Inventory): boolean {
  const told = steps.map(intentOf).some((intent) => intent && 'noun' in intent && isControlPlaneSet(intent.noun));
  return !!pastedSet || told || appearances.some(({ noun }) => isControlPlaneSet(noun));
}

/** The names of masters that the ticket has a set for, and does not list. */
export function unlistedMasters({ appearances, pastedSet, groups }: Inventory): string[] {
  const set = pastedSet && takenAs<ControlPlaneSet>(pastedSet);
  const shown = appearances.find(({ noun, row }) => isControlPlaneSet(noun) && row)?.row?.cells.DESIRED;
  const size = SIZES.find((one) => one === Number(set?.spec.replicas ?? shown)) ?? DEFAULT_REPLICAS;
  const named = appearances.filter((seen) => isMachine(seen.noun) && isControlPlane(seen)).map(({ name }) => name);
  const cluster = (set && templateOf(set).metadata?.labels?.[MAPI_CLUSTER_LABEL]) ?? groups[0]?.cluster ?? CLUSTER_NAME;
  return Array.from(
    { length: size },
    (_, index) => named.find((name) => indexOf(name) === index) ?? `${cluster}-master-${index}`,
  );
}

/** An Active set makes a successor at once, unless it is busy with another. */
function showsNoSuccessor({ appearances }: Inventory): boolean {
  const rows = appearances.filter((seen) => isMachine(seen.noun) && isControlPlane(seen) && seen.row);
  const last = rows.filter(({ at }) => at === rows.at(-1)?.at);
  const indexes = new Set(last.map(({ name }) => indexOf(name)));
  return (
    SIZES.includes(last.length) &&
    indexes.size === last.length &&
    last.some(({ row }) => row?.cells.PHASE === 'Deleting')
  );
}

/** As the first row of the set says, unless a step before that changed it; or else as the masters' rows imply. */
export function startsInactive(inventory: Inventory): boolean {
  const { steps, appearances } = inventory;
  const first = appearances.find(({ noun, row }) => isControlPlaneSet(noun) && row?.cells.STATE);
  for (const step of steps.slice(0, first?.at)) {
    const intent = intentOf(step);
    const calls = step.type === 'typed' ? step.calls.filter(({ noun }) => isControlPlaneSet(noun)) : [];
    if (intent?.verb === 'set' ? intent.fields.state : calls.length > 0 && /\bActive\b/.test(step.text)) return true;
    if (intent?.verb === 'delete' ? isControlPlaneSet(intent.noun) : calls.some(({ verb }) => verb === 'delete'))
      return false;
  }
  return first ? first.row?.cells.STATE === 'Inactive' : showsNoSuccessor(inventory);
}

/** The Active set that OpenShift installs. With any other number of indexes, it would add to them or stop. */
function activeSetFor(masters: readonly Pasted[]): Pasted | undefined {
  const indexes = new Set(masters.map(({ metadata }) => indexOf(metadata.name)));
  if (!SIZES.includes(indexes.size) || indexes.has(undefined)) return undefined;
  const machines = masters.map((master) => takenAs<MapiMachine>(master));
  const set = setFor(machines, 'Active');
  return mergePatch(asPasted(set, set), { spec: { replicas: indexes.size } });
}

/** The set that pasted masters name as their owner, where the ticket lacks it. */
export function missingOwner(objects: readonly Pasted[]): Pasted[] {
  const masters = objects.filter(isPastedMaster);
  const references = masters.flatMap(({ metadata }) => listIn(metadata.ownerReferences));
  const owner = references.find(({ kind }) => kind === CONTROL_PLANE_SET);
  const set = owner && !objects.some(isControlPlaneSet) && activeSetFor(masters);
  const creationTimestamp = masters[0]?.metadata.creationTimestamp;
  return set ? [mergePatch(set, { metadata: { uid: owner.uid, creationTimestamp } })] : [];
}

/** A master as a pasted set would have made it, but for the zone and the type that a table shows. */
function madeBy(set: Pasted, master: Pasted, { appearances, setting }: Inventory): Pasted {
  const template = templateOf(takenAs<ControlPlaneSet>(set));
  const { name } = master.metadata;
  const cells = appearances.find((seen) => seen.name === name && isMachine(seen.noun) && seen.row)?.row?.cells;
  const places = [...placements(template).values()];
  const placed = places.find((one) => zoneOf(one) === cells?.ZONE) ?? places[(indexOf(name) ?? 0) % places.length];
  const value = mergePatch(placed ?? providerOf(template.spec), {
    [PLATFORMS[setting.platform].typeField]: cells?.TYPE,
  });
  const labelled = mergePatch(master, {
    metadata: { labels: template.metadata?.labels },
    spec: { providerSpec: null },
  });
  return mergePatch(labelled, { spec: { providerSpec: { value } } });
}

/** Restored machines, after the set of their masters. An Inactive one that is not pasted is left to the generator. */
export function withControlPlaneSet(machines: Pasted[], inventory: Inventory): Pasted[] {
  const { pastedSet } = inventory;
  const masters = machines.filter(isPastedMaster);
  const set = pastedSet ?? (startsInactive(inventory) ? undefined : activeSetFor(masters));
  if (!set || masters.length === 0) return machines;
  const { apiVersion, kind, metadata } = set;
  const owner = { apiVersion, kind, name: SET_NAME, uid: metadata.uid, controller: true, blockOwnerDeletion: true };
  const owned = {
    metadata: { ownerReferences: takenAs<ControlPlaneSet>(set).spec.state === 'Active' ? [owner] : undefined },
  };
  const adopted = (master: Pasted): Pasted => mergePatch(pastedSet ? madeBy(set, master, inventory) : master, owned);
  const placed = mergePatch(set, { metadata: { namespace: MAPI_NAMESPACE } });
  return [placed, ...machines.map((machine) => (masters.includes(machine) ? adopted(machine) : machine))];
}
