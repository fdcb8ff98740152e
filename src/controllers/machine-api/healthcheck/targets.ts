import { startupTimeoutOf, type MapiHealthCheck } from '../api/health-check';
import type { UnhealthyCondition } from '../../health/api';
import { MapiMachines } from '../api/kinds';
import { Nodes, type Node } from '../../../api/kinds/node';
import type { MapiMachine } from '../api/types';
import { parseGoDuration, SECOND } from '../../../engine/duration';
import {
  atOnce,
  conditionSymptoms,
  diagnose,
  hasFailed,
  noNode,
  type Symptom,
  type Target,
} from '../../health/diagnosis';
import type { Reconcile } from '../../../runtime/reconcile';

/** machine-api-operator 7975408636, machinehealthcheck_controller.go, needsRemediation. */
export function targetsOf(check: MapiHealthCheck, reconcile: Reconcile): Target<MapiMachine>[] {
  const { clock } = reconcile;
  const { spec } = check;
  const listed = spec.unhealthyConditions?.map(({ type, status, timeout = '0' }): UnhealthyCondition => ({
    type,
    status,
    timeoutSeconds: (parseGoDuration(timeout) ?? 0) / SECOND,
  }));
  const symptomsOf = (machine: MapiMachine, node: Node | undefined): Symptom[] => {
    const { status } = machine;
    if (status?.phase === 'Failed') return [hasFailed(machine, clock)];
    if (node) return conditionSymptoms('Node', node.status?.conditions, listed, clock);
    if (status?.nodeRef) return [atOnce('node-gone')];
    if (!status?.lastUpdated) return [];
    const timeout = startupTimeoutOf(check, reconcile);
    return typeof timeout === 'number' ? [noNode(clock.msOf(status.lastUpdated), timeout)] : [];
  };
  return reconcile.view.select(MapiMachines, reconcile.namespace, spec.selector).map((machine): Target<MapiMachine> => {
    const node = reconcile.nodeView.get(Nodes, undefined, machine.status?.nodeRef?.name ?? '');
    return diagnose(machine, node, symptomsOf(machine, node), clock);
  });
}
