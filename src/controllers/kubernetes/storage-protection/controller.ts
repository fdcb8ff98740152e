import { keyFor, keyOf } from '../../../api/key';
import { byClaim, CLAIM_PROTECTION, claimId, Claims, VOLUME_PROTECTION, Volumes } from '../../../api/kinds/storage';
import { claimNamesOf, Pods } from '../../../api/kinds/workloads';
import { isDeleting, nameOf, type KubeObject } from '../../../api/object';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart, type Work } from './chart';

function isHeld<T extends KubeObject>(object: T | undefined, finalizer: string): object is T {
  return !!object && isDeleting(object) && !!object.metadata.finalizers?.includes(finalizer);
}

export default defineController<Work>({
  name: 'storage-protection',
  title: 'Claim and volume protection',
  about: 'Keeps a deleted claim while a scheduled pod names it, and a deleted volume while it is bound.',
  chart,
  reconciles: (kind) => kind === Claims || kind === Volumes,
  watches: [
    watch(Pods, ({ verb, server, object: pod }) =>
      verb === 'delete' ? claimNamesOf(pod).map((name) => keyFor(Claims, pod.metadata.namespace, name, server)) : [],
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const { view, server } = reconcile;
    if (reconcile.kind === Claims) {
      const claim = reconcile.own(Claims);
      if (!isHeld(claim, CLAIM_PROTECTION)) return undefined;
      const pods = view.lookup(Pods, byClaim, claimId(claim.metadata)).filter(({ spec }) => spec.nodeName);
      const users = pods.map((pod) => ({ name: nameOf(pod), key: keyOf(Pods, pod, server) }));
      return { object: claim, finalizer: CLAIM_PROTECTION, users };
    }
    const volume = reconcile.own(Volumes);
    if (!isHeld(volume, VOLUME_PROTECTION)) return undefined;
    const { namespace, name = '' } = volume.spec.claimRef ?? {};
    const users = volume.status?.phase === 'Bound' ? [{ name, key: keyFor(Claims, namespace, name, server) }] : [];
    return { object: volume, finalizer: VOLUME_PROTECTION, users };
  },
});
