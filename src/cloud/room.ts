import type { Installation } from '../api/installation';
import { MAIN_SERVER } from '../api/key';
import { GPU_RESOURCE } from '../api/kinds/node';
import type { StringMap } from '../api/object';
import type { InstanceType } from '../platforms/platform';

/** What a kubelet keeps from pods, by its configuration. */
export interface Reservation {
  milliCpu: number;
  memoryMiB: number;
  diskMiB: number;
  maxPods: number;
}

/** The Machine Config Operator's `systemReserved` and `maxPods`. */
const OPENSHIFT: Reservation = { milliCpu: 500, memoryMiB: 1024, diskMiB: 1024, maxPods: 250 };
/** kubeadm leaves the kubelet's defaults. */
const KUBEADM: Reservation = { milliCpu: 0, memoryMiB: 0, diskMiB: 0, maxPods: 110 };

// The kubelet's hard eviction thresholds are kept from pods too.
const EVICTION_MIB = 100;
const EVICTION_DISK_SHARE = 0.1;
/** The root volume that OpenShift's installer asks for. */
const DISK_MIB = 120 * 1024;

export function reservationOn({ kubeadm }: Installation, server: string): Reservation {
  return kubeadm && server === MAIN_SERVER ? KUBEADM : OPENSHIFT;
}

function resources({ gpu }: InstanceType, cpu: string, memoryMiB: number, diskMiB: number, pods: number): StringMap {
  return {
    cpu,
    'ephemeral-storage': `${diskMiB * 1024}Ki`,
    memory: `${memoryMiB * 1024}Ki`,
    pods: String(pods),
    ...(gpu > 0 && { [GPU_RESOURCE]: String(gpu) }),
  };
}

export function capacityOf(size: InstanceType, { maxPods }: Reservation): StringMap {
  return resources(size, String(size.cpu), size.memoryMiB, DISK_MIB, maxPods);
}

export function allocatableOf(size: InstanceType, { milliCpu, memoryMiB, diskMiB, maxPods }: Reservation): StringMap {
  return resources(
    size,
    milliCpu > 0 ? `${Math.max(0, size.cpu * 1000 - milliCpu)}m` : String(size.cpu),
    Math.max(0, size.memoryMiB - memoryMiB - EVICTION_MIB),
    DISK_MIB - DISK_MIB * EVICTION_DISK_SHARE - diskMiB,
    maxPods,
  );
}
