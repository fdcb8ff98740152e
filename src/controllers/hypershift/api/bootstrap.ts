import { kubernetesVersion } from '../../../versions/releases';
import type { Machine } from '../../cluster-api/api/types';
import type { Taint } from '../../../api/kinds/node';
import { annotationOf } from '../../../api/object';
import { NODE_POOL_KEY } from './names';

/** A simulated Node appears already Ready, so this taint keeps pods off until it has its pool's labels and taints. */
export const UNINITIALIZED_TAINT = 'node.cloudprovider.kubernetes.io/uninitialized';

/** The kubelet that an OpenShift 4 version, such as `4.22.3`, ships. */
export function kubeletOfRelease(version: string | undefined): string | undefined {
  const release = /^v?(4\.\d+)\./.exec(version ?? '')?.[1];
  return release && kubernetesVersion(release);
}

/** What the kubelet of a NodePool's Machine registers with. That Machine's `spec.version` is OpenShift's. */
export function poolBootstrap(machine: Machine): { nodeTaints: Taint[]; kubeletVersion?: string } | undefined {
  if (annotationOf(machine, NODE_POOL_KEY) === undefined) return undefined;
  return {
    nodeTaints: [{ key: UNINITIALIZED_TAINT, value: 'true', effect: 'NoSchedule' }],
    kubeletVersion: kubeletOfRelease(machine.spec.version),
  };
}
