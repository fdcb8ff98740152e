import { claimId, Claims, CsiNodes, volumeOf } from '../../../api/kinds/storage';
import { claimNamesOf, type Pod } from '../../../api/kinds/workloads';
import type { View } from '../../../api/view';
import { diskDriver } from '../storage/manifests';
import { classOf } from '../storage/matching';
import type { Host } from './host';

// Kubernetes v1.34, pkg/scheduler/framework/plugins/nodevolumelimits/csi.go, CSILimits.

/** The pod's volumes of one driver. A claim that has none yet counts by its class. */
function volumesOf(pod: Pod, driver: string, view: View): string[] {
  return claimNamesOf(pod).flatMap((name) => {
    const claim = view.get(Claims, pod.metadata.namespace, name);
    if (!claim) return [];
    const volume = volumeOf(claim, view);
    if (volume) return volume.spec.csi?.driver === driver ? volume.spec.csi.volumeHandle : [];
    const provisioner = classOf(claim, view)?.provisioner ?? '';
    return (diskDriver(provisioner)?.driver ?? provisioner) === driver ? claimId(claim.metadata) : [];
  });
}

/** A Node with no CSINode has no limit, and neither has one that the autoscaler imagines. */
export function exceedsAttachLimit(pod: Pod, host: Host, view: View): boolean {
  const drivers = view.get(CsiNodes, undefined, host.name)?.spec.drivers ?? [];
  return drivers.some(({ name, allocatable }) => {
    if (allocatable?.count === undefined) return false;
    const attached = new Set(host.pods.flatMap((other) => volumesOf(other, name, view)));
    const all = new Set([...attached, ...volumesOf(pod, name, view)]);
    return all.size > attached.size && all.size > allocatable.count;
  });
}
