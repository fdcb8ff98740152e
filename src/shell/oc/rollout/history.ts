import { isA } from '../../../api/kind';
import { autoscalerContainer } from '../../../controllers/autoscaler/api/deployment';
import { Deployments, ReplicaSets, type Deployment, type ReplicaSet } from '../../../api/kinds/workloads';
import { revisionOf } from '../../../controllers/kubernetes';
import { fail } from '../../failure';
import type { Invocation } from '../../invocation';
import { titleOf, type Target } from '../targets';
import { ROLLING_KINDS } from './workloads';

/** A Deployment's ReplicaSets, by revision. `helper` is kubectl's name for what another kind lacks. */
export function historyOf(
  call: Invocation,
  target: Target,
  helper: string,
): { deployment: Deployment; history: ReplicaSet[] } {
  const { kind, server, object } = target;
  if (!ROLLING_KINDS.includes(kind.id))
    fail(`no ${helper} has been implemented for "${[kind.kind, kind.group].filter(Boolean).join('.')}"`);
  if (!isA(Deployments, object) || autoscalerContainer(object))
    fail(`the playground keeps no revisions of ${titleOf(target)}`);
  call.reads(ReplicaSets.id);
  const history = call.world.api
    .view(server)
    .ownedBy(ReplicaSets, object)
    .sort((a, b) => revisionOf(a) - revisionOf(b));
  return { deployment: object, history };
}
