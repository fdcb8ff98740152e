import { ignoring } from '../../../api/errors';
import { keyFor, keyOf } from '../../../api/key';
import { Claims, SELECTED_NODE_ANNOTATION, Volumes, type Claim } from '../../../api/kinds/storage';
import { claimNamesOf } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { isDeleting, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { isBound, referenceTo } from '../storage/matching';
import type { Reservation } from './cache';
import { AWAITS_VOLUMES, VOLUME_CHOSEN, VOLUMES_BOUND } from './rules';
import { inHand, type Work } from './work';

function claimsOf({ entry: { pod } }: Reservation, { view }: Reconcile): (Claim | undefined)[] {
  return claimNamesOf(pod).map((name) => view.get(Claims, pod.metadata.namespace, name));
}

/** A pod that has lost a claim goes back into the queue. */
export function dropHopelessReservations({ cache }: Work, reconcile: Reconcile): void {
  for (const reservation of cache.reservations.values())
    if (claimsOf(reservation, reconcile).some((claim) => !claim || isDeleting(claim))) cache.forget(reservation.entry);
}

export function checkBindings(work: Work, reconcile: Reconcile): void {
  const isServed = (reservation: Reservation): boolean =>
    claimsOf(reservation, reconcile).every((claim) => claim && isBound(claim));
  work.provisioned = [...work.cache.reservations.values()].filter(isServed);
}

export function tellReserved({ cache }: Work, reconcile: Reconcile): void {
  for (const { entry, host } of cache.reservations.values()) {
    const { namespace } = entry.pod.metadata;
    const because = claimNamesOf(entry.pod).map((name) => keyFor(Claims, namespace, name, reconcile.server));
    reconcile.note(AWAITS_VOLUMES, { pod: nameOf(entry.pod), node: host, because }, { about: [entry.key] });
  }
}

export const volumeGuards = {
  claimsToBind: (work: Work): boolean => inHand(work).bindings.length > 0,
  volumesBound: ({ provisioned }: Work): boolean => provisioned.length > 0,
};

export const volumeActions = {
  reserve(work: Work): void {
    const { entry, host } = inHand(work);
    work.cache.reserve(entry, required(host).name);
  },
  /** It writes with the version that it read, since an earlier pod may just have taken the same volume or claim. */
  bindPodVolume(work: Work, reconcile: Reconcile): void {
    const { entry, host, bindings } = inHand(work);
    const { claim, volume } = required(bindings.shift());
    const node = required(host).name;
    const facts = { pod: nameOf(entry.pod), node, claim: nameOf(claim), volume: volume && nameOf(volume) };
    work.writes++;
    reconcile.note(VOLUME_CHOSEN, facts, { about: [entry.key, keyOf(Claims, claim, reconcile.server)] });
    reconcile.write((client) =>
      volume
        ? client.update(Volumes, mergePatch(volume, { spec: { claimRef: referenceTo(claim) } }))
        : client.update(Claims, mergePatch(claim, { metadata: { annotations: { [SELECTED_NODE_ANNOTATION]: node } } })),
    );
  },
  awaitBindings(work: Work, reconcile: Reconcile): void {
    work.cache.cluster.newJournal();
    reconcile.awaitCache();
  },
  bindProvisioned(work: Work, reconcile: Reconcile): void {
    const { entry, host } = required(work.provisioned.shift());
    reconcile.note(VOLUMES_BOUND, { pod: nameOf(entry.pod), node: host }, { about: [entry.key] });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.bind(entry.pod, host)),
      () => work.cache.reservations.delete(entry.key),
    );
  },
};
