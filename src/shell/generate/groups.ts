import type { Kind } from '../../api/kind';
import { CapiMachineSets, MachineDeployments } from '../../controllers/cluster-api/api/kinds';
import { NodePools } from '../../controllers/hypershift/api/kinds';
import { MapiMachineSets } from '../../controllers/machine-api/api/kinds';
import type { KubeObject } from '../../api/object';
import type { LabelSelector } from '../../api/selector';
import type { Arguments } from '../flags';
import type { Invocation } from '../invocation';
import { bareName } from '../sim/machines';

export type GroupObject = KubeObject & {
  spec: { replicas?: number; clusterName?: string; selector?: LabelSelector };
  status?: { replicas?: number; authoritativeAPI?: string };
};

/** A pool, a deployment or a set. */
export interface Group {
  kind: Kind;
  object: GroupObject;
}

/** The groups in the API of `--api`. Of those that share a name, the one that a user scales comes first. */
export function groupsOf(call: Invocation, args: Arguments): Group[] {
  const api = args.string('api');
  const view = call.world.api.view();
  const kinds: Kind<GroupObject>[] = [NodePools, MachineDeployments, MapiMachineSets, CapiMachineSets];
  return kinds
    .filter((kind) => !api || (kind === MapiMachineSets) === (api === 'machine'))
    .flatMap((kind) => view.list(kind, args.string('namespace')).map((object) => ({ kind, object })))
    .filter(({ object }) => api || object.status?.authoritativeAPI !== 'ClusterAPI');
}

/** The name of the group that a generated object is for. */
export function targetName(args: Arguments, ownName: string): string {
  return bareName(args.string('target') ?? ownName);
}
