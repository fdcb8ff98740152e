import type { Condition } from '../../../api/conditions';
import type { JsonObject } from '../../../api/merge-patch';
import type { KubeObject, TemplateMeta } from '../../../api/object';
import type { LabelSelector } from '../../../api/selector';
import type { MapiMachineSpec } from '../../machine-api/api/types';

export interface MasterTemplate {
  /** A `platform`, and a list under that platform's name in lower case. */
  failureDomains?: JsonObject;
  metadata?: TemplateMeta;
  spec?: MapiMachineSpec;
}

export interface ControlPlaneSet extends KubeObject {
  spec: {
    state?: string;
    replicas?: number;
    machineNamePrefix?: string;
    selector?: LabelSelector;
    strategy?: { type?: string };
    template?: { machineType?: string; machines_v1beta1_machine_openshift_io?: MasterTemplate };
  };
  status?: {
    observedGeneration?: number;
    replicas?: number;
    readyReplicas?: number;
    updatedReplicas?: number;
    unavailableReplicas?: number;
    conditions?: Condition[];
  };
}

/** The etcd operator's configuration. */
export interface Etcd extends KubeObject {
  spec?: { managementState?: string; forceRedeploymentReason?: string; unsupportedConfigOverrides?: JsonObject };
  status?: { conditions?: Condition[] };
}
