import type { Node } from '../../../api/kinds/node';
import type * as simulated from '../../../api/kinds/workloads';
import type { Quantity } from '../../../api/quantity';

// The fields of a pod and of a Node that only a description reads.

export type NodeSpec = NonNullable<Node['spec']> & { podCIDR?: string; podCIDRs?: string[] };

export interface Reference {
  name?: string;
  key?: string;
  optional?: boolean;
}

export interface Secured {
  securityContext?: { seccompProfile?: { type?: string; localhostProfile?: string } };
}

export interface FieldSource {
  fieldRef?: { apiVersion?: string; fieldPath: string };
  resourceFieldRef?: { resource: string; divisor?: Quantity };
}

export interface Probe {
  initialDelaySeconds?: number;
  timeoutSeconds?: number;
  periodSeconds?: number;
  successThreshold?: number;
  failureThreshold?: number;
  exec?: { command?: string[] };
  httpGet?: { scheme?: string; host?: string; port?: number | string; path?: string };
  tcpSocket?: { host?: string; port?: number | string };
  grpc?: { port?: number; service?: string };
}

export interface Variable {
  name: string;
  value?: string;
  valueFrom?: FieldSource & { secretKeyRef?: Reference; configMapKeyRef?: Reference };
}

export interface Container extends simulated.Container, Secured {
  ports?: { name?: string; containerPort?: number; hostPort?: number; protocol?: string }[];
  livenessProbe?: Probe;
  readinessProbe?: Probe;
  startupProbe?: Probe;
  env?: Variable[];
  envFrom?: { prefix?: string; configMapRef?: Reference; secretRef?: Reference }[];
  volumeMounts?: { name: string; mountPath: string; readOnly?: boolean; subPath?: string }[];
  volumeDevices?: { name: string; devicePath: string }[];
}

export interface ContainerState {
  waiting?: { reason?: string };
  running?: { startedAt?: string };
  terminated?: {
    reason?: string;
    message?: string;
    exitCode?: number;
    signal?: number;
    startedAt?: string;
    finishedAt?: string;
  };
}

export interface ContainerStatus extends simulated.ContainerStatus {
  name?: string;
  containerID?: string;
  imageID?: string;
  state?: ContainerState;
  lastState?: ContainerState;
}

export interface Volume {
  name: string;
  emptyDir?: { medium?: string; sizeLimit?: Quantity };
  hostPath?: { path?: string; type?: string };
  secret?: Reference & { secretName?: string };
  configMap?: Reference;
  persistentVolumeClaim?: { claimName: string; readOnly?: boolean };
  nfs?: { server?: string; path?: string; readOnly?: boolean };
  downwardAPI?: { items?: (FieldSource & { path: string })[] };
  projected?: {
    sources?: {
      secret?: Reference;
      configMap?: Reference;
      downwardAPI?: object;
      serviceAccountToken?: { expirationSeconds?: number };
    }[];
  };
}

export interface PodSpec extends simulated.PodSpec, Secured {
  containers: Container[];
  initContainers?: Container[];
  ephemeralContainers?: Container[];
  volumes?: Volume[];
  resources?: Container['resources'];
  runtimeClassName?: string;
  serviceAccountName?: string;
  serviceAccount?: string;
  readinessGates?: { conditionType: string }[];
}

export interface Pod extends simulated.Pod {
  spec: PodSpec;
  status?: Omit<NonNullable<simulated.Pod['status']>, 'containerStatuses' | 'initContainerStatuses'> & {
    hostIP?: string;
    podIP?: string;
    podIPs?: { ip: string }[];
    qosClass?: string;
    nominatedNodeName?: string;
    containerStatuses?: ContainerStatus[];
    initContainerStatuses?: ContainerStatus[];
    ephemeralContainerStatuses?: ContainerStatus[];
  };
}
