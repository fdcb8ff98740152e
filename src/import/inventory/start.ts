import { MapiMachines } from '../../controllers/machine-api/api/kinds';
import {
  MAPI_CLUSTER_LABEL,
  MAPI_INSTANCE_TYPE_LABEL,
  MAPI_MACHINE_FINALIZER,
  MAPI_NAMESPACE,
  MAPI_REGION_LABEL,
  MAPI_SET_LABEL,
  MAPI_ZONE_LABEL,
} from '../../controllers/machine-api/api/names';
import { ETCD_HOOK } from '../../controllers/openshift-control-plane/api/names';
import { mergePatch } from '../../api/merge-patch';
import { PLATFORMS } from '../../platforms';
import { CLUSTER_NAME } from '../../cluster/cluster-api-install';
import { machineSpec, roleLabels } from '../../cluster/openshift-install';
import { formatDuration, HOUR, MINUTE } from '../../engine/duration';
import { count } from '../../engine/order';
import { Random } from '../../engine/random';
import { clusterOfMaster, CONTROL_PLANE } from '../names';
import { asPasted, type Pasted } from '../objects';
import { ageOf } from '../shown/age';
import { withControlPlaneSet } from './control-plane';
import type { Inventory } from './inventory';
import type { History, OldMachine } from './history';
import { defaultType, groupManifests, placeOf } from './manifests';
import { isKubeadmPlane, typeOf, type Resource } from './resource';
import { isControlPlane } from './appearances';

// The groups and machines that a ticket's output shows to have been there before its steps.

/** A longer gap between two machines' ages changes nothing but the time that a run takes. */
const LONGEST_GAP_MS = 2 * HOUR;
const BOOTED_MS = 5 * MINUTE;

export function isRestored({ noun, fields }: Resource): boolean {
  return noun.api === 'machine' && fields.authoritativeAPI !== 'ClusterAPI';
}

function timestamp(startMs: number, ageMs: number): string {
  return `${new Date(startMs - ageMs).toISOString().slice(0, 19)}Z`;
}

/** A Node that no row links to a Machine goes with the Machine whose age has the same rank. */
function nodeNames(inventory: Inventory, machines: readonly OldMachine[]): Map<OldMachine, string> {
  const names = new Map(
    machines.flatMap((machine) => (machine.cells.NODE ? [[machine, machine.cells.NODE] as const] : [])),
  );
  const firstAt = inventory.appearances.find(({ noun, row }) => noun.kind === 'Node' && row)?.at;
  const nodes = inventory.appearances.filter(
    ({ noun, at, name }) => noun.kind === 'Node' && at === firstAt && ![...names.values()].includes(name),
  );
  for (const master of [true, false]) {
    const own = nodes
      .filter((node) => isControlPlane(node) === master)
      .sort((a, b) => (ageOf(b.row?.cells.AGE)?.ms ?? 0) - (ageOf(a.row?.cells.AGE)?.ms ?? 0));
    const unlinked = machines.filter(
      (machine) =>
        !names.has(machine) &&
        CONTROL_PLANE.test(machine.name ?? '') === master &&
        (machine.phase ?? 'Running') === 'Running',
    );
    const sameName = (machine: OldMachine): boolean => own.some(({ name }) => name === machine.name);
    const others = own.filter(({ name }) => !machines.some((machine) => machine.name === name));
    unlinked
      .filter((machine) => !sameName(machine))
      .sort((a, b) => b.ageMs - a.ageMs)
      .forEach((machine, at) => others[at] && names.set(machine, others[at].name));
  }
  return names;
}

function ownedBy({ apiVersion, kind, metadata: { name } }: Pasted): object[] {
  return [{ apiVersion, kind, name, controller: true, blockOwnerDeletion: true }];
}

function restoredMachine(
  machine: OldMachine & { name: string },
  node: string | undefined,
  set: Pasted | undefined,
  inventory: Inventory,
  startMs: number,
): Pasted {
  const { name, group, cells, fields, ageMs, phase = 'Running' } = machine;
  const { setting } = inventory;
  const role = CONTROL_PLANE.test(name) ? 'master' : 'worker';
  const type =
    cells.TYPE ??
    group?.fields.instanceType ??
    (group ? defaultType(group, setting) : PLATFORMS[setting.platform].workerType);
  const place = { zone: cells.ZONE ?? group?.fields.zone, region: cells.REGION ?? group?.fields.region };
  const shown =
    phase === 'Failed' && !cells.TYPE
      ? {}
      : { [MAPI_INSTANCE_TYPE_LABEL]: type, [MAPI_REGION_LABEL]: place.region, [MAPI_ZONE_LABEL]: place.zone };
  const metadata = {
    name,
    namespace: MAPI_NAMESPACE,
    creationTimestamp: timestamp(startMs, ageMs),
    deletionTimestamp: phase === 'Deleting' ? timestamp(startMs, 0) : undefined,
    finalizers: [MAPI_MACHINE_FINALIZER],
    labels: {
      ...roleLabels(role),
      [MAPI_CLUSTER_LABEL]: group?.cluster ?? clusterOfMaster(name) ?? inventory.groups[0]?.cluster ?? CLUSTER_NAME,
      [MAPI_SET_LABEL]: group?.name,
      ...shown,
    },
    annotations: Object.fromEntries(Object.entries(fields).filter(([key]) => key.includes('/'))),
    ownerReferences: set && ownedBy(set),
  };
  const spec = mergePatch(
    machineSpec(setting.platform, role, place.zone ?? PLATFORMS[setting.platform].zones[0], type),
    {
      providerSpec: { value: placeOf(place, setting) },
      lifecycleHooks: role === 'master' ? { preDrain: [ETCD_HOOK] } : undefined,
    },
  );
  const joined = phase === 'Running' || phase === 'Deleting';
  const status = { phase, nodeRef: joined ? { kind: 'Node', name: node ?? name } : undefined };
  return asPasted(MapiMachines, { metadata, spec, status });
}

/** Machine API sets and Machines are restored as the ticket shows them, under its names and with its ages. */
export function restoredObjects(inventory: Inventory, history: History, startMs: number): Pasted[] {
  const machines = history.oldMachines.filter(({ group }) => !group || isRestored(group));
  const sets = new Map(
    inventory.groups
      .filter((group) => group.origin === 'there' && isRestored(group))
      .map((group) => {
        const ages = [
          ...history
            .rowsOf(group)
            .slice(0, 1)
            .map((seen) => history.ageAtStart(seen) ?? 0),
          ...machines.filter((one) => one.group === group).map(({ ageMs }) => ageMs),
        ];
        const creationTimestamp = timestamp(startMs, ages.length > 0 ? Math.max(...ages) : HOUR);
        return [
          group,
          mergePatch(groupManifests(group, inventory.setting).manifests[0], {
            metadata: { creationTimestamp },
          }),
        ];
      }),
  );
  const nodes = nodeNames(inventory, machines);
  const random = new Random(1);
  const restored = machines.map((machine, at) => {
    const name = machine.name ?? `${machine.group?.name}-${random.nameSuffix(`unseen/${at}`)}`;
    return restoredMachine(
      { ...machine, name },
      nodes.get(machine),
      machine.group && sets.get(machine.group),
      inventory,
      startMs,
    );
  });
  return [...sets.values(), ...withControlPlaneSet(restored, inventory)];
}

/** An even count is one that is under way: two after a remediation, and else one more in a rollout. */
function wantedOf({ fields }: Resource): number {
  const shown = Number(fields.replicas ?? 1);
  return shown === 2 ? 3 : Math.max(1, shown - ((shown + 1) % 2));
}

/**
 * Other groups are built by their controllers: created, and scaled up as their machines' ages say.
 * `create` gives the command that creates one with that many replicas.
 */
export function buildScript(
  inventory: Inventory,
  history: History,
  create: (group: Resource, replicas: number) => string,
): string[] {
  const built = inventory.groups.filter((group) => group.origin === 'there' && !isRestored(group));
  const groups = built.filter((group) => !isKubeadmPlane(group));
  const planes = built.filter(isKubeadmPlane).flatMap((plane) => [create(plane, wantedOf(plane)), 'sim settle']);
  const agesOf = (group: Resource): number[] =>
    history.oldMachines
      .filter((machine) => machine.group === group && machine.phase !== 'Deleting')
      .map(({ ageMs, phase }) => (/^P/.test(phase ?? '') ? ageMs : Math.max(BOOTED_MS, ageMs)));
  const moments = [
    ...new Set(groups.flatMap((group) => (agesOf(group).length > 0 ? agesOf(group) : [BOOTED_MS]))),
  ].sort((a, b) => b - a);
  const made = new Set<Resource>();
  const workers = moments.flatMap((ageMs, at) => {
    const commands = groups.flatMap((group) => {
      const ages = agesOf(group);
      const replicas = count(ages, (own) => own >= ageMs);
      if (ages.length > 0 ? !ages.includes(ageMs) : made.has(group)) return [];
      if (made.has(group))
        return group.fields.max === undefined || group.noun.kind !== 'NodePool'
          ? [`oc scale ${typeOf(group.noun)} ${group.name} -n ${group.namespace} --replicas ${replicas}`]
          : [];
      made.add(group);
      return [create(group, replicas)];
    });
    return [...commands, `sleep ${formatDuration(Math.min(LONGEST_GAP_MS, ageMs - (moments[at + 1] ?? 0)))}`];
  });
  return [...planes, ...workers];
}
