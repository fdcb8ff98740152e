import { keyFor, type Key } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { byClaim, claimId, Claims, disksOf, type Volume } from '../../../api/kinds/storage';
import { byNodeName, claimNamesOf, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import type { View } from '../../../api/view';
import { watch, type Watch } from '../../../runtime/controller';

/** The unfinished pods that have a Node and name the claim. */
export function usersOf(claim: { namespace?: string; name?: string } | undefined, view: View): Pod[] {
  const pods = claim ? view.lookup(Pods, byClaim, claimId(claim)) : [];
  return pods.filter((pod) => pod.spec.nodeName && !isFinished(pod));
}

export function nodeKeysOf(pods: readonly Pod[], server: string): Key[] {
  return pods.map(({ spec }) => keyFor(Nodes, undefined, spec.nodeName ?? '', server));
}

/** The disks that the pods on a Node need. */
export function disksWantedOn(node: string, view: View): Volume[] {
  const disks = view.lookup(Pods, byNodeName, node).flatMap((pod) => (isFinished(pod) ? [] : disksOf(pod, view)));
  return [...new Map(disks.map((disk) => [nameOf(disk), disk])).values()];
}

/** These wake a Node when the disks that it needs may have changed. */
export const watchWantedDisks: readonly Watch[] = [
  watch(Pods, ({ verb, server, object: pod, previous }) => {
    if (!pod.spec.nodeName || !pod.spec.volumes || claimNamesOf(pod).length === 0) return [];
    return verb === 'delete' || isFinished(pod) || !previous?.spec.nodeName ? nodeKeysOf([pod], server) : [];
  }),
  watch(Claims, ({ server, object }, around) => nodeKeysOf(usersOf(object.metadata, around.viewOf(server)), server)),
];
