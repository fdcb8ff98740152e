import type { Fields } from './fields';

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

export type InstanceState = 'pending' | 'running' | 'stopped' | 'shutting-down' | 'terminated';

export type LaunchRefusal = 'invalid' | 'capacity' | 'quota';

/** The name of every starting cluster. The cloud knows all of this cluster's networks, and none of another's. */
export const CLUSTER_NAME = 'demo';

/** What a webhook finds in a `providerSpec`. */
export interface Findings {
  problems: string[];
  warnings: string[];
}

/** The changes to how the webhook and the providers read a `providerSpec`. Each is a switch of the Machine API. */
export type SpecChange =
  | 'namesUserData'
  | 'checksPartition'
  | 'checksReservation'
  | 'checksMarketType'
  | 'refusesReservedSpot'
  | 'checksCpuOptions'
  | 'checksThroughput'
  | 'warnsOfUnusedReferences'
  | 'readsMarketType'
  | 'launchesBareSpot'
  | 'takesHyperdisk'
  | 'takesGcpSpot'
  | 'imagesBootDiskOnly'
  | 'defaultsAzureMarketplace'
  | 'keepsConfidentialGallery';

/** Whether the release has a change. Ask only where the answer matters: the run then depends on that switch. */
export type HasChange = (change: SpecChange) => boolean;

/** OpenShift's Machine API on one cloud: its `providerSpec`, and how its actuator behaves. */
export interface MachineApiProvider {
  /** The `kind` of its `providerSpec`. */
  kind: string;
  /** What the webhook gives a `providerSpec` that names no type. */
  defaultType: string;
  /** The fields that users copy and edit, as OpenShift's installer writes them, but for the type. */
  providerFields(place: { cluster: string; role: string; region: string; zone: string }): Fields;
  /** The other fields that the mutating webhook fills in on a new object. */
  defaults?(spec: Fields, place: { cluster: string; region: string }, has: HasChange): Fields;
  /** The validating webhook. */
  validate?(spec: Fields, has: HasChange): Findings;
  /** Whether the webhook gives a user-data secret with an empty name the default one: always, or by a switch. */
  namesUserData?: 'always' | 'once-fixed';
  /** Why the provider fails a Machine that the webhook let through: something that it names does not exist. */
  launchProblem?(spec: Fields, machine: { name: string; cluster: string }): string | undefined;
  /** Whether the provider panics on the spec, when it asks for an instance. */
  panicsOn?(spec: Fields, has: HasChange): boolean;
  isSpot?(spec: Fields, has: HasChange): boolean;
  /** The instance that a `providerStatus` names, if the provider then never launches another. */
  launchedId?(providerStatus: Fields): string | undefined;
  /** The fields that put a machine in a zone, besides those at the two paths below. */
  zoneFields?(place: { cluster: string; zone: string }): Fields;
  /** Dotted paths in a `providerSpec`. */
  regionPath: string;
  zonePath: string;
  /** A `providerSpec` less the image that its instance first boots from. */
  withoutBootImage?(value: Fields): Fields;
  /** The zone of a `providerSpec` that names only a region, if it is not the cloud's first. */
  defaultZone?(region: string): string;
  /** What the installer puts after `CLUSTER-worker-` in the name of a zone's set. */
  setSuffix(place: Pick<Placement, 'region' | 'zone'>): string;
  /** The refusals that do not arrive as HTTP 4xx, and so are retried instead of failing the Machine. */
  retried: readonly LaunchRefusal[];
  /** Whether a Machine stays Provisioning until its instance runs. */
  awaitsRunning: boolean;
  stateNames: Record<InstanceState, string>;
  providerStatus(instance: { machine: string; providerId: string }, state: string): Fields;
  launchError(machine: string, message: string): string;
}

/** HyperShift on one cloud. A `block` is the cloud's own, under a NodePool's `spec.platform`. */
export interface HyperShiftProvider {
  /** The least that the platform's block needs in a HostedCluster. */
  hostedFields(region: string): Fields;
  /** The same in a NodePool, but for the type. */
  poolFields?: Fields;
  /** The field of both blocks whose tags can be changed on a running instance. */
  tagsField?: string;
  /** The conditions that only this cloud's pools have, each with its message. */
  poolConditions?(block: Fields): Record<string, string>;
  /** What the CRD has against the block's subnet. */
  subnetProblem?(block: Fields): string | undefined;
  isSpot?(block: Fields): boolean;
}

/** A cloud's zonal disks. */
export interface CloudStorage {
  /** Its CSI driver, and the provisioner's name from before CSI. */
  driver: string;
  inTreeName: string;
  /** The Node label in which the driver repeats the zone, and whether its volumes name that one or the standard one. */
  zoneLabel: string;
  pinsByZoneLabel: boolean;
  /** OpenShift's storage classes for these disks, the default first. Each waits for its first consumer. */
  classes: readonly string[];
}

/** All that differs between clouds. */
export interface PlatformDefinition {
  /** As HyperShift's `spec.platform.type` spells it, and as the page does. */
  title: string;
  region: string;
  zones: readonly [string, string, string];
  /** Absent where a zone's name does not tell its region. */
  regionOf?(zone: string): string;
  /** The type of an OpenShift cluster's first workers. */
  workerType: string;
  /** The type of the lone control-plane Node of a self-managed cluster. */
  smallType: string;
  /** A type above the workers', to which random runs roll out. */
  largeType: string;
  /** The field that names the instance type, in a Machine API `providerSpec` and in a NodePool's platform. */
  typeField: string;
  /** The size that a type's name stands for; undefined if the cloud has no such type. */
  instanceType(name: string): InstanceType | undefined;
  /** The part of a type's name that gives its size, and the sizes that Roll out goes through. */
  sizes: { pattern: RegExp; ladder: readonly string[] };
  /** How long before it takes a spot instance back the cloud says so; 30 s by default. */
  spotNoticeMs?: number;
  providerId(placement: Placement): string;
  nodeName(placement: Placement): string;
  /** The value of the Node's zone label. */
  zoneLabel(placement: Placement): string;
  refusal(reason: LaunchRefusal, type: string): string;
  /** How an import tells this cloud: by what only its objects and commands hold, or else by its names in prose. */
  clues: { certain: RegExp; words: RegExp };
  /** The Node labels that OpenShift's autoscaler operator has the autoscaler ignore when it balances groups. */
  balancingIgnoredLabels: readonly string[];
  storage?: CloudStorage;
  machineApi: MachineApiProvider;
  clusterApi: {
    /** What stands before `Machine` and `MachineTemplate` in its kinds. */
    kindPrefix: string;
    /** The stored one first. */
    versions: readonly [string, ...string[]];
    /** The field of the machine spec that names the instance type. */
    typeField: string;
    /** How its webhook refuses an edit of a template's machine spec. Absent if it takes one. */
    immutable?: string;
    /** The refusals that fail a machine for good. Any other is retried. */
    terminal?: readonly LaunchRefusal[];
    /** What a stopped instance makes of its machine; not ready by default. */
    whenStopped?: 'unnoticed' | { failure: string };
    /** What follows when the instance has vanished; a failure by default. */
    whenLost?: 'relaunch' | { failure(providerId: string): string };
  };
  hypershift: HyperShiftProvider;
}
