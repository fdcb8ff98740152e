import type { Api } from '../api/api';
import type { Client } from '../api/client';
import type { Kind } from '../api/kind';
import type { KubeObject, Manifest } from '../api/object';
import type { Engine } from '../api/store';
import type { Cloud } from '../cloud/cloud';

/** The world that objects are restored into. */
export interface Destination {
  engine: Engine;
  api: Api;
  cloud: Cloud;
}

/** Stores one more object as it stands. */
export type Put = <T extends KubeObject>(kind: Kind<T>, object: Manifest<T>, server?: string) => T;

/** Supplies what restored objects of one kind imply, such as a Machine's instance and Node. */
export interface Restorer<T extends KubeObject = KubeObject> {
  kind: Kind<T>;
  /** Runs once all of the file's objects are stored, and before any controller has seen one. */
  supply(object: T, world: Destination, client: Client, put: Put): void;
}
