import type { Platform } from '../api/api';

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
  region: string;
  zones: readonly [string, string, string];
  /** The type of an OpenShift cluster's first workers. */
  workerType: string;
  /** The size that a type's name stands for; undefined if the cloud has no such type. */
  instanceType(name: string): InstanceType | undefined;
  providerId(placement: Placement): string;
  nodeName(placement: Placement): string;
  /** The value of the Node's zone label. */
  zoneLabel(placement: Placement): string;
  refusal(reason: LaunchRefusal, type: string): string;
}
