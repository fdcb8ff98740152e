import type { Machine } from '../api/types';
import { conditionOf, type Condition, type ConditionStatus } from '../../../api/conditions';
import { CapiMachineSets } from '../api/kinds';
import { readiness, type Node } from '../../../api/kinds/node';
import { controllerOf, isDeleting } from '../../../api/object';
import { MINUTE, SECOND } from '../../../engine/duration';
import { memoized } from '../../../engine/memo';
import { writesUpToDate } from '../common/release';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit, eitherCondition, setConditions } from '../common/closing';
import { flag, oldFlag } from '../common/conditions';
import { NOT_PAUSED } from '../common/opening';
import { deploymentOf, upToDateCondition } from '../common/template';
import { AWAITS_MIN_READY, PHASE_CHANGED } from './rules';
import { certificatesExpiry } from './certificates';
import { phaseOf } from './phase';
import type { Work } from './work';
import { oldConditions } from '../api/old-status';
import {
  availableAwaitsMinReady,
  drainingEndsReadiness,
  minReadyIsRequeued,
  upToDateComparesKubelet,
} from './switches';

// Cluster API v1.11.3, machine_controller_status.go.

const PRESSURES = ['MemoryPressure', 'DiskPressure', 'PIDPressure'];

/** summarizeNodeConditions. A pressure that a restored Node leaves out counts as none. */
function summarize(node: Node): ConditionStatus {
  const ready = readiness(node) ?? 'Unknown';
  const pressures = PRESSURES.map((type) => conditionOf(node.status?.conditions, type)?.status);
  if (ready === 'False' || pressures.includes('True')) return 'False';
  return pressures.includes('Unknown') ? 'Unknown' : ready;
}

/** A line for each condition that is amiss, or one for all if they say the same. */
function complaintsOf(node: Node, types: readonly string[]): string | undefined {
  const amiss = types
    .flatMap((type) => conditionOf(node.status?.conditions, type) ?? [])
    .filter(({ type, status }) => status !== (type === 'Ready' ? 'True' : 'False'))
    .map(({ type, status, message }) => ({ type, text: message || `Condition is ${status}` }));
  const alike = amiss.length > 1 && new Set(amiss.map(({ text }) => text)).size === 1;
  const lines = alike ? [{ ...amiss[0], type: 'AllConditions' }] : amiss;
  return lines.map(({ type, text }) => `* Node.${type}: ${text}`).join('\n') || undefined;
}

/** A Machine is reconciled several times for each version of its Node. */
const reportOf = memoized((node: Node): Record<'ready' | 'healthy', Condition> => {
  const [ready, healthy] = [readiness(node) ?? 'Unknown', summarize(node)];
  return {
    ready: {
      type: 'NodeReady',
      status: ready,
      reason: { True: 'NodeReady', False: 'NodeNotReady', Unknown: 'NodeReadyUnknown' }[ready],
      message: complaintsOf(node, ['Ready']),
    },
    healthy: {
      type: 'NodeHealthy',
      status: healthy,
      reason: { True: 'NodeHealthy', False: 'NodeNotHealthy', Unknown: 'NodeHealthUnknown' }[healthy],
      message: complaintsOf(node, ['Ready', ...PRESSURES]),
    },
  };
});

function nodeReadiness({ node }: Work, health: Condition): Condition {
  return node ? reportOf(node).ready : { ...health, type: 'NodeReady' };
}

function nodeHealth({ object, node }: Work): Condition {
  const type = 'NodeHealthy';
  if (node) return reportOf(node).healthy;
  if (object.status?.nodeRef) return { type, status: 'False', reason: 'NodeDeleted' };
  return { type, status: 'Unknown', reason: object.spec.providerID ? 'NodeDoesNotExist' : 'InspectionFailed' };
}

function oldNodeHealth({ status, reason }: Condition): Condition {
  const type = 'NodeHealthy';
  if (reason === 'NodeHealthUnknown') return { type, status, reason: 'NodeConditionsFailed' };
  const reasons: Record<string, string> = {
    NodeDeleted: 'NodeNotFound',
    NodeDoesNotExist: 'NodeProvisioning',
    InspectionFailed: 'WaitingForNodeRef',
  };
  return oldFlag(type, status === 'True', reasons[reason ?? ''] ?? 'NodeConditionsFailed', 'Warning');
}

function readyCondition(machine: Machine, parts: readonly Condition[]): Condition {
  const gates = (machine.spec.readinessGates ?? []).map(({ conditionType, polarity }): Condition => {
    const status = conditionOf(machine.status?.conditions, conditionType)?.status ?? 'Unknown';
    const inverted = status === 'Unknown' ? status : status === 'True' ? 'False' : 'True';
    return { type: conditionType, status: polarity === 'Negative' ? inverted : status };
  });
  const healthCheck = eitherCondition(machine, 'HealthCheckSucceeded');
  const all = [...parts, ...gates, ...(healthCheck ? [healthCheck] : [])];
  if (isDeleting(machine)) return flag('Ready', false, '* Deleting: Machine deletion in progress');
  const lacking = all.find(({ status }) => status === 'False') ?? all.find(({ status }) => status === 'Unknown');
  if (!lacking) return flag('Ready', true);
  const message = `* ${lacking.type}: ${lacking.reason ?? lacking.status}`;
  return lacking.status === 'False'
    ? flag('Ready', false, message)
    : { type: 'Ready', status: 'Unknown', reason: 'ReadyUnknown', message };
}

/** A kubelet reports this often though nothing has changed. Those writes are not simulated. */
const NODE_REPORT_MS = 5 * MINUTE;

function untilNodeReportMs({ node }: Work, leftMs: number, { clock }: Reconcile): number {
  const readyMs = clock.ageMs(conditionOf(node?.status?.conditions, 'Ready')?.lastTransitionTime);
  return Math.ceil((readyMs + leftMs) / NODE_REPORT_MS) * NODE_REPORT_MS - readyMs;
}

function availableCondition(work: Work, ready: Condition, reconcile: Reconcile): Condition {
  const { object: machine } = work;
  if (ready.status !== 'True') return { type: 'Available', status: 'False', reason: 'NotReady' };
  const seconds = machine.spec.minReadySeconds ?? 0;
  const stored = conditionOf(machine.status?.conditions, 'Ready');
  const leftMs =
    seconds * SECOND - reconcile.clock.ageMs(stored?.status === 'True' ? stored.lastTransitionTime : reconcile.now);
  if (seconds === 0 || leftMs <= 0 || !reconcile.switchValue(availableAwaitsMinReady)) return flag('Available', true);
  reconcile.requeueAfter(
    reconcile.switchValue(minReadyIsRequeued) ? leftMs : untilNodeReportMs(work, leftMs, reconcile),
  );
  reconcile.note(AWAITS_MIN_READY, { machine: reconcile.name, seconds }, { untilMs: reconcile.clock.nowMs + leftMs });
  return { type: 'Available', status: 'False', reason: 'WaitingForMinReadySeconds' };
}

function ownUpToDate(machine: Machine, reconcile: Reconcile): Condition[] {
  if (!writesUpToDate('machine', reconcile)) return [];
  const set = reconcile.view.get(CapiMachineSets, reconcile.namespace, controllerOf(machine)?.name ?? '');
  const deployment = deploymentOf(set, reconcile.view);
  if (!set || !deployment) return [];
  const bySet = upToDateCondition(set, deployment, reconcile);
  const { version = '' } = machine.spec;
  const kubelet = machine.status?.nodeInfo?.kubeletVersion;
  if (bySet.status !== 'True' || !kubelet || kubelet === version || !reconcile.switchValue(upToDateComparesKubelet))
    return [bySet];
  const message = `* Node.status.nodeInfo.kubeletVersion ${kubelet}, ${version} required`;
  return [{ type: 'UpToDate', status: 'False', reason: 'Updating', message }];
}

/** v1.11.3, machine_controller.go, patchMachine. `parts` are the other conditions, summed up. */
function oldReadyCondition(machine: Machine, parts: Condition, reconcile: Reconcile): Condition {
  const drain = conditionOf(oldConditions(machine), 'DrainingSucceeded');
  const draining = parts.status === 'True' && drain?.status === 'False' && reconcile.switchValue(drainingEndsReadiness);
  return draining ? oldFlag('Ready', false, 'Draining', 'Info', drain.message) : parts;
}

function announcedPhases(): Map<string, string> {
  return new Map();
}

export function computeStatus(work: Work, reconcile: Reconcile): void {
  const { object: machine, infra, stage } = work;
  const bootstrapped = machine.status?.initialization?.bootstrapDataSecretCreated === true;
  const running = infra?.status?.ready === true;
  const health = nodeHealth(work);
  const parts: Condition[] = [
    {
      type: 'BootstrapConfigReady',
      status: bootstrapped ? 'True' : 'False',
      reason: bootstrapped ? 'DataSecretProvided' : 'NotReady',
    },
    {
      type: 'InfrastructureReady',
      status: running ? 'True' : 'False',
      reason: running ? 'Ready' : infra ? 'NotReady' : 'DoesNotExist',
    },
    health,
  ];
  const ready = readyCondition(machine, parts);
  const deleting = Object.assign(flag('Deleting', isDeleting(machine)), stage);
  const failedCheck = eitherCondition(machine, 'HealthCheckSucceeded')?.status === 'False';
  const oldInfra = oldFlag(
    'InfrastructureReady',
    running,
    isDeleting(machine) ? 'Deleting' : 'WaitingForInfrastructure',
  );
  setConditions(
    work,
    reconcile,
    [
      availableCondition(work, ready, reconcile),
      ready,
      ...ownUpToDate(machine, reconcile),
      ...parts,
      nodeReadiness(work, health),
      NOT_PAUSED,
      deleting,
    ],
    [
      oldReadyCondition(
        machine,
        oldFlag('Ready', running && bootstrapped && !failedCheck, oldInfra.reason ?? 'UnhealthyNode'),
        reconcile,
      ),
      oldFlag('BootstrapReady', bootstrapped, 'WaitingForDataSecret'),
      oldInfra,
      oldNodeHealth(health),
    ],
  );
  const certificatesExpiryDate = certificatesExpiry(work, reconcile);
  if (certificatesExpiryDate !== machine.status?.certificatesExpiryDate)
    edit(work, { status: { certificatesExpiryDate: certificatesExpiryDate ?? null } });
  const phase = phaseOf(machine, reconcile);
  edit(work, { status: { observedGeneration: reconcile.error ? undefined : machine.metadata.generation } });
  if (phase === machine.status?.phase) return;
  edit(work, { status: { phase, lastUpdated: reconcile.now } });
  // A reconcile on a stale view finds the same change again, and there is no news in that.
  const announced = reconcile.memory(announcedPhases);
  if (announced.get(machine.metadata.uid) === phase) return;
  announced.set(machine.metadata.uid, phase);
  work.statusNote = { rule: PHASE_CHANGED, facts: { machine: reconcile.name, phase } };
}
