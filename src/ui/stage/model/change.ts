import { keyFor, parseKey, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting, type Write } from '../../../api/object';
import type { Model } from '../../../model/model';
import type { Frame } from './frame';
import { isDaemonRoutine } from './folded';
import type { Change, StageModel } from './types';

/** How far back to look past bookkeeping, and past writes that the stage does not show, such as Events. */
const LOOK_BACK = 40;
const LOOK_BACK_MS = 1000;

function verbOf(model: Model, { verb, previous, object, kind, key }: Write): string {
  if (model.machineBehind(key)) {
    const [was, is] = [previous, object].map(
      (version) => (version?.status as { instanceState?: string } | undefined)?.instanceState,
    );
    return is && is !== was ? `instance ${is}` : 'infrastructure changed';
  }
  if (verb === 'delete') return kind === Nodes.id ? 'Node removed' : 'gone';
  if (!previous) return kind === Nodes.id ? 'Node joined' : 'created';
  if (isDeleting(object) && !isDeleting(previous)) return 'deleted';
  if (kind === Nodes.id) {
    const [before, after] = [previous, object] as [Node, Node];
    if (readiness(before) !== readiness(after)) return readiness(after) === 'True' ? 'Node Ready' : 'Node not ready';
    return !before.spec?.unschedulable && after.spec?.unschedulable ? 'cordoned' : 'Node changed';
  }
  const [from, to] = [previous, object].map((version) => model.group(kind, version)?.desired);
  if (from !== to && to !== undefined) return `scaled ${from ?? 0} → ${to}`;
  const [wasIn, isIn] = [previous, object].map((version) => model.machine(kind, version)?.phase);
  if (isIn && wasIn !== isIn) return `now ${isIn}`;
  const [heldBefore = 0, held = 0] = [previous, object].map(({ metadata }) => metadata.finalizers?.length);
  if (held !== heldBefore) return held < heldBefore ? 'finalizer removed' : 'finalizer added';
  if (previous.metadata.generation !== object.metadata.generation) return 'spec changed';
  return previous.status === object.status ? 'metadata changed' : 'status written';
}

/** The key of the tile or box that stands for an object. `machineOfNode` knows the Nodes' keys. */
function shownAs(model: Model, key: Key, machineOfNode: ReadonlyMap<Key, Key>): Key | undefined {
  const { kind } = parseKey(key);
  if (model.isMachineKind(kind) || model.isGroupKind(kind)) return key;
  return model.machineBehind(key) ?? machineOfNode.get(key);
}

function podChange(write: Write, machineOfNode: ReadonlyMap<Key, Key>): { effect?: Key; verb: string } {
  const [pod, previous] = [write.object, write.previous] as [Pod, Pod | undefined];
  const effect = machineOfNode.get(keyFor(Nodes, undefined, pod.spec?.nodeName ?? '', write.server));
  if (previous && isDeleting(pod) && !isDeleting(previous)) return { effect, verb: 'pod told to stop' };
  if (write.verb === 'delete') return { effect, verb: 'pod gone' };
  return { effect, verb: previous?.spec?.nodeName ? 'pod changed' : 'pod placed' };
}

function changeBy(
  model: Model,
  write: Write,
  machineOfNode: ReadonlyMap<Key, Key>,
): { change: Change; notable: boolean } | undefined {
  const { effect, verb } =
    write.kind === Pods.id
      ? podChange(write, machineOfNode)
      : { effect: shownAs(model, write.key, machineOfNode), verb: verbOf(model, write) };
  if (!effect || write.atMs < 0 || isDaemonRoutine(write)) return undefined;
  const cause = [write.reconcile?.key, write.reconcile?.cause?.key]
    .map((key) => key && shownAs(model, key, machineOfNode))
    .find((key) => Boolean(key) && key !== effect);
  const byUser = write.actor === 'user';
  const notable =
    byUser ||
    (write.note?.rule.effect === 'acts' && !model.machineBehind(write.key)) ||
    !/changed|status|finalizer added/.test(verb);
  // The narration names who acted. A deletion may pass through several hands, so it says so here too.
  const label = verb === 'deleted' ? `deleted by ${byUser ? 'you' : write.actor}` : verb;
  return { change: { effect, cause, label, atMs: write.atMs }, notable };
}

/** The starting cluster's own writes are no change. */
export function lastChanges(
  { model, writeCount }: Frame,
  machineOfNode: ReadonlyMap<Key, Key>,
): Pick<StageModel, 'change' | 'bookkeeping'> {
  const recent = model.api.engine.trace.writes.slice(Math.max(0, writeCount - LOOK_BACK), writeCount).reverse();
  const atMs = recent[0]?.atMs ?? 0;
  let bookkeeping: Change | undefined;
  for (const write of recent) {
    if (atMs - write.atMs > LOOK_BACK_MS) break;
    const found = changeBy(model, write, machineOfNode);
    if (found?.notable) return { change: found.change, bookkeeping };
    if (write === recent[0]) bookkeeping = found?.change;
  }
  return { bookkeeping };
}
