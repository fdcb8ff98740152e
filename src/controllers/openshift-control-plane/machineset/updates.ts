import { ignoring } from '../../../api/errors';
import { byCreation, controllerReference } from '../../../api/object';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { MapiMachines } from '../../machine-api/api/kinds';
import { MAPI_CLUSTER_LABEL } from '../../machine-api/api/names';
import { templateOf } from '../api/template';
import { CPMS_HEEDS_EXISTING_SUCCESSOR, CPMS_KEEPS_ONLY_MASTER, CPMS_READS_NAME_PREFIX } from '../switches';
import * as rules from './rules';
import { isPending, isUpdated, needsReplacement, survey, type Master } from './survey';
import { desiredOf, isOnDelete, keysOf, slotOf, type Work } from './work';

const MAX_SURGE = 1;

/** The master that a RollingUpdate has no more use for, in the index in hand. */
function replacedIn(work: Work, reconcile: Reconcile): Master | undefined {
  const { masters } = slotOf(work);
  const [updated, old] = [masters.filter(isUpdated), masters.filter(needsReplacement)];
  if (updated.length > 1) return updated.sort((a, b) => byCreation(a.machine, b.machine))[0];
  const unready = old.find(({ ready }) => !ready);
  if (masters.length > 1) return unready ?? (updated.length > 0 ? old[0] : undefined);
  return unready?.deleting === false && !reconcile.switchValue(CPMS_KEEPS_ONLY_MASTER) ? unready : undefined;
}

/** One that the server has, though the cache does not show it. */
function successorIn({ liveMasters }: Work): Master | undefined {
  return liveMasters.find((master) => !needsReplacement(master));
}

function namePrefix({ set }: Work, reconcile: Reconcile): string {
  const own = set.spec.machineNamePrefix;
  if (own && reconcile.switchValue(CPMS_READS_NAME_PREFIX)) return own;
  return `${templateOf(set).metadata?.labels?.[MAPI_CLUSTER_LABEL]}-master`;
}

export const guards = {
  allIndexesSeen: ({ visited, slots }: Work): boolean => visited > slots.length,
  masterReplaced: (work: Work, reconcile: Reconcile): boolean =>
    !isOnDelete(work) && replacedIn(work, reconcile)?.deleting === false,
  masterPending: (work: Work): boolean => slotOf(work).masters.some(isPending),
  masterLeaving(work: Work): boolean {
    const { masters } = slotOf(work);
    return masters.some(({ deleting }) => deleting) && !masters.every(needsReplacement);
  },
  indexServed: (work: Work): boolean => !slotOf(work).masters.every(needsReplacement),
  outdatedUnderOnDelete: (work: Work): boolean =>
    isOnDelete(work) && slotOf(work).masters.some(({ deleting }) => !deleting),
  severalUnderOnDelete: (work: Work): boolean => isOnDelete(work) && slotOf(work).masters.length > 1,
  surgeUsedUp: (work: Work): Verdict =>
    given(!isOnDelete(work) && work.surge >= MAX_SURGE, { surge: work.surge, maxSurge: MAX_SURGE }),
  replacementExists: (work: Work, reconcile: Reconcile): boolean =>
    !!successorIn(work) && reconcile.switchValue(CPMS_HEEDS_EXISTING_SUCCESSOR),
};

export const actions = {
  nextIndex(work: Work): void {
    work.visited++;
  },
  deleteReplaced(work: Work, reconcile: Reconcile): void {
    const master = required(replacedIn(work, reconcile));
    const { index, masters } = slotOf(work);
    if (masters.length === 1) reconcile.note(rules.ONLY_MASTER_DELETED, { machine: master.name, index });
    else reconcile.note(rules.DELETED, { machine: master.name, index, ready: master.ready });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.delete(MapiMachines, master.machine)),
      () => reconcile.event(work.set, 'Normal', 'Deleted', `deleted machine: ${master.name}`),
    );
  },
  awaitReady(work: Work, reconcile: Reconcile): void {
    const { index, masters } = slotOf(work);
    const machine = required(masters.find(isPending)).name;
    reconcile.note(rules.AWAITS_READY, { machine, index }, { about: keysOf(masters) });
  },
  awaitRemoval(work: Work, reconcile: Reconcile): void {
    const leaving = slotOf(work).masters.filter(({ deleting }) => deleting);
    reconcile.note(rules.AWAITS_REMOVAL, { machine: required(leaving[0]).name, because: keysOf(leaving) });
  },
  awaitDeletion(work: Work, reconcile: Reconcile): void {
    const outdated = slotOf(work).masters.filter(({ deleting }) => !deleting);
    reconcile.note(rules.AWAITS_DELETION, { machine: required(outdated[0]).name }, { about: keysOf(outdated) });
  },
  awaitCapacity(work: Work, reconcile: Reconcile): void {
    const [{ index, masters }, replicas] = [slotOf(work), desiredOf(work)];
    const facts = { index, machines: replicas + work.surge, replicas };
    reconcile.note(rules.AWAITS_CAPACITY, facts, { about: keysOf(masters) });
  },
  readMasters(work: Work, reconcile: Reconcile): void {
    reconcile.read(
      (view) => survey(work.set, view, reconcile),
      ({ slots, problem }) => {
        work.problem = problem;
        work.liveMasters = slots.find(({ index }) => index === slotOf(work).index)?.masters ?? [];
      },
    );
  },
  createMachine(work: Work, reconcile: Reconcile): void {
    const { set } = work;
    const { index, masters, provider } = slotOf(work);
    const { metadata: { labels, annotations } = {}, spec } = templateOf(set);
    const prefix = namePrefix(work, reconcile);
    const name = `${prefix}-${reconcile.random.nameSuffix(reconcile.random.next(`${prefix}-${index}`))}-${index}`;
    const [old] = masters;
    const facts = { index, old: old?.name, diff: old?.deleting ? [] : (old?.diff ?? []) };
    const because = keysOf(masters.filter(({ deleting }) => deleting));
    const successor = successorIn(work);
    if (successor) reconcile.note(rules.CREATED_TWICE, { index, successor: successor.name, because });
    else reconcile.note(rules.CREATED, { ...facts, because });
    const ownerReferences = [controllerReference(set)];
    reconcile.write(
      (client) =>
        client.create(MapiMachines, {
          metadata: { name, namespace: set.metadata.namespace, labels, annotations, ownerReferences },
          spec: { ...spec, providerSpec: { value: provider } },
        }),
      () => {
        work.surge++;
        reconcile.event(set, 'Normal', 'Created', `created machine: ${name}`);
      },
    );
  },
};
