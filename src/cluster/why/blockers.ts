import { conditionOf, isTrue } from '../../api/conditions';
import { keyOf, parseKey, type Key } from '../../api/key';
import { isA } from '../../api/kind';
import { Nodes, type Node } from '../../api/kinds/node';
import {
  byNodeName,
  isActive,
  isDaemonPod,
  isPodReady,
  isUnschedulable,
  PodDisruptionBudgets,
  Pods,
  resourcesOf,
  type Pod,
  type PodDisruptionBudget,
} from '../../api/kinds/workloads';
import { isDeleting, nameOf, type KubeObject } from '../../api/object';
import { matches } from '../../api/selector';
import { listed, plural } from '../../engine/rule';
import { Group } from '../../model/group';
import { Machine } from '../../model/machine';
import type { Model } from '../../model/model';
import { fits } from '../empty-node';

// What holds an object back though no controller says so, since nothing is asked to act on it.

export interface Blocker {
  /** Tells one sort of blocker from another. */
  id: string;
  subject: Key;
  who: string;
  text: string;
  release: string;
  /** The timestamp of its beginning. */
  since?: string;
  /** The objects whose own waits explain it. */
  because: Key[];
}

/** What stands in an object's way, and the other objects whose waits are its own. */
export interface Blocking {
  blockers: Blocker[];
  links: Key[];
}

const FREE: Blocking = { blockers: [], links: [] };
const MAX_FOLLOWED = 5;

export function isUp(machine: Machine): boolean {
  return !machine.deleting && isTrue(machine.node?.status?.conditions, 'Ready');
}

/** Whether an object has got where it was going, so that a wait about it holds nothing else back. */
export function isAtRest(model: Model, key: Key, object: KubeObject | undefined): boolean {
  const machine = model.get(key);
  if (machine instanceof Machine) return isUp(machine);
  if (isA(Pods, object)) return !isDeleting(object) && isPodReady(object);
  return isA(Nodes, object) && !object.spec?.unschedulable && isTrue(object.status?.conditions, 'Ready');
}

/** By a Node that the group has. One that has none gets the benefit of the doubt. */
function wouldHold(model: Model, group: Group): (pod: Pod) => boolean {
  const node = model.membersOf(group).find(isUp)?.node;
  if (!node) return () => !group.controlPlane;
  const { labels = {} } = node.metadata;
  const empty = { labels, taints: node.spec?.taints ?? [], room: resourcesOf(node.status?.allocatable) };
  return (pod) => fits(pod, empty, false);
}

export function waitingPods(model: Model, server: string): Pod[] {
  const pending = model.snapshot.view(server).lookup<Pod>(Pods, byNodeName, '');
  return pending.filter((pod) => isUnschedulable(pod) && !isDaemonPod(pod));
}

/** One of each owner's. */
function samplesOf(pods: Pod[], server: string): Key[] {
  const byOwner = new Map(pods.map((pod) => [pod.metadata.ownerReferences?.[0]?.uid ?? pod.metadata.uid, pod]));
  return [...byOwner.values()].slice(0, MAX_FOLLOWED).map((pod) => keyOf(Pods, pod, server));
}

function unschedulableSince(pod: Pod | undefined): string | undefined {
  return conditionOf(pod?.status?.conditions, 'PodScheduled')?.lastTransitionTime ?? pod?.metadata.creationTimestamp;
}

function sidesOf(model: Model, group: Group): Group[] {
  const mirror = model.mirrorOf(group);
  return [group, ...model.childrenOf(group), ...(mirror instanceof Group ? [mirror] : [])];
}

function isBounded(model: Model, group: Group): boolean {
  return sidesOf(model, group).some(({ bounds }) => bounds);
}

function isGrowing(model: Model, group: Group): boolean {
  return model.membersOf(group).filter(isUp).length < (group.desired ?? 0);
}

function ofGroup(model: Model, asked: Group): Blocking {
  const group = model.ancestorsOf(asked).at(-1) ?? asked;
  const { key, name, kind, nodeServer, desired = 0 } = group;
  const pods = waitingPods(model, nodeServer).filter(wouldHold(model, group));
  if (pods.length === 0 || group.deleting) return FREE;
  const links = samplesOf(pods, nodeServer);
  const bounded = isBounded(model, group);
  const autoscaled = bounded && model.autoscalers().some((one) => one.nodeServer === nodeServer);
  if (autoscaled) return { blockers: [], links };
  if (isGrowing(model, group)) return FREE;
  const left = `nothing adds a Node for the ${plural(pods.length, 'pod')} that ${pods.length === 1 ? 'waits' : 'wait'}`;
  const words = bounded
    ? { text: `${kind.kind} ${name} has bounds, but no autoscaler runs, so ${left}.`, release: 'Start an autoscaler.' }
    : {
        text: `${kind.kind} ${name} has a fixed size of ${desired}: autoscaling is off for it, so ${left}.`,
        release: `Scale ${name} up, or turn autoscaling on for it.`,
      };
  const since = unschedulableSince(pods[0]);
  return { blockers: [{ id: 'fixed-size', subject: key, who: kind.kind, ...words, since, because: [] }], links };
}

function ofPod(model: Model, pod: Pod, server: string): Blocking {
  if (!isUnschedulable(pod) || isDaemonPod(pod)) return FREE;
  const groups = model
    .groups()
    .filter((group) => group.nodeServer === server && !model.parentOf(group) && model.authorityOf(group) !== 'paused')
    .filter((group) => wouldHold(model, group)(pod));
  const hopeful = groups.filter((group) => isBounded(model, group) || isGrowing(model, group));
  const [first] = groups;
  if (hopeful.length > 0 || !first) return { blockers: [], links: hopeful.map(({ key }) => key) };
  const names = listed(
    groups.map(({ name }) => name),
    'groups',
  );
  const blocker: Blocker = {
    id: 'fixed-size',
    subject: first.key,
    who: first.kind.kind,
    text: `Nothing adds a Node for ${nameOf(pod)}: ${names}, whose Nodes would suit it, ${groups.length === 1 ? 'has' : 'have'} a fixed size.`,
    release: `Scale ${first.name} up, or turn autoscaling on for it.`,
    since: unschedulableSince(pod),
    because: [],
  };
  return { blockers: [blocker], links: [] };
}

function ofBudget(model: Model, budget: PodDisruptionBudget, server: string): Blocker {
  const { currentHealthy = 0, desiredHealthy = 0, expectedPods = 0, conditions } = budget.status ?? {};
  const pods = model.snapshot.view(server).select(Pods, budget.metadata.namespace, budget.spec?.selector ?? {});
  const name = `${budget.metadata.namespace}/${nameOf(budget)}`;
  const never = desiredHealthy >= expectedPods;
  return {
    id: 'budget',
    subject: keyOf(PodDisruptionBudgets, budget, server),
    who: budget.kind,
    text: never
      ? `Budget ${name} can never allow an eviction: it needs ${plural(desiredHealthy, 'healthy pod')}, and covers only ${expectedPods}.`
      : `Budget ${name} allows no eviction: it needs ${plural(desiredHealthy, 'healthy pod')}, and has ${currentHealthy} of ${expectedPods}.`,
    release: never
      ? 'Loosen the budget, or give its workload more replicas.'
      : 'Another of its pods must become ready.',
    since: conditionOf(conditions, 'DisruptionAllowed')?.lastTransitionTime,
    because: never
      ? []
      : samplesOf(
          pods.filter((pod) => isActive(pod) && !isPodReady(pod)),
          server,
        ),
  };
}

/** The spent budgets of the pods that are left on a Node that is being drained. */
function ofNode(model: Model, node: Node, server: string): Blocking {
  if (!node.spec?.unschedulable) return FREE;
  const view = model.snapshot.view(server);
  const left = view.lookup<Pod>(Pods, byNodeName, nameOf(node)).filter((pod) => isActive(pod) && !isDaemonPod(pod));
  const spent = view
    .list(PodDisruptionBudgets)
    .filter(
      ({ metadata: { namespace }, spec, status }) =>
        spec?.selector &&
        status?.expectedPods &&
        !status.disruptionsAllowed &&
        left.some(({ metadata }) => metadata.namespace === namespace && matches(spec.selector, metadata.labels)),
    );
  return { blockers: spent.map((budget) => ofBudget(model, budget, server)), links: [] };
}

/** `model` is of the moment asked about. A Node is taken to be drained only if something `waits` for it. */
export function blockingOf(model: Model, key: Key, object: KubeObject, waits: boolean): Blocking {
  const { server } = parseKey(key);
  if (isA(Pods, object)) return ofPod(model, object, server);
  if (isA(Nodes, object)) return waits ? ofNode(model, object, server) : FREE;
  const group = model.get(key);
  return group instanceof Group ? ofGroup(model, group) : FREE;
}
