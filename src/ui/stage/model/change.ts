import { keyFor, parseKey, type Key } from '../../../api/key';
import { CapiMachines } from '../../../api/kinds/cluster-api';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting, type Write } from '../../../api/object';
import { GROUP_IDS, MACHINE_IDS, type AnyMachine, type Scalable } from './objects';
import type { Change } from './types';

/** How far back to look past writes that the stage does not show, such as Events. */
const LOOK_BACK = 20;

function verbOf({ verb, previous, object, kind }: Write): string {
  if (verb === 'delete') return 'removed';
  if (!previous) return kind === Nodes.id ? 'Node joined' : 'created';
  if (isDeleting(object) && !isDeleting(previous)) return 'deleted';
  if (kind === Nodes.id) {
    const [before, after] = [previous, object] as [Node, Node];
    if (readiness(before) !== readiness(after)) return readiness(after) === 'True' ? 'Node Ready' : 'Node not ready';
    return !before.spec?.unschedulable && after.spec?.unschedulable ? 'cordoned' : 'Node changed';
  }
  const [from, to] = [previous, object].map((version) => (version as Scalable).spec?.replicas);
  if (from !== to && to !== undefined) return `scaled ${from ?? 0} → ${to}`;
  const [wasIn, isIn] = [previous, object].map((version) => (version as AnyMachine).status?.phase);
  if (MACHINE_IDS.includes(kind) && isIn && wasIn !== isIn) return `now ${isIn}`;
  const [heldBefore = 0, held = 0] = [previous, object].map(({ metadata }) => metadata.finalizers?.length);
  if (held !== heldBefore) return held < heldBefore ? 'finalizer removed' : 'finalizer added';
  if (previous.spec !== object.spec && previous.metadata.generation !== object.metadata.generation) return 'changed';
  return previous.status === object.status ? 'changed' : 'status written';
}

/** The key of the tile or box that stands for an object. `machineOfNode` knows the Nodes' keys. */
export function shownAs(key: Key, machineOfNode: ReadonlyMap<Key, Key>): Key | undefined {
  const { kind, namespace, name } = parseKey(key);
  if (MACHINE_IDS.includes(kind) || GROUP_IDS.includes(kind)) return key;
  if (/machines\.infrastructure\./.test(kind)) return keyFor(CapiMachines, namespace, name);
  return machineOfNode.get(key);
}

function changeBy(write: Write, machineOfNode: ReadonlyMap<Key, Key>): Change | undefined {
  const who = write.actor === 'user' ? 'you' : write.actor;
  if (write.kind === Pods.id) {
    const nodeName = (write.object as Pod).spec?.nodeName;
    const effect = machineOfNode.get(keyFor(Nodes, undefined, nodeName ?? '', write.server));
    const placed = !(write.previous as Pod | undefined)?.spec?.nodeName;
    const what =
      isDeleting(write.object) || write.verb === 'delete' ? 'pod leaves' : placed ? 'pod placed' : 'pod changed';
    return effect === undefined ? undefined : { effect, label: `${what} · ${who}` };
  }
  const effect =
    write.key === shownAs(write.key, machineOfNode) || write.kind === Nodes.id
      ? shownAs(write.key, machineOfNode)
      : undefined;
  if (!effect) return undefined;
  const cause = [write.pass?.key, write.pass?.cause?.key]
    .map((key) => key && shownAs(key, machineOfNode))
    .find((key): boolean => Boolean(key) && key !== effect);
  return { effect, cause, label: `${verbOf(write)} · ${who}` };
}

/** The last write that the stage can show. The starting cluster's own writes are no change. */
export function lastChange(
  writes: readonly Write[],
  writeCount: number,
  machineOfNode: ReadonlyMap<Key, Key>,
): Change | undefined {
  for (const write of writes.slice(Math.max(0, writeCount - LOOK_BACK), writeCount).reverse()) {
    const change = write.atMs < 0 ? undefined : changeBy(write, machineOfNode);
    if (change) return change;
  }
  return undefined;
}
