import type { Condition } from '../../../api/conditions';
import type { Address, Taint } from '../../../api/kinds/node';
import type { KubeObject, StringMap, TemplateMeta } from '../../../api/object';
import type { IntOrPercent } from '../../../api/quantity';
import type { LabelSelector } from '../../../api/selector';

// Cluster API's objects as they are stored and as controllers see them: v1beta2, in every release.

export interface ObjectReference {
  apiGroup: string;
  kind: string;
  name: string;
  /** Ours. It is set only in the releases that tell a template's v1beta1 reference from one with a namespace. */
  omitsNamespace?: true;
}

export type DeleteOrder = 'Random' | 'Newest' | 'Oldest';

export interface MachineSpec {
  clusterName: string;
  bootstrap: { configRef?: ObjectReference; dataSecretName?: string };
  infrastructureRef: ObjectReference;
  version?: string;
  providerID?: string;
  failureDomain?: string;
  minReadySeconds?: number;
  /** Behind an alpha gate. */
  taints?: Taint[];
  readinessGates?: { conditionType: string; polarity?: 'Positive' | 'Negative' }[];
  deletion?: {
    nodeDrainTimeoutSeconds?: number;
    nodeVolumeDetachTimeoutSeconds?: number;
    nodeDeletionTimeoutSeconds?: number;
  };
}

/** What v1beta1 shows directly under `status`. */
export interface DeprecatedStatus {
  conditions?: Condition[];
  failureReason?: string;
  failureMessage?: string;
  updatedReplicas?: number;
  fullyLabeledReplicas?: number;
  readyReplicas?: number;
  availableReplicas?: number;
  unavailableReplicas?: number;
}

interface CommonStatus {
  conditions?: Condition[];
  observedGeneration?: number;
  deprecated?: { v1beta1?: DeprecatedStatus };
}

export interface MachineStatus extends CommonStatus {
  phase?: string;
  lastUpdated?: string;
  certificatesExpiryDate?: string;
  nodeRef?: { name: string };
  nodeInfo?: { kubeletVersion?: string; architecture?: string; operatingSystem?: string };
  addresses?: Address[];
  initialization?: { infrastructureProvisioned?: boolean; bootstrapDataSecretCreated?: boolean };
  deletion?: {
    nodeDrainStartTime?: string;
    waitForNodeVolumeDetachStartTime?: string;
    waitForPreDrainHookStartTime?: string;
    waitForPreTerminateHookStartTime?: string;
  };
}

export interface Machine extends KubeObject {
  spec: MachineSpec;
  status?: MachineStatus;
}

export interface MachineTemplate {
  metadata?: TemplateMeta;
  spec: MachineSpec;
}

export interface ReplicaStatus extends CommonStatus {
  selector?: string;
  replicas?: number;
  readyReplicas?: number;
  availableReplicas?: number;
  upToDateReplicas?: number;
}

export interface MachineSetSpec {
  clusterName: string;
  replicas?: number;
  selector?: LabelSelector;
  template: MachineTemplate;
  deletion?: { order?: DeleteOrder };
  machineNaming?: { template?: string };
}

export interface MachineSet extends KubeObject {
  spec: MachineSetSpec;
  status?: ReplicaStatus;
}

export interface MachineDeployment extends KubeObject {
  spec: MachineSetSpec & {
    paused?: boolean;
    rollout?: {
      after?: string;
      strategy?: {
        type?: 'RollingUpdate' | 'OnDelete';
        rollingUpdate?: { maxSurge?: IntOrPercent; maxUnavailable?: IntOrPercent };
      };
    };
    remediation?: { maxInFlight?: IntOrPercent };
    /** Only v1beta1 shows these two. */
    revisionHistoryLimit?: number;
    progressDeadlineSeconds?: number;
  };
  status?: ReplicaStatus & { phase?: string };
}

export interface Endpoint {
  host?: string;
  port?: number;
}

export interface FailureDomain {
  name: string;
  controlPlane?: boolean;
}

export interface WorkerCounts {
  desiredReplicas: number;
  replicas: number;
  upToDateReplicas: number;
  readyReplicas: number;
  availableReplicas: number;
}

export interface Cluster extends KubeObject {
  spec?: {
    paused?: boolean;
    controlPlaneEndpoint?: Endpoint;
    controlPlaneRef?: ObjectReference;
    infrastructureRef?: ObjectReference;
  };
  status?: CommonStatus & {
    phase?: string;
    initialization?: { infrastructureProvisioned?: boolean; controlPlaneInitialized?: boolean };
    failureDomains?: FailureDomain[];
    controlPlane?: Partial<WorkerCounts>;
    workers?: WorkerCounts;
  };
}

/** What a Cluster refers to: an AWSCluster, a KubeadmControlPlane or the like, under either contract. */
export interface ClusterPart extends KubeObject {
  spec?: {
    controlPlaneEndpoint?: Endpoint;
    version?: string;
    replicas?: number;
    /** Only a control plane that is made of Machines has one. */
    machineTemplate?: { spec?: Partial<MachineSpec> };
  };
  status?: ReplicaStatus & {
    version?: string;
    failureDomains?: unknown;
    ready?: boolean;
    initialized?: boolean;
    initialization?: { provisioned?: boolean; controlPlaneInitialized?: boolean };
  };
}

/** An AWSMachine, AzureMachine or the like. Providers name the size in different fields. */
export interface InfraMachine extends KubeObject {
  spec?: { providerID?: string; [field: string]: unknown };
  status?: {
    ready?: boolean;
    instanceState?: string;
    addresses?: Address[];
    failureReason?: string;
    failureMessage?: string;
    conditions?: Condition[];
  };
}

/** Of an infrastructure machine, a bootstrap config or a remediation request. */
export interface Template extends KubeObject {
  spec?: { template?: { metadata?: TemplateMeta; spec?: Record<string, unknown> } };
}

export interface InfraTemplate extends Template {
  status?: { capacity?: StringMap; nodeInfo?: { architecture?: string; operatingSystem?: string } };
}
