import type { Extension } from '../api/api';
import type { Caller } from '../api/client';
import type { Installation } from '../api/installation';
import type { Key } from '../api/key';
import type { Kind } from '../api/kind';
import type { KubeObject } from '../api/object';
import type { Controller } from '../runtime/controller';
import type { EtcdCluster } from './etcd';
import type { Group } from './group';
import type { Machine } from './machine';
import type { Adapter, Objects } from './resource';
import type { Restorer } from './restorer';

/** Keeps groups and machines in two APIs at once, under one name. One of the two records which is authoritative. */
export interface Mirroring {
  /** Where an object's mirror is, or would be. */
  placeOfMirror(object: KubeObject, installation: Installation): { kind: Kind; namespace: string } | undefined;
  recordsAuthority(object: KubeObject): boolean;
  /** As the object that records it stands itself. */
  authorityOf(recorder: KubeObject): Authority | undefined;
  /** The patch to that object which asks for a change of authority, and the API that would then have it. */
  handOver(recorder: KubeObject): { patch: object; to: string };
}

/** Whether the controllers obey an object, or its mirror. */
export type Authority = 'authoritative' | 'paused' | 'migrating';

/** A running autoscaler, as it is configured. It says nothing of what that has found or decided. */
export interface Autoscaler {
  nodeServer: string;
  scanMs: number;
  /** Pods of a lower priority cause no scale-up. */
  priorityCutoff: number;
  /** Whether a group is among those that it is told to look at. */
  watches(group: Group): boolean;
  /** How long a machine of that group may take to bring a Node. */
  provisionDeadlineMs(group: Group): number;
}

/** All that the rest of the program knows of a family: the default export of `controllers/FAMILY/family.ts`. */
export interface Family extends Extension {
  name: string;
  /** Their order breaks ties when one write wakes several. */
  controllers: readonly Controller[];
  /** How its controllers' requests look to admission. */
  caller?: Caller;
  groups?: readonly Adapter<Group>[];
  machines?: readonly Adapter<Machine>[];
  restorers?: readonly Restorer[];
  /** The annotations with which its users mark a machine to go first. */
  deleteAnnotations?: readonly string[];
  /** The group of its own that manages an object, where no owner reference says so. */
  managerOf?(object: KubeObject): Key | undefined;
  /** The machine of its own that another object is a part of, such as an AWSMachine. */
  machineBehind?(key: Key): Key | undefined;
  mirroring?: Mirroring;
  autoscalers?(objects: Objects): Autoscaler[];
  etcdClusters?(objects: Objects): EtcdCluster[];
  /** How long any fault can make its controllers put off their work. A search waits that much longer for them. */
  backoffMs?: number;
}
