import type { Catalog } from '../../../api/catalog';
import type { Machine, ObjectReference } from '../../cluster-api/api/types';
import type { Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import type { Taint } from '../../../api/kinds/node';
import { MAPI_GROUP } from '../../machine-api/api/names';
import type { MapiMachine } from '../../machine-api/api/types';
import { groupOf, type KubeObject, type TemplateMeta } from '../../../api/object';
import type { LabelSelector } from '../../../api/selector';
import type { View } from '../../../api/view';
import type { Switches } from '../../../versions/profile';
import type { GroupOptions, Options } from '../options';

/** A MachineSet of either API, or a MachineDeployment. The provider reads them all alike. */
export interface Scalable extends KubeObject {
  spec: {
    replicas?: number;
    clusterName?: string;
    selector?: LabelSelector;
    template?: { spec?: { metadata?: TemplateMeta; taints?: Taint[]; infrastructureRef?: ObjectReference } };
  };
}

export type AnyMachine = Machine | MapiMachine;

/** What the provider looks at: the server that has the Machines. */
export interface Provider {
  view: View;
  catalog: Catalog;
  options: Options;
  switches: Switches;
  /** It is served Cluster API's v1beta2, whose references name a group and no version. */
  readsV1beta2: boolean;
}

/** The openshift provider reads Machine API objects itself, and passes the others to a clusterapi provider inside it. */
export function isOpenshiftsOwn({ options }: Provider, object: KubeObject): boolean {
  return options.provider === 'openshift' && isOfMachineApi(object);
}

export function isOfMachineApi({ apiVersion }: KubeObject): boolean {
  return groupOf(apiVersion) === MAPI_GROUP;
}

/** A node group, as discovered. */
export interface Group {
  /** `Kind/namespace/name`, as logs and events spell it. */
  id: string;
  name: string;
  key: Key;
  kind: Kind<Scalable>;
  machineKind: Kind<AnyMachine>;
  object: Scalable;
  min: number;
  max: number;
  /** Its replicas. The scan's own writes keep this up to date. */
  target: number;
  /** Its resourceVersion when its replicas were last read from the server. */
  readVersion?: string;
  options: GroupOptions;
}
