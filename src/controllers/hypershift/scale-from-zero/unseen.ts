import type { InfraTemplate } from '../../cluster-api/api/types';
import { CAPACITY_PREFIX } from '../../machine-api/api/names';
import { annotationOf, type KubeObject } from '../../../api/object';
import type { Rule } from '../../../engine/rule';
import { OPERATOR, upstream } from '../source';
import { CAPACITY_KEYS } from './annotations';

// Why the autoscaler cannot see an empty pool. Upstream says nothing of this; it only explains, and decides nothing.

export type Cause = 'keysUnread' | 'noProvider' | 'onlyDeployments' | 'unknownType';

interface Situation {
  child: KubeObject;
  template: InfraTemplate | undefined;
  autoscalerReadsLegacyKeys: boolean;
  hasProvider: boolean;
  /** Only the controller for MachineDeployments writes capacity. */
  deploymentsOnly: boolean;
  /** The cloud's Cluster API provider fills the template's status, if it knows the type. */
  templateGetsCapacity: boolean;
  typeUnknown: boolean;
}

/** Undefined if the size is known, or is about to be. */
export function causeOf(situation: Situation): Cause | undefined {
  const { child, template, autoscalerReadsLegacyKeys, hasProvider, deploymentsOnly, typeUnknown } = situation;
  const known = (readsLegacy: boolean): boolean =>
    (['cpu', 'memory'] as const).every(
      (resource) =>
        annotationOf(child, CAPACITY_PREFIX + resource) ??
        template?.status?.capacity?.[resource] ??
        (readsLegacy && annotationOf(child, CAPACITY_KEYS[resource])),
    );
  if (known(autoscalerReadsLegacyKeys)) return undefined;
  if (situation.templateGetsCapacity) return typeUnknown ? 'unknownType' : undefined;
  if (known(true)) return 'keysUnread';
  if (!hasProvider) return 'noProvider';
  if (deploymentsOnly && child.kind === 'MachineSet') return 'onlyDeployments';
  return typeUnknown ? 'unknownType' : undefined;
}

export const CAUSES: Record<Cause, { badge: string; because: string; remedy: string }> = {
  keysUnread: {
    badge: 'size is under keys that this autoscaler ignores',
    because:
      'HyperShift writes its size under machine.openshift.io/vCPU and memoryMb, which this autoscaler does not read (OCPBUGS-99759)',
    remedy: `Annotate it with ${CAPACITY_PREFIX}cpu and memory, give its template a status.capacity, or use OpenShift 4.22.`,
  },
  noProvider: {
    badge: 'size unknown: no scale-from-zero provider',
    because: 'the operator has no scale-from-zero provider for its platform, so nothing writes its size',
    remedy:
      'Run hypershift install with --scale-from-zero-provider and --scale-from-zero-creds, or raise the minimum to 1.',
  },
  onlyDeployments: {
    badge: 'size unknown: only MachineDeployments are annotated',
    because: 'only MachineDeployments get capacity annotations, and an InPlace pool has a bare MachineSet',
    remedy: 'Use a Replace pool, raise the minimum to 1, or add the capacity annotations by hand.',
  },
  unknownType: {
    badge: 'size unknown: no such instance type',
    because: 'the cloud does not know its instance type, so nothing writes its size',
    remedy: 'Name an instance type that exists.',
  },
};

export const POOL_UNSEEN: Rule<{ pool: string; cause: Cause }> = {
  id: 'nodepool/unseen-when-empty',
  effect: 'waits',
  source: upstream(`${OPERATOR}/nodepool/nodepool_controller.go`, 'reconcileScaleFromZeroAnnotations'),
  evidence: 'read',
  say: ({ pool, cause }) => `The autoscaler cannot grow NodePool ${pool} from 0: ${CAUSES[cause].because}.`,
  release: ({ cause }) => CAUSES[cause].remedy,
};
