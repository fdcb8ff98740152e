import type { Machine } from '../../../api/cluster-api/types';
import { conditionOf, type Condition } from '../../../api/conditions';
import { Nodes } from '../../../api/kinds/node';
import { countLabelled, selectorText } from '../../../api/selector';
import { SECOND } from '../../../engine/duration';
import { writesV1beta2Status } from '../../../versions/switches/cluster-api';
import type { Pass } from '../../runtime/pass';
import { edit, setConditions } from '../common/closing';
import { oldFlag, scalableConditions, tally } from '../common/conditions';
import { NOT_PAUSED } from '../common/opening';
import { COUNTED } from './rules';
import { wantedOf, type Work } from './work';

/** It does not watch Nodes, so it polls while they are not all ready. */
const READINESS_POLL_MS = 15 * SECOND;

/** The v1beta1 counters look at Nodes, so they still include a draining Machine. */
function countNodes(
  machines: readonly Machine[],
  minReadyMs: number,
  pass: Pass,
): { ready: number; available: number } {
  const nodes = pass.nodeView.table(Nodes);
  const counted = { ready: 0, available: 0 };
  for (const { status } of machines) {
    const ready =
      status?.nodeRef && conditionOf(nodes.get(undefined, status.nodeRef.name)?.status?.conditions, 'Ready');
    if (ready?.status !== 'True') continue;
    counted.ready++;
    const leftMs = minReadyMs === 0 ? 0 : minReadyMs - pass.clock.ageMs(ready.lastTransitionTime);
    if (leftMs <= 0) counted.available++;
    else pass.requeueAfter(leftMs);
  }
  return counted;
}

function oldConditionsOf(replicas: number, ready: number, wanted: number): Condition[] {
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
  return [{ ...resized, type: 'Ready' }, oldFlag('MachinesReady', ready === replicas, 'WaitingForMachines'), resized];
}

/** Cluster API v1.11.3, machineset_controller_status.go, updateStatus; and machineset_controller.go, reconcileV1Beta1Status. */
export function computeStatus(work: Work, pass: Pass): void {
  const { machines, object: set } = work;
  const { template, selector } = set.spec;
  const wanted = wantedOf(work);
  const replicas = machines.length;
  const nodes = countNodes(machines, (template.spec.minReadySeconds ?? 0) * SECOND, pass);
  const counted = tally(machines);
  const modern = pass.position(writesV1beta2Status);
  edit(work, {
    status: {
      replicas,
      selector: selectorText(selector),
      observedGeneration: pass.error ? undefined : set.metadata.generation,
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
    pass,
    [...scalableConditions(set, replicas, wanted, counted), NOT_PAUSED],
    oldConditionsOf(replicas, nodes.ready, wanted),
  );
  const { ready, available } = modern ? counted : nodes;
  work.statusNote = { rule: COUNTED, facts: { set: pass.name, replicas, ready, available } };
  if (nodes.ready !== wanted) pass.pollAfter(READINESS_POLL_MS);
}
