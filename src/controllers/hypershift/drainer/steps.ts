import { keyOf, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { PodDisruptionBudgets, Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { planDrain, tryEvict, type Refusal } from '../../kubernetes/drain/plan';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { DAEMON_POD_PREFIX, MCO } from '../machine-config';
import { AWAITS_PODS, CORDONED, EVICTED, REFUSED, SERVED, UNCORDONED } from './rules';

export interface Work {
  node: Node;
  /** `drain-<config>` or `uncordon-<config>`. */
  request: string;
  toEvict: Pod[];
  stopping: number;
  refusals: Refusal[];
}

/** kubectl's drain helper asks this often after a refusal. */
const RETRY_MS = 5 * SECOND;
const UNREACHABLE_PATIENCE_SECONDS = 300;

function isUnreachable(node: Node): boolean {
  return readiness(node) === 'Unknown';
}

export const guards = {
  uncordonAsked: ({ request }: Work): Verdict => given(request.startsWith('uncordon'), { request }),
  hasPodToEvict: ({ toEvict }: Work): boolean => toEvict.length > 0,
  evictionRefused: ({ refusals }: Work): Verdict => given(refusals.length > 0, { refused: refusals.length }),
  podsStopping: ({ stopping }: Work): Verdict => given(stopping > 0, { stopping }),
};

export const actions = {
  cordon({ node }: Work, pass: Pass): void {
    if (node.spec?.unschedulable) return;
    pass.note(CORDONED, { node: pass.name });
    pass.write((client): unknown => client.patch(Nodes, node, { spec: { unschedulable: true } }));
  },
  uncordon({ node }: Work, pass: Pass): void {
    if (!node.spec?.unschedulable) return;
    pass.note(UNCORDONED, { node: pass.name });
    pass.write((client): unknown => client.patch(Nodes, node, { spec: { unschedulable: null } }));
  },
  listPods(work: Work, pass: Pass): void {
    const options = isUnreachable(work.node) ? { skipWaitSeconds: UNREACHABLE_PATIENCE_SECONDS } : {};
    const isWorkload = (pod: Pod): boolean => nameOf(pod) !== DAEMON_POD_PREFIX + pass.name;
    pass.read(
      ({ view }) => planDrain(view, pass.name, pass.clock, options),
      ({ evict, awaited }): void => {
        work.toEvict = evict.filter(isWorkload);
        work.stopping = awaited.filter(isWorkload).length;
      },
    );
  },
  evict(work: Work, pass: Pass): void {
    const pod = work.toEvict.shift() as Pod;
    const facts = { node: pass.name, pod: nameOf(pod), because: [pass.key] };
    pass.note(EVICTED, facts, { about: [keyOf(Pods, pod, pass.server)] });
    pass.write(
      (client) => tryEvict(client, pod),
      (refusal): void => void (refusal ? work.refusals.push(refusal) : work.stopping++),
    );
  },
  awaitBudget({ refusals }: Work, pass: Pass): void {
    const [{ message, explanation, budget }] = refusals as [Refusal];
    const about = refusals.map(({ pod }): Key => keyOf(Pods, pod, pass.server));
    if (budget) about.push(keyOf(PodDisruptionBudgets, budget, pass.server));
    pass.note(
      REFUSED,
      { node: pass.name, pods: refusals.length, refusal: explanation ? `${explanation}.` : message },
      { about },
    );
    pass.pollAfter(RETRY_MS);
  },
  awaitPods({ node, stopping }: Work, pass: Pass): void {
    pass.note(AWAITS_PODS, { node: pass.name, pods: stopping });
    if (isUnreachable(node)) pass.requeueAfter(RETRY_MS);
  },
  confirm({ node, request }: Work, pass: Pass): void {
    pass.note(SERVED, { node: pass.name, request });
    pass.write((client): unknown =>
      client.patch(Nodes, node, { metadata: { annotations: { [MCO.appliedDrain]: request } } }),
    );
  },
};
