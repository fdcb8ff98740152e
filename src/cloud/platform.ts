import type { Platform } from '../api/api';
import type { JsonObject } from '../api/merge-patch';

export interface InstanceType {
  cpu: number;
  memoryMiB: number;
  gpu: number;
  arch: 'amd64' | 'arm64';
  /** Overrides the scenario's boot time. */
  bootMs?: number;
}

export interface Placement {
  machine: string;
  region: string;
  zone: string;
  /** 17 hex digits, stable for a seed. */
  id: string;
  address: string;
}

export type LaunchRefusal = 'invalid' | 'capacity' | 'quota';

/** What differs between clouds. */
export interface CloudPlatform {
  name: Platform;
  /** As HyperShift's `spec.platform.type` spells it, and as the page does. */
  title: string;
  region: string;
  zones: readonly [string, string, string];
  /** The type of an OpenShift cluster's first workers. */
  workerType: string;
  /** The type of the lone control-plane Node of a self-managed cluster. */
  smallType: string;
  /** The field that names the instance type, in a Machine API `providerSpec` and in a NodePool's platform. */
  typeField: string;
  /** The size that a type's name stands for; undefined if the cloud has no such type. */
  instanceType(name: string): InstanceType | undefined;
  providerId(placement: Placement): string;
  nodeName(placement: Placement): string;
  /** The value of the Node's zone label. */
  zoneLabel(placement: Placement): string;
  refusal(reason: LaunchRefusal, type: string): string;
  /** The fields of a `providerSpec` that users copy and edit, as OpenShift's installer writes them, but for the type. */
  providerFields(place: { cluster: string; role: string; region: string; zone: string }): JsonObject;
  /** What the installer puts after `CLUSTER-worker-` in the name of a zone's set. */
  setSuffix(place: Pick<Placement, 'region' | 'zone'>): string;
  /** The least that the platform's block needs, in a HostedCluster and, but for the type, in a NodePool. */
  hostedFields(region: string): JsonObject;
  poolFields?: JsonObject;
}
