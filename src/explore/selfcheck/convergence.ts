import { Nodes } from '../../api/kinds/node';
import { isDeleting, nameOf, type KubeObject, type ReconcileRecord } from '../../api/object';
import type { World } from '../../cluster/world';
import { MINUTE } from '../../engine/duration';
import { count } from '../../engine/order';
import { required } from '../../engine/required';
import type { Violation } from './invariants';

/** A failed reconcile is retried within 1,000 seconds. */
const LONGEST_RETRY_MS = 17 * MINUTE;

function violation(rule: string, object: KubeObject, detail: string): Violation {
  return { rule, object, message: `${object.kind} ${object.metadata.namespace ?? ''}/${nameOf(object)} ${detail}` };
}

function unevenGroups({ model }: World): Violation[] {
  return model.groups().flatMap((group) => {
    const [wanted, found] = [group.desired, model.sizeOf(group)];
    if (wanted === undefined || wanted === found || group.deleting) return [];
    return [violation('each group has its Machines', group.object, `wants ${wanted} and has ${found}`)];
  });
}

function unsoundMachines({ model, cloud }: World): Violation[] {
  const machines = model.machines();
  const owned = new Set(machines.map(({ providerId }) => providerId));
  return [
    ...machines.flatMap(({ object, phase, providerId, deleting }) => {
      const state = cloud.withProviderId(providerId)?.state;
      if (deleting || (phase === 'Running' && state === 'running')) return [];
      const detail = `is ${phase || 'without a phase'}, and its instance is ${state ?? 'absent'}`;
      return [violation('each Machine runs', object, detail)];
    }),
    ...cloud
      .instances()
      .filter(({ providerId, origin }) => !owned.has(providerId) && origin.actor !== 'installer')
      .map(({ machine, state }): Violation => ({
        rule: 'each instance has a Machine',
        message: `that of ${machine} is ${state}`,
        machine,
      })),
  ];
}

function unsoundControlPlanes({ model }: World): Violation[] {
  return model.etcdClusters().flatMap(({ members, group: key }) => {
    const group = model.groups().find((one) => one.key === key);
    if (!group) return [];
    const voters = count(members, ({ role, healthy, machine }) => role === 'voter' && healthy && machine);
    const [size, outdated] = [model.sizeOf(group), model.outdatedOf(group).length];
    const tally = `has ${size} Machines, and ${voters} healthy voters of ${members.length} members`;
    return [
      ...(voters === size && members.length === size
        ? []
        : [violation('each control-plane Machine votes', group.object, tally)]),
      ...(outdated === 0
        ? []
        : [violation("each control plane's rollout ends", group.object, `has ${outdated} out of date`)]),
    ];
  });
}

function unfinishedChanges({ api, model }: World): Violation[] {
  const everything = api.servers.flatMap((server) => api.catalog.all().flatMap((kind) => api.view(server).list(kind)));
  return [
    ...everything
      .filter(isDeleting)
      .map((object) =>
        violation('each deletion ends', object, `is held by ${object.metadata.finalizers?.join(', ') ?? 'nothing'}`),
      ),
    ...[...model.groups(), ...model.machines()]
      .filter(
        (one) => model.mirroringOf(one.object)?.recordsAuthority(one.object) && model.authorityOf(one) === 'migrating',
      )
      .map(({ object }) => violation('each migration ends', object, 'is Migrating')),
  ];
}

function strayNodes({ api, cloud, model }: World): Violation[] {
  const owned = new Set(model.machines().map(({ providerId }) => providerId));
  return api.servers
    .flatMap((server) => api.view(server).list(Nodes))
    .filter((node) => !owned.has(node.spec?.providerID) && !cloud.withProviderId(node.spec?.providerID))
    .map((node) => violation('each Node has an instance', node, 'has outlived its own'));
}

/** One violation for each object that a controller still fails on or writes for, so that each needs its own excuse. */
function unendingWork({ engine: { clock, trace } }: World): Violation[] {
  if (clock.settled) return [];
  const rule = 'the run settles';
  const isRecent = (atMs: number): boolean => clock.nowMs - atMs < LONGEST_RETRY_MS;
  const busy = [
    ...trace.reconciles.filter(({ error, lastStartMs }) => error && isRecent(lastStartMs)),
    ...trace.writes.flatMap(({ reconcile, atMs }) => (reconcile && isRecent(atMs) ? [reconcile] : [])),
  ];
  if (busy.length === 0) return [{ rule, message: 'a deadline is always ahead, though nothing is written' }];
  const laneOf = ({ controller, key }: ReconcileRecord): string => `${controller} ${key}`;
  return [...new Set(busy.map(laneOf))].map((lane): Violation => {
    const reconciles = busy.filter((reconcile) => laneOf(reconcile) === lane);
    const { controller, key, error } = required(reconciles.at(-1));
    const doing = error ? `failing on ${key}: ${error}` : `writing for ${key}`;
    return { rule, reconciles, message: `${controller} keeps ${doing}` };
  });
}

/** What is still amiss in a world whose faults ended long ago. */
export function divergences(world: World): Violation[] {
  return [unfinishedChanges, unevenGroups, unsoundMachines, unsoundControlPlanes, strayNodes, unendingWork].flatMap(
    (find) => find(world),
  );
}
