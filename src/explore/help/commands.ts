import { MAIN_SERVER, parseKey, type Key } from '../../api/key';
import { PodDisruptionBudgets, requestsOf, resourcesOf } from '../../api/kinds/workloads';
import { isUp, waitingPods } from '../../cluster/why/blockers';
import { listed } from '../../engine/rule';
import { Group } from '../../model/group';
import { Machine } from '../../model/machine';
import type { Model } from '../../model/model';

/** Something that a user can type. */
export interface Command {
  title: string;
  run: string;
}

/** Daemon pods and poor packing take the rest. */
const USABLE_SHARE = 0.6;

/** Objects of one kind and namespace, as `oc` names them. */
function target(...keys: Key[]): string {
  const { server, kind, namespace } = parseKey(keys[0] ?? '');
  const place = [...(namespace ? ['-n', namespace] : []), ...(server === MAIN_SERVER ? [] : ['--context', server])];
  return [kind, ...keys.map((key) => parseKey(key).name), ...place].join(' ');
}

/** About how many more Nodes of a group the waiting pods would fill. */
function shortfallOf(model: Model, group: Group): number {
  const pods = waitingPods(model, group.nodeServer);
  const node = model.membersOf(group).find(isUp)?.node;
  if (!node) return pods.length;
  const room = resourcesOf(node.status?.allocatable);
  const shares = pods.map((pod) =>
    Math.max(
      1 / (room.pods ?? Infinity),
      ...Object.entries(requestsOf(pod)).map(([name, amount]) => amount / (room[name] ?? Infinity)),
    ),
  );
  return Math.min(pods.length, Math.ceil(shares.reduce((sum, share) => sum + share, 0) / USABLE_SHARE));
}

function forGroup(model: Model, group: Group): Command[] {
  const { key, name, desired = 0, scalable, controlPlane, object } = group;
  if (controlPlane || model.parentOf(group)) return [];
  const members = model.membersOf(group);
  const down = members.filter((machine) => !machine.deleting && !isUp(machine));
  const bounds = [group, ...model.childrenOf(group)].find((one) => one.bounds)?.bounds;
  const more = shortfallOf(model, group);
  const up = members.filter(isUp).length;
  const scale = (title: string, replicas: number): Command => ({
    title,
    run: `oc scale ${target(key)} --replicas ${replicas}`,
  });
  const bound = (title: string, min: number, max: number): Command => ({
    title,
    run: `sim new autoscaler ${name} -n ${object.metadata.namespace} --min ${min} --max ${max} | oc apply -f -`,
  });
  const [min, max] = [Number(bounds?.min ?? Math.max(1, desired)), Number(bounds?.max ?? desired)];
  const grown = Math.min(desired + more, bounds ? max : Infinity);
  const offers: [boolean, () => Command][] = [
    [
      down.length > 0,
      () => ({
        title: `Delete ${listed(
          down.map((machine) => machine.name),
          'machines',
        )}, to be made anew`,
        run: `oc delete ${target(...down.map((machine) => machine.key))} --wait=false`,
      }),
    ],
    [scalable && down.length > 0 && up < desired, () => scale(`Scale ${name} down to ${up}`, up)],
    [scalable && grown > desired, () => scale(`Scale ${name} up to ${grown}`, grown)],
    [more > 0 && !bounds, () => bound(`Turn autoscaling on for ${name}`, min, max + more)],
    [more > 0 && !!bounds && up >= max, () => bound(`Raise the maximum of ${name} to ${max + more}`, min, max + more)],
    [!!bounds && min > up && down.length > 0, () => bound(`Lower the minimum of ${name} to ${up}`, up, max)],
  ];
  return offers.flatMap(([fits, command]) => (fits ? command() : []));
}

/** The same deed for every object that it suits, in one command. */
function unblocking(resources: (Group | Machine)[]): Command[] {
  const alike = new Map<string, { deed: string; patch: string; keys: Key[] }>();
  for (const { key, kind, object, unblockings } of resources) {
    for (const { deed, patch } of unblockings) {
      const id = JSON.stringify([kind.id, object.metadata.namespace, patch]);
      alike.set(id, { deed, patch: JSON.stringify(patch), keys: [...(alike.get(id)?.keys ?? []), key] });
    }
  }
  return [...alike.values()].map(({ deed, patch, keys }) => ({
    title: `${deed} ${listed(
      keys.map((key) => parseKey(key).name),
      'machines',
    )}`,
    run: `oc patch ${target(...keys)} --type=merge -p '${patch.replaceAll("'", String.raw`'\''`)}'`,
  }));
}

/** What the objects that are held, and those that hold them, suggest. `model` is of the moment of the trouble. */
export function commandsFor(model: Model, subjects: Key[]): Command[] {
  const named = subjects.flatMap((key) => model.get(model.machineBehind(key) ?? key) ?? []);
  const related = named.flatMap((one) => [
    one,
    ...model.ancestorsOf(one),
    ...(one instanceof Group ? [...model.childrenOf(one), ...model.membersOf(one)] : []),
  ]);
  const resources = [...new Map(related.map((one) => [one.key, one])).values()].filter(
    (one) => !model.mirrorOf(one) || model.authorityOf(one) !== 'paused',
  );
  const budgets = subjects.filter((key) => parseKey(key).kind === PodDisruptionBudgets.id);
  const woken = [
    ...new Set([...named.slice(0, 1), ...resources.filter((one) => !(one instanceof Machine))].map(({ key }) => key)),
  ];
  return [
    ...budgets.map((key) => ({ title: `Delete the budget ${parseKey(key).name}`, run: `oc delete ${target(key)}` })),
    ...unblocking(resources),
    ...resources.flatMap((one) => (one instanceof Group ? forGroup(model, one) : [])),
    ...woken.slice(0, 3).map((key) => ({
      title: `Write any annotation on ${model.get(key)?.kind.kind} ${parseKey(key).name}, so that it is reconciled`,
      run: `oc annotate ${target(key)} --overwrite touched=1`,
    })),
  ];
}
