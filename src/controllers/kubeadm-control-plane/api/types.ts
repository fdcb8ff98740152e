import type { Condition } from '../../../api/conditions';
import type { JsonObject } from '../../../api/merge-patch';
import type { KubeObject, TemplateMeta } from '../../../api/object';
import type { DeprecatedStatus, MachineSpec } from '../../cluster-api/api/types';

export type ControlPlaneMachineSpec = Pick<MachineSpec, 'infrastructureRef' | 'readinessGates' | 'deletion'>;

/** As it is stored: v1beta2, in every release. */
export interface KubeadmControlPlane extends KubeObject {
  spec: {
    replicas?: number;
    version?: string;
    /** Absent only in one that stands in for a control plane which a dump named, and did not hold. */
    machineTemplate?: { metadata?: TemplateMeta; spec: ControlPlaneMachineSpec };
    kubeadmConfigSpec?: JsonObject;
    rollout?: {
      after?: string;
      before?: { certificatesExpiryDays?: number };
      strategy?: { type?: string; rollingUpdate?: { maxSurge?: number | string } };
    };
    remediation?: { maxRetry?: number; retryPeriodSeconds?: number; minHealthyPeriodSeconds?: number };
    machineNaming?: { template?: string };
  };
  status?: {
    conditions?: Condition[];
    initialization?: { controlPlaneInitialized?: boolean };
    selector?: string;
    replicas?: number;
    readyReplicas?: number;
    availableReplicas?: number;
    upToDateReplicas?: number;
    /** The lowest of any Machine. */
    version?: string;
    observedGeneration?: number;
    lastRemediation?: { machine: string; time: string; retryCount: number };
    deprecated?: { v1beta1?: DeprecatedStatus };
  };
}
