import { isA } from '../../../api/kind';
import { Nodes } from '../../../api/kinds/node';
import {
  byNodeName,
  Deployments,
  isFinished,
  PodDisruptionBudgets,
  Pods,
  ReplicaSets,
} from '../../../api/kinds/workloads';
import { byCreation, byName } from '../../../api/object';
import { compareText } from '../../../engine/order';
import { fail } from '../../failure';
import type { Invocation } from '../../invocation';
import { eventsIn, seenText } from '../events';
import { tabbed } from '../tab-writer';
import { titleOf, type Target } from '../targets';
import { objectLines } from './fields';
import { section } from './lines';
import { nodeLines } from './node';
import { podLines } from './pod';
import { budgetLines, deploymentLines } from './workloads';

function linesOf(call: Invocation, { kind, server, object }: Target): string[] {
  const view = call.world.api.view(server);
  const { clock } = call.world.engine;
  if (isA(Nodes, object)) {
    call.reads(Pods.id);
    const pods = view.lookup(Pods, byNodeName, object.metadata.name).filter((pod) => !isFinished(pod));
    pods.sort((a, b) => compareText(a.metadata.namespace ?? '', b.metadata.namespace ?? '') || byName(a, b));
    return nodeLines(object, pods, clock);
  }
  if (isA(Pods, object)) return podLines(object, view.get(Nodes, undefined, object.spec.nodeName ?? ''), clock);
  if (isA(Deployments, object)) {
    call.reads(ReplicaSets.id);
    return deploymentLines(object, view.ownedBy(ReplicaSets, object).sort(byCreation));
  }
  if (isA(PodDisruptionBudgets, object)) return budgetLines(object);
  if (kind.builtIn) call.notice(`oc describe prints a ${kind.kind} field by field, and not in kubectl's own form.`);
  return objectLines(object);
}

/** For `print`, which reads fields of a pod that no schema has checked. */
export function withUncheckedFields<T>(target: Target, print: () => T): T {
  try {
    return print();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return fail(`${titleOf(target)} has a field of the wrong type, which a real cluster would have refused`);
  }
}

export function describe(call: Invocation, target: Target, withEvents: boolean): string {
  const lines = withUncheckedFields(target, () => linesOf(call, target));
  if (!withEvents) return tabbed(lines);
  const { namespace, uid } = target.object.metadata;
  const { clock } = call.world.engine;
  const rows = eventsIn(call, target.server, namespace)
    .filter(({ involvedObject }) => involvedObject.uid === uid)
    .map((event) =>
      [event.type, event.reason, seenText(event, clock), event.source?.component, String(event.message).trim()].join(
        '\t',
      ),
    );
  if (rows.length === 0) return tabbed([...lines, 'Events:\t<none>']);
  return tabbed([
    ...lines,
    ...section('Events', ['Type\tReason\tAge\tFrom\tMessage', '----\t------\t----\t----\t-------', ...rows]),
  ]);
}
