import type { Catalog } from '../../api/catalog';
import { conditionOf, type Condition } from '../../api/conditions';
import { controllerOf, isDeleting, labelOf, nameOf, type KubeObject } from '../../api/object';
import type { View } from '../../api/view';
import { asClusterPart, findReferred, isSimulated } from '../../controllers/cluster-api/api/contract';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../controllers/cluster-api/api/kinds';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL } from '../../controllers/cluster-api/api/names';
import { oldConditions } from '../../controllers/cluster-api/api/old-status';
import type {
  Cluster,
  Machine,
  MachineSpec,
  ObjectReference,
  ReplicaStatus,
} from '../../controllers/cluster-api/api/types';
import { addTo } from '../../engine/grouping';
import { compareText } from '../../engine/order';

// Cluster API v1.12.11, cmd/clusterctl/client/tree: Discovery and ObjectTree.Add.

export type Described = KubeObject & { spec?: object & { replicas?: number }; status?: ReplicaStatus };

/** A line of the tree: an object, several Machines that are alike, or a heading. */
export interface Branch {
  label: string;
  object?: Described;
  alike?: Machine[];
  children: Branch[];
  /** It comes before its siblings. */
  first?: boolean;
}

export interface TreeOptions {
  view: View;
  catalog: Catalog;
  v1beta2: boolean;
  grouping: boolean;
  echo: boolean;
  showMachineSets: boolean;
  showTemplates: boolean;
}

/** A provider's object has one list, whichever kind of condition it holds. */
export function conditionsOf(object: Described | undefined, v1beta2: boolean): readonly Condition[] {
  const old = object?.status?.deprecated ? oldConditions(object) : object?.status?.conditions;
  return (v1beta2 ? object?.status?.conditions : old) ?? [];
}

function likeness(object: Described, types: readonly string[], { v1beta2 }: TreeOptions): string {
  const found = types.map((type) => conditionOf(conditionsOf(object, v1beta2), type));
  return JSON.stringify(found.map((condition) => [condition?.status, condition?.reason, condition?.severity]));
}

function branchOf(object: Described, children: Branch[] = [], role?: string): Branch {
  const label = `${isDeleting(object) ? '!! DELETED !! ' : ''}${role ? `${role} - ` : ''}${object.kind}/${nameOf(object)}`;
  return { label, object, children };
}

/** Its parts show only where they say something that it does not. */
function machineBranch(machine: Machine, options: TreeOptions): Branch {
  const { infrastructureRef, bootstrap } = machine.spec;
  const parts = Object.entries({ MachineInfrastructure: infrastructureRef, BootstrapConfig: bootstrap.configRef });
  const shown = parts.flatMap(([role, reference]) => {
    const part: Described | undefined = findReferred(options, machine.metadata.namespace, reference)?.object;
    if (!part) return [];
    // No controller reports on a bootstrap config here, and a real one would be Ready.
    const ready = conditionOf(conditionsOf(part, options.v1beta2), 'Ready')?.status ?? 'True';
    const echoes = ready === 'True' || likeness(part, ['Ready'], options) === likeness(machine, ['Ready'], options);
    return echoes && !options.echo ? [] : [branchOf(part, [], role)];
  });
  return branchOf(machine, shown);
}

function machineBranches(machines: readonly Machine[], options: TreeOptions): Branch[] {
  const types = options.v1beta2 ? ['Available', 'Ready', 'UpToDate'] : ['Ready'];
  const groups = new Map<string, Machine[]>();
  for (const machine of machines)
    addTo(groups, options.grouping ? likeness(machine, types, options) : nameOf(machine), machine);
  return [...groups.values()].flatMap((alike): Branch[] =>
    alike.length > 1
      ? [
          {
            label: `${alike.length} Machines...`,
            alike: alike.sort((a, b) => compareText(nameOf(a), nameOf(b))),
            children: [],
          },
        ]
      : alike.map((machine) => machineBranch(machine, options)),
  );
}

function templateBranches(spec: Partial<MachineSpec> | undefined, { showTemplates }: TreeOptions): Branch[] {
  const named = (role: string, to: ObjectReference | undefined): Branch[] =>
    to ? [{ label: `${role} - ${to.kind}/${to.name}`, children: [] }] : [];
  const children = [
    ...named('BootstrapConfigTemplate', spec?.bootstrap?.configRef),
    ...named('MachineInfrastructureTemplate', spec?.infrastructureRef),
  ];
  return showTemplates && children.length > 0 ? [{ label: 'Templates', children, first: true }] : [];
}

function workerBranches(cluster: Cluster, workers: readonly Machine[], options: TreeOptions): Branch[] {
  const { view } = options;
  const others = new Set(workers);
  const machinesOf = (set: KubeObject): Machine[] =>
    workers.filter((machine) => controllerOf(machine)?.uid === set.metadata.uid && others.delete(machine));
  const deployments = view
    .select(MachineDeployments, cluster.metadata.namespace, { matchLabels: { [CLUSTER_NAME_LABEL]: nameOf(cluster) } })
    .map((deployment) => {
      const sets = view.ownedBy(CapiMachineSets, deployment);
      const beneath = options.showMachineSets
        ? sets.map((set) => branchOf(set, machineBranches(machinesOf(set), options)))
        : machineBranches(sets.flatMap(machinesOf), options);
      return branchOf(deployment, [...templateBranches(deployment.spec.template.spec, options), ...beneath]);
    });
  const loose = [...others].map((machine) => machineBranch(machine, options));
  return [...deployments, ...(loose.length > 0 ? [{ label: 'Other', children: loose }] : [])];
}

export function treeOf(cluster: Cluster, options: TreeOptions): Branch {
  const { namespace } = cluster.metadata;
  const [infrastructure, plane] = [cluster.spec?.infrastructureRef, cluster.spec?.controlPlaneRef].map((reference) =>
    asClusterPart(findReferred(options, namespace, reference)),
  );
  const machines = options.view.select(CapiMachines, namespace, {
    matchLabels: { [CLUSTER_NAME_LABEL]: nameOf(cluster) },
  });
  const ofPlane = machines.filter((machine) => plane && labelOf(machine, CONTROL_PLANE_LABEL) !== undefined);
  const workers = machines.filter((machine) => !ofPlane.includes(machine));
  const children: Branch[] = [];
  if (infrastructure) {
    // Nothing reports on it here, so it shows what the Cluster takes it to be.
    const taken = conditionOf(conditionsOf(cluster, options.v1beta2), 'InfrastructureReady');
    const silent = taken && !isSimulated(infrastructure) && !infrastructure.object.status?.conditions;
    const status = silent ? { conditions: [{ ...taken, type: 'Ready' }] } : infrastructure.object.status;
    children.push(branchOf({ ...infrastructure.object, status }, [], 'ClusterInfrastructure'));
  }
  if (plane) {
    const templates = templateBranches(plane.object.spec?.machineTemplate?.spec, options);
    children.push(branchOf(plane.object, [...templates, ...machineBranches(ofPlane, options)], 'ControlPlane'));
  }
  if (workers.length > 0) children.push({ label: 'Workers', children: workerBranches(cluster, workers, options) });
  return branchOf(cluster, children);
}
