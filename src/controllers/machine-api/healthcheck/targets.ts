import type { MapiHealthCheck, UnhealthyCondition } from '../../../api/kinds/health-checks';
import { MapiMachines } from '../../../api/kinds/machine-api';
import { Nodes, type Node } from '../../../api/kinds/node';
import type { MapiMachine } from '../../../api/machine-api/types';
import { parseGoDuration, SECOND } from '../../../engine/duration';
import { startupTimeoutCanBeOff } from '../../../versions/switches/health-checks';
import {
  atOnce,
  conditionSymptoms,
  diagnose,
  hasFailed,
  noNode,
  type Symptom,
  type Target,
} from '../../health/diagnosis';
import type { Pass } from '../../runtime/pass';

/** machine-api-operator 7975408636, machinehealthcheck_controller.go, needsRemediation. */
export function targetsOf({ spec }: MapiHealthCheck, pass: Pass): Target<MapiMachine>[] {
  const { clock } = pass;
  const startupMs = parseGoDuration(spec.nodeStartupTimeout ?? '10m') ?? 0;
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
    if (!status?.lastUpdated || (startupMs === 0 && pass.position(startupTimeoutCanBeOff))) return [];
    return [noNode(clock.msOf(status.lastUpdated), startupMs)];
  };
  return pass.view.select(MapiMachines, pass.namespace, spec.selector).map((machine): Target<MapiMachine> => {
    const node = pass.nodeView.get(Nodes, undefined, machine.status?.nodeRef?.name ?? '');
    return diagnose(machine, node, symptomsOf(machine, node), clock);
  });
}
