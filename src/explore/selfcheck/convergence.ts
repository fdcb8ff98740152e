import type { Kind } from '../../api/kind';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../api/kinds/cluster-api';
import { NodePools } from '../../api/kinds/hypershift';
import { MapiMachines, MapiMachineSets } from '../../api/kinds/machine-api';
import { Nodes } from '../../api/kinds/node';
import { isDeleting, nameOf, type KubeObject, type PassRecord } from '../../api/object';
import type { World } from '../../cluster/world';
import { MINUTE } from '../../engine/duration';
import { providerIdOf, type Violation } from './invariants';

type Group = KubeObject & { spec?: { replicas?: number } };
type Machine = KubeObject & { status?: { phase?: string } };

/** A failed pass is retried within 1,000 seconds. */
const LONGEST_RETRY_MS = 17 * MINUTE;

function violation(rule: string, object: KubeObject, detail: string): Violation {
  return { rule, object, message: `${object.kind} ${object.metadata.namespace ?? ''}/${nameOf(object)} ${detail}` };
}

function unevenGroups({ api }: World): Violation[] {
  const view = api.view();
  const machinesOfDeployment = (group: Group): KubeObject[] =>
    view.ownedBy(CapiMachineSets, group).flatMap((set) => view.ownedBy(CapiMachines, set));
  const machinesOfPool = (pool: Group): KubeObject[] =>
    view.list(CapiMachines).filter((machine): boolean => nameOf(machine).startsWith(`${nameOf(pool)}-`));
  const sorts: [Kind, (group: Group) => KubeObject[]][] = [
    [MapiMachineSets, (set) => view.ownedBy(MapiMachines, set)],
    [CapiMachineSets, (set) => view.ownedBy(CapiMachines, set)],
    [MachineDeployments, machinesOfDeployment],
    [NodePools, machinesOfPool],
  ];
  return sorts.flatMap(([kind, machinesOf]) =>
    view.list(kind).flatMap((group: Group): Violation[] => {
      const [wanted, found] = [group.spec?.replicas, machinesOf(group).length];
      if (wanted === undefined || wanted === found || isDeleting(group)) return [];
      return [violation('each group has its Machines', group, `wants ${wanted} and has ${found}`)];
    }),
  );
}

function unsoundMachines({ api, cloud }: World): Violation[] {
  const machines: Machine[] = [...api.view().list(MapiMachines), ...api.view().list(CapiMachines)];
  const owned = new Set(machines.map(providerIdOf));
  return [
    ...machines.flatMap((machine): Violation[] => {
      const [phase, state] = [machine.status?.phase, cloud.withProviderId(providerIdOf(machine))?.state];
      if (isDeleting(machine) || (phase === 'Running' && state === 'running')) return [];
      return [
        violation(
          'each Machine runs',
          machine,
          `is ${phase ?? 'without a phase'}, and its instance is ${state ?? 'absent'}`,
        ),
      ];
    }),
    ...cloud
      .instances()
      .filter(({ providerId, role }): boolean => !owned.has(providerId) && role !== 'control-plane')
      .map(({ machine, state }): Violation => ({
        rule: 'each instance has a Machine',
        message: `that of ${machine} is ${state}`,
        machine,
      })),
  ];
}

function unfinishedChanges({ api }: World): Violation[] {
  const everything = api.servers.flatMap((server) => api.catalog.all().flatMap((kind) => api.view(server).list(kind)));
  const twins = api.installation.migration
    ? [...api.view().list(MapiMachineSets), ...api.view().list(MapiMachines)]
    : [];
  return [
    ...everything
      .filter(isDeleting)
      .map((object) =>
        violation('each deletion ends', object, `is held by ${object.metadata.finalizers?.join(', ') ?? 'nothing'}`),
      ),
    ...twins
      .filter(({ status }): boolean => status?.authoritativeAPI === 'Migrating')
      .map((object) => violation('each migration ends', object, 'is Migrating')),
  ];
}

function strayNodes({ api, cloud }: World): Violation[] {
  const owned = new Set([...api.view().list(MapiMachines), ...api.view().list(CapiMachines)].map(providerIdOf));
  return api.servers
    .flatMap((server) => api.view(server).list(Nodes))
    .filter((node): boolean => !owned.has(providerIdOf(node)) && !cloud.withProviderId(providerIdOf(node)))
    .map((node) => violation('each Node has an instance', node, 'has outlived its own'));
}

/** One violation for each object that a controller still fails on or writes for, so that each needs its own excuse. */
function unendingWork({ engine: { clock, trace } }: World): Violation[] {
  if (clock.settled) return [];
  const rule = 'the run settles';
  const isRecent = (atMs: number): boolean => clock.nowMs - atMs < LONGEST_RETRY_MS;
  const busy = [
    ...trace.passes.filter(({ error, lastStartMs }): unknown => error && isRecent(lastStartMs)),
    ...trace.writes.flatMap(({ pass, atMs }) => (pass && isRecent(atMs) ? [pass] : [])),
  ];
  if (busy.length === 0) return [{ rule, message: 'a deadline is always ahead, though nothing is written' }];
  const laneOf = ({ controller, key }: PassRecord): string => `${controller} ${key}`;
  return [...new Set(busy.map(laneOf))].map((lane): Violation => {
    const passes = busy.filter((pass): boolean => laneOf(pass) === lane);
    const { controller, key, error } = passes.at(-1) as PassRecord;
    const doing = error ? `failing on ${key}: ${error}` : `writing for ${key}`;
    return { rule, passes, message: `${controller} keeps ${doing}` };
  });
}

/** What is still amiss in a world whose faults ended long ago. */
export function divergences(world: World): Violation[] {
  return [unfinishedChanges, unevenGroups, unsoundMachines, strayNodes, unendingWork].flatMap((find) => find(world));
}
