import { setup } from 'xstate';
import { keyOf } from '../../../api/key';
import { Pods } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { deletePod } from '../workload/calls';
import type { Deadline } from './deadlines';
import { EVICTED, TOLERATED } from './rules';

export interface Work {
  /** Earliest first. */
  deadlines: Deadline[];
}

function evict({ deadlines }: Work, reconcile: Reconcile): void {
  const { pod, taint, seconds } = required(deadlines.shift());
  const facts = { pod: nameOf(pod), node: reconcile.name, taint, seconds, because: [reconcile.key] };
  reconcile.note(EVICTED, facts, { about: [keyOf(Pods, pod, reconcile.server)] });
  reconcile.event(
    pod,
    'Normal',
    'TaintManagerEviction',
    `Marking for deletion Pod ${pod.metadata.namespace}/${nameOf(pod)}`,
  );
  deletePod(reconcile, pod);
}

function wait({ deadlines }: Work, reconcile: Reconcile): void {
  const { taint, seconds, atMs } = required(deadlines[0]);
  const about = deadlines
    .filter((deadline) => deadline.seconds === seconds)
    .map(({ pod }) => keyOf(Pods, pod, reconcile.server));
  reconcile.note(TOLERATED, { pods: about.length, node: reconcile.name, taint, seconds }, { about, untilMs: atMs });
  reconcile.requeueAfter(atMs - reconcile.clock.nowMs);
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    noneAtRisk: ({ deadlines }: Work) => deadlines.length === 0,
    timeUp: ({ deadlines }: Work, { clock }: Reconcile) => required(deadlines[0]).atMs <= clock.nowMs,
  }),
  actions: actionsOf({ evict, wait }),
}).createMachine({
  id: 'taint-eviction',
  description: 'Taint eviction controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { description: 'Waits for a NoExecute taint', on: { reconcile: 'processPodOnNode' } },
    processPodOnNode: {
      description: 'Finds the pod whose toleration ends first',
      always: [{ guard: 'noneAtRisk', target: 'idle' }, { guard: 'timeUp', target: 'deletePod' }, { target: 'wait' }],
    },
    deletePod: { description: 'Deletes the pod', entry: 'evict', on: { ok: 'processPodOnNode' } },
    wait: { description: 'Waits for the toleration to end', entry: 'wait', always: 'idle' },
  },
});
