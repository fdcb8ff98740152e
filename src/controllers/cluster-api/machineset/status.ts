import type { Machine, MachineSet } from '../api/types';
import { conditionOf, type Condition } from '../../../api/conditions';
import { Nodes } from '../../../api/kinds/node';
import { countLabelled, selectorText } from '../../../api/selector';
import { SECOND } from '../../../engine/duration';
import { hasV1beta2Status } from '../common/release';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit, setConditions } from '../common/closing';
import { oldFlag, scalableConditions, tally, type Tally } from '../common/conditions';
import { NOT_PAUSED } from '../common/opening';
import { COUNTED } from './rules';
import { wantedOf, type Work } from './work';
import { oldConditions } from '../api/old-status';
import { emptySetHasMachinesReady } from './switches';

/** It does not watch Nodes, so it polls while they are not all ready. */
const READINESS_POLL_MS = 15 * SECOND;

/** The v1beta1 counters look at Nodes, so they still include a draining Machine. */
function countNodes(
  machines: readonly Machine[],
  minReadyMs: number,
  reconcile: Reconcile,
): { ready: number; available: number } {
  const nodes = reconcile.nodeView.table(Nodes);
  const counted = { ready: 0, available: 0 };
  for (const { status } of machines) {
    const ready =
      status?.nodeRef && conditionOf(nodes.get(undefined, status.nodeRef.name)?.status?.conditions, 'Ready');
    if (ready?.status !== 'True') continue;
    counted.ready++;
    const leftMs = minReadyMs === 0 ? 0 : minReadyMs - reconcile.clock.ageMs(ready.lastTransitionTime);
    if (leftMs <= 0) counted.available++;
    else reconcile.requeueAfter(leftMs);
  }
  return counted;
}

function oldMachinesReady(set: MachineSet, { machines, oldReady }: Tally, reconcile: Reconcile): Condition {
  const last = conditionOf(oldConditions(set), 'MachinesReady');
  if (machines === 0 && last?.status === 'False' && !reconcile.switchValue(emptySetHasMachinesReady)) return last;
  return oldFlag('MachinesReady', oldReady === machines, 'WaitingForMachines');
}

function oldConditionsOf(replicas: number, ready: number, wanted: number, machinesReady: Condition): Condition[] {
  const direction = replicas > wanted ? 'Down' : 'Up';
  const scaling = `Scaling ${direction.toLowerCase()} MachineSet to ${wanted} replicas (actual ${replicas})`;
  const message = replicas === wanted ? `${ready} of ${wanted} machines are ready` : scaling;
  const resized = oldFlag(
    'Resized',
    replicas === wanted && ready === wanted,
    `Scaling${direction}`,
    'Warning',
    message,
  );
  return [{ ...(resized.status === 'True' ? machinesReady : resized), type: 'Ready' }, machinesReady, resized];
}

function withBlockers(condition: Condition, { preflight }: Work): Condition {
  if (!preflight || condition.type !== 'ScalingUp') return condition;
  return { ...condition, message: [`${condition.message} is blocked because:`, ...preflight].join('\n* ') };
}

/** Only a set that a preflight check has held has this condition here. */
function machinesCreated({ object: set, preflight }: Work): Condition[] {
  const type = 'MachinesCreated';
  if (!preflight && !conditionOf(oldConditions(set), type)) return [];
  return [oldFlag(type, !preflight, 'PreflightCheckFailed', 'Error', preflight?.join('; '))];
}

/** Cluster API v1.11.3, machineset_controller_status.go, updateStatus; and machineset_controller.go, reconcileV1Beta1Status. */
export function computeStatus(work: Work, reconcile: Reconcile): void {
  const { machines, object: set } = work;
  const { template, selector } = set.spec;
  const wanted = wantedOf(work);
  const replicas = machines.length;
  const nodes = countNodes(machines, (template.spec.minReadySeconds ?? 0) * SECOND, reconcile);
  const counted = tally(machines);
  const modern = hasV1beta2Status(reconcile);
  edit(work, {
    status: {
      replicas,
      selector: selectorText(selector),
      observedGeneration: reconcile.error ? undefined : set.metadata.generation,
      ...(modern && {
        readyReplicas: counted.ready,
        availableReplicas: counted.available,
        upToDateReplicas: counted.upToDate,
      }),
      deprecated: {
        v1beta1: {
          fullyLabeledReplicas: countLabelled(machines, template.metadata?.labels),
          readyReplicas: nodes.ready,
          availableReplicas: nodes.available,
        },
      },
    },
  });
  setConditions(
    work,
    reconcile,
    [...scalableConditions(set, replicas, wanted, counted).map((one) => withBlockers(one, work)), NOT_PAUSED],
    [
      ...oldConditionsOf(replicas, nodes.ready, wanted, oldMachinesReady(set, counted, reconcile)),
      ...machinesCreated(work),
    ],
  );
  const { ready, available } = modern ? counted : nodes;
  work.statusNote = { rule: COUNTED, facts: { set: reconcile.name, replicas, ready, available } };
  if (nodes.ready !== wanted) reconcile.pollAfter(READINESS_POLL_MS);
}
