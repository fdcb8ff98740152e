import type { Platform } from '../../../platforms';
import type { Condition } from '../../../api/conditions';
import type { KubeObject, StringMap } from '../../../api/object';
import type { IntOrPercent } from '../../../api/quantity';

interface PoolTaint {
  key: string;
  value?: string;
  effect: string;
}

/** Each platform's block names the instance type in its own field. */
export interface PoolPlatform extends Partial<Record<Platform, Record<string, unknown>>> {
  type: string;
  agent?: object;
  kubevirt?: object;
}

interface PoolManagement {
  upgradeType: 'Replace' | 'InPlace';
  autoRepair?: boolean;
  inPlace?: { maxUnavailable?: IntOrPercent };
  replace?: {
    strategy?: 'RollingUpdate' | 'OnDelete';
    rollingUpdate?: { maxSurge?: IntOrPercent; maxUnavailable?: IntOrPercent };
  };
}

export interface NodePool extends KubeObject {
  spec: {
    clusterName: string;
    release: { image: string };
    platform: PoolPlatform;
    management: PoolManagement;
    arch?: string;
    replicas?: number;
    autoScaling?: { min: number; max: number };
    config?: { name?: string }[];
    tuningConfig?: { name?: string }[];
    nodeLabels?: StringMap;
    taints?: PoolTaint[];
    nodeDrainTimeout?: string;
    nodeVolumeDetachTimeout?: string;
    pausedUntil?: string;
    osImageStream?: { name?: string };
  };
  status?: {
    replicas?: number;
    version?: string;
    conditions?: Condition[];
    nodesInfo?: { nodeVersions?: NodeVersion[] };
  };
}

export interface NodeVersion {
  ocpVersion: string;
  kubeletVersion: string;
  readyNodeCount: number;
  unreadyNodeCount: number;
}

/** An entry of a control plane's history. The newest comes first. */
export interface Update {
  state: string;
  version: string;
  image: string;
  startedTime?: string;
  completionTime?: string;
  verified?: boolean;
}

export interface HostedAutoscaling {
  scaling?: 'ScaleUpOnly' | 'ScaleUpAndScaleDown';
  scaleDown?: {
    delayAfterAddSeconds?: number;
    delayAfterDeleteSeconds?: number;
    delayAfterFailureSeconds?: number;
    unneededDurationSeconds?: number;
    utilizationThresholdPercent?: number;
  };
  balancingIgnoredLabels?: string[];
  maxNodesTotal?: number;
  maxPodGracePeriod?: number;
  maxNodeProvisionTime?: string;
  maxFreeDifferenceRatioPercent?: number;
  podPriorityThreshold?: number;
  expanders?: string[];
}

export interface HostedCluster extends KubeObject {
  spec: {
    release: { image: string };
    platform: {
      type: string;
      aws?: { region?: string; endpointAccess?: string; cloudProviderConfig?: { subnet?: { id?: string } } };
      azure?: {
        location?: string;
        topology?: string;
        subnetID?: string;
        containerRegistry?: { credentials?: { managedIdentity?: { resourceID?: string } } };
      };
      gcp?: { region?: string };
    };
    infraID?: string;
    autoscaling?: HostedAutoscaling;
    pullSecret?: { name?: string };
    additionalTrustBundle?: { name?: string };
    configuration?: {
      proxy?: { httpsProxy?: string; trustedCA?: { name?: string } };
      image?: object;
      apiServer?: { tlsSecurityProfile?: object };
    };
    capabilities?: { disabled?: string[] };
    sshKey?: { name?: string };
    imageContentSources?: object[];
    pausedUntil?: string;
  };
  status?: {
    conditions?: Condition[];
    kubeconfig?: { name: string };
    payloadArch?: string;
    version?: { desired?: { version?: string; image: string }; history?: Update[] };
  };
}
