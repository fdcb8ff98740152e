import { keyFor, keyOf, type Key } from '../../../api/key';
import { byClaimRef, claimId, Claims, StorageClasses, Volumes } from '../../../api/kinds/storage';
import { defineController, watch, type Surroundings } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { isBound, isReservedFor } from '../storage/matching';
import { chart } from './chart';
import { volumeFor, type Work } from './steps';

function unboundClaims(server: string, around: Surroundings): Key[] {
  const claims = around.viewOf(server).list(Claims);
  return claims.filter((claim) => !isBound(claim)).map((claim) => keyOf(Claims, claim, server));
}

export default defineController<Work>({
  name: 'persistentvolume',
  title: 'PersistentVolume controller',
  about: 'Binds each claim to a volume that suits it, and releases the volume when the claim goes.',
  chart,
  reconciles: (kind) => kind === Claims || kind === Volumes,
  watches: [
    watch(Volumes, ({ server, object: { spec } }, around) =>
      spec.claimRef?.name
        ? [keyFor(Claims, spec.claimRef.namespace, spec.claimRef.name, server)]
        : unboundClaims(server, around),
    ),
    watch(Claims, ({ verb, server, object }, around) => {
      const volumes =
        verb === 'delete' ? around.viewOf(server).lookup(Volumes, byClaimRef, claimId(object.metadata)) : [];
      return volumes.map((volume) => keyOf(Volumes, volume, server));
    }),
    watch(StorageClasses, ({ server }, around) => unboundClaims(server, around)),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    if (reconcile.kind === Claims) {
      const claim = reconcile.own(Claims);
      return claim && { claim, volume: volumeFor(claim, reconcile) };
    }
    const volume = reconcile.own(Volumes);
    const claim = reconcile.view.get(Claims, volume?.spec.claimRef?.namespace, volume?.spec.claimRef?.name ?? '');
    return volume && { volume, claim: claim && isReservedFor(volume, claim) ? claim : undefined };
  },
});
