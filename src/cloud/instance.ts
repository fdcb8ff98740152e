import type { Taint } from '../api/kinds/node';
import type { Origin, StringMap } from '../api/object';
import type { Platform } from '../platforms';
import type { InstanceState, InstanceType, LaunchRefusal } from '../platforms/platform';

export interface LaunchRequest {
  /** The name of the Machine that it is for. */
  machine: string;
  /** What `Cloud.tagged` finds it by, as providers find instances by tag. It is the Machine's name by default. */
  tag?: string;
  platform: Platform;
  type: string;
  /** For platforms that state a size instead of naming a type, such as vSphere. */
  size?: InstanceType;
  region?: string;
  zone?: string;
  /** The API server that its kubelet registers with. */
  nodeServer: string;
  /** `worker` by default. */
  role?: 'worker' | 'control-plane';
  /** The cloud may take it back. */
  spot?: boolean;
  kubeletVersion?: string;
  /** What the kubelet registers with, besides the usual labels. */
  nodeLabels?: StringMap;
  nodeTaints?: Taint[];
}

export interface Instance extends LaunchRequest {
  id: string;
  providerId: string;
  nodeName: string;
  address: string;
  size: InstanceType;
  region: string;
  zone: string;
  zoneLabel: string;
  state: InstanceState;
  /** When it leaves `pending` or `shutting-down`. */
  changesAtMs: number;
  /** The reconcile that launched it. */
  origin: Origin;
}

export class CloudError extends Error {
  constructor(
    readonly reason: LaunchRefusal,
    message: string,
  ) {
    super(message);
  }
}

/** Without a type or a machine, a fault hits everything. */
export type CloudFault =
  { stage: 'launch'; reason: LaunchRefusal; type?: string } | { stage: 'join'; type?: string; machine?: string };

export interface Timing {
  launchMs: number;
  bootMs: number;
  terminateMs: number;
}

export const DEFAULT_TIMING: Timing = { launchMs: 20_000, bootMs: 180_000, terminateMs: 30_000 };
