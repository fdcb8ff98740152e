import type { Condition } from '../../../api/conditions';
import type { Address, Taint } from '../../../api/kinds/node';
import type { JsonObject } from '../../../api/merge-patch';
import type { KubeObject, TemplateMeta } from '../../../api/object';
import type { LabelSelector } from '../../../api/selector';

export type RequestedAuthority = 'MachineAPI' | 'ClusterAPI';
export type Authority = RequestedAuthority | 'Migrating';

export interface LifecycleHook {
  name: string;
  owner: string;
}

export interface MapiMachineSpec {
  authoritativeAPI?: RequestedAuthority;
  /** For the Node. */
  metadata?: TemplateMeta;
  taints?: Taint[];
  lifecycleHooks?: { preDrain?: LifecycleHook[]; preTerminate?: LifecycleHook[] };
  providerID?: string;
  /** The server keeps `value` unchecked: read it with `readProviderSpec`. */
  providerSpec?: { value?: JsonObject };
}

interface CommonStatus {
  authoritativeAPI?: Authority;
  synchronizedGeneration?: number;
  conditions?: Condition[];
  errorReason?: string;
  errorMessage?: string;
}

export type MapiPhase = 'Provisioning' | 'Provisioned' | 'Running' | 'Failed' | 'Deleting';

export interface MapiMachineStatus extends CommonStatus {
  phase?: MapiPhase;
  lastUpdated?: string;
  nodeRef?: { kind?: string; name: string; uid?: string };
  addresses?: Address[];
  providerStatus?: JsonObject;
}

export interface MapiMachine extends KubeObject {
  spec: MapiMachineSpec;
  status?: MapiMachineStatus;
}

export interface MapiMachineSetStatus extends CommonStatus {
  replicas?: number;
  fullyLabeledReplicas?: number;
  readyReplicas?: number;
  availableReplicas?: number;
  observedGeneration?: number;
  labelSelector?: string;
}

export interface MapiMachineSet extends KubeObject {
  spec: {
    authoritativeAPI?: RequestedAuthority;
    replicas?: number;
    minReadySeconds?: number;
    deletePolicy?: string;
    selector?: LabelSelector;
    template?: { metadata?: TemplateMeta; spec?: MapiMachineSpec };
  };
  status?: MapiMachineSetStatus;
}

/** What has an authority of its own. */
export type MapiObject = MapiMachine | MapiMachineSet;
