import { keyOf, type Key } from '../../../api/key';
import { hasFinalizer, isDeleting, nameOf, ownerReference } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { findReferred, type Found } from '../api/contract';
import type { MachineSet, ObjectReference } from '../api/types';
import { awaitsOwnWrites, missingTemplateStopsAll, ownersHaveFinalizers } from '../switches';
import { isOwnedBy, unlessClusterComesFirst, unlessClusterExists, type Opened } from './opening';
import { AWAITS_OWN_WRITE, TEMPLATE_CLAIMED, TEMPLATE_MISSING } from './rules';

// How the reconciles of a MachineSet and a MachineDeployment both begin.

export interface Owning<T extends MachineSet = MachineSet> extends Opened<T> {
  /** The templates of which it has just made the Cluster an owner. */
  claimed: string[];
}

function templateReferences({ object }: Owning): ObjectReference[] {
  const { bootstrap, infrastructureRef } = object.spec.template.spec;
  return bootstrap.configRef ? [infrastructureRef, bootstrap.configRef] : [infrastructureRef];
}

function missingTemplate(work: Owning, reconcile: Reconcile): ObjectReference | undefined {
  return templateReferences(work).find((reference) => !findReferred(reconcile, reconcile.namespace, reference));
}

function unclaimedTemplate(work: Owning, reconcile: Reconcile): Found | undefined {
  const { cluster, claimed } = work;
  for (const reference of templateReferences(work)) {
    const found = findReferred(reconcile, reconcile.namespace, reference);
    if (cluster && found && !isOwnedBy(found.object, cluster) && !claimed.includes(reference.kind)) return found;
  }
  return undefined;
}

function keepsFinalizer(reconcile: Reconcile): boolean {
  return reconcile.switchValue(ownersHaveFinalizers);
}

function unseenWrites(): Map<Key, () => boolean> {
  return new Map();
}

export const ownerGuards = {
  ownWriteUnseen: (_: Owning, reconcile: Reconcile): boolean =>
    reconcile.memory(unseenWrites).get(reconcile.key)?.() === false && reconcile.switchValue(awaitsOwnWrites),
  wantsFinalizer: ({ object, finalizer }: Owning, reconcile: Reconcile): boolean =>
    !isDeleting(object) && !hasFinalizer(object, finalizer) && keepsFinalizer(reconcile),
  /** One that was loaded with the finalizer of a later release still gets rid of it. */
  leftToCollector: ({ object, finalizer }: Owning, reconcile: Reconcile): boolean =>
    isDeleting(object) && !hasFinalizer(object, finalizer) && !keepsFinalizer(reconcile),
  templateUnclaimed: (work: Owning, reconcile: Reconcile): boolean => unclaimedTemplate(work, reconcile) !== undefined,
  templateMissing: (work: Owning, reconcile: Reconcile): boolean => missingTemplate(work, reconcile) !== undefined,
  stoppedByTemplate: (work: Owning, reconcile: Reconcile): boolean =>
    missingTemplate(work, reconcile) !== undefined && reconcile.switchValue(missingTemplateStopsAll),
};

export const ownerActions = {
  awaitOwnWrite(_: Owning, reconcile: Reconcile): void {
    reconcile.note(AWAITS_OWN_WRITE, { name: reconcile.name });
    reconcile.requeueAfter(SECOND);
  },
  /** Before its own status is written, so that only what it did to others counts. */
  rememberWrites(_: Owning, reconcile: Reconcile): void {
    const shown = reconcile.writesShown();
    if (shown) reconcile.memory(unseenWrites).set(reconcile.key, shown);
  },
  claimTemplate(work: Owning, reconcile: Reconcile): void {
    const { kind, object } = required(unclaimedTemplate(work, reconcile));
    const cluster = required(work.cluster);
    const others = (object.metadata.ownerReferences ?? []).filter(
      (owner) => owner.kind !== cluster.kind || owner.name !== nameOf(cluster),
    );
    const facts = { template: `${kind.kind} ${nameOf(object)}`, cluster: nameOf(cluster) };
    work.claimed.push(kind.kind);
    reconcile.note(TEMPLATE_CLAIMED, facts, { about: [keyOf(kind, object)] });
    reconcile.write((client) =>
      client.patch(kind, object, { metadata: { ownerReferences: [...others, ownerReference(cluster)] } }),
    );
  },
  reportTemplateMissing(work: Owning, reconcile: Reconcile): void {
    const { kind, name } = required(missingTemplate(work, reconcile));
    reconcile.note(TEMPLATE_MISSING, { name: reconcile.name, template: `${kind} ${name}` });
    reconcile.notice(
      `${work.object.kind} ${reconcile.name} could create no Machine, because there was no ${kind} ${name} in ${reconcile.namespace}.`,
    );
    reconcile.fail(`${kind} "${name}" not found`);
  },
};

/** The first transitions from `idle`. */
export const unlessHeld = [
  { guard: 'ownWriteUnseen', actions: 'awaitOwnWrite', target: 'idle', reenter: true },
  unlessClusterComesFirst,
  { guard: 'wantsFinalizer', target: 'ensureFinalizer' },
  unlessClusterExists,
  { guard: 'paused', target: 'ensurePausedCondition' },
  { guard: 'leftToCollector', target: 'idle', reenter: true },
] as const;

export const claimTemplate = { description: 'Gives a template to the Cluster', entry: 'claimTemplate' } as const;

export const reportTemplateMissing = {
  description: 'Fails, for want of a template',
  entry: 'reportTemplateMissing',
  always: '#updateStatus',
} as const;
