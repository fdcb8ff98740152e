import { reportsFailure } from '../api/failure';
import { DELETE_MACHINE_ANNOTATION } from '../api/names';
import type { DeleteOrder, Machine } from '../api/types';
import { MAPI_DELETE_ANNOTATION } from '../../machine-api/api/names';
import { annotationOf, byName, isDeleting } from '../../../api/object';
import { exponential } from '../../../engine/arithmetic';
import type { Clock } from '../../../engine/clock';
import { DAY, formatDuration, MINUTE, SECOND } from '../../../engine/duration';
import { eitherCondition } from '../common/closing';

export interface Ranking {
  order: DeleteOrder;
  clock: Clock;
  /** The values of the switches that bear on it. */
  deletingRanksFirst: boolean;
  failureIsTerminal: boolean;
  failedCheckRanksFirst: boolean;
  unknownNodeRanksFirst: boolean;
  randomOrderPrefersMark: boolean;
  honoursMapiAnnotation: boolean;
}

export interface Candidate {
  machine: Machine;
  score: number;
  ground: 'deleting' | 'marked' | 'unhealthy' | 'order';
}

function isUnhealthy(machine: Machine, ranking: Ranking): boolean {
  const nodeHealth = eitherCondition(machine, 'NodeHealthy')?.status;
  return (
    !machine.status?.nodeRef ||
    (ranking.failureIsTerminal && reportsFailure(machine)) ||
    nodeHealth === 'False' ||
    (ranking.unknownNodeRanksFirst && nodeHealth === 'Unknown') ||
    (ranking.failedCheckRanksFirst && eitherCondition(machine, 'HealthCheckSucceeded')?.status === 'False')
  );
}

function isMarked(machine: Machine, { honoursMapiAnnotation }: Ranking): boolean {
  return (
    annotationOf(machine, DELETE_MACHINE_ANNOTATION) !== undefined ||
    (honoursMapiAnnotation && !!annotationOf(machine, MAPI_DELETE_ANNOTATION))
  );
}

/** Cluster API v1.11.3, machineset_deletion_order.go: oldestDeletionOrder and its two siblings. */
function candidate(machine: Machine, ranking: Ranking): Candidate {
  const { order, clock, deletingRanksFirst } = ranking;
  const top = deletingRanksFirst || order === 'Random' ? 50 : 100;
  const markOutranks = order === 'Random' ? ranking.randomOrderPrefersMark : deletingRanksFirst;
  if (isDeleting(machine)) return { machine, score: 100, ground: 'deleting' };
  if (isMarked(machine, ranking)) return { machine, score: markOutranks ? 75 : top, ground: 'marked' };
  if (isUnhealthy(machine, ranking)) return { machine, score: top, ground: 'unhealthy' };
  if (order === 'Random') return { machine, score: 20, ground: 'order' };
  const ageMs = Math.max(0, clock.ageMs(machine.metadata.creationTimestamp));
  const forAge = top * (1 - exponential(-ageMs / (10 * DAY)));
  return { machine, score: order === 'Oldest' ? forAge : top - forAge, ground: 'order' };
}

/** First to go first. Ties go by name, which is all that `Random` amounts to. */
export function rankForDeletion(machines: readonly Machine[], ranking: Ranking): Candidate[] {
  return machines
    .map((machine) => candidate(machine, ranking))
    .sort((a, b) => b.score - a.score || byName(a.machine, b.machine));
}

export function groundInWords({ machine, ground }: Candidate, { order, clock }: Ranking): string {
  if (ground === 'deleting') return 'already deleting';
  if (ground === 'marked') return 'marked for deletion';
  if (ground === 'unhealthy') return machine.status?.nodeRef ? 'unhealthy' : 'no Node yet';
  const ageMs = clock.ageMs(machine.metadata.creationTimestamp);
  const unit = ageMs < MINUTE ? SECOND : MINUTE;
  return order === 'Random'
    ? 'healthy; ties go by name'
    : `healthy, ${formatDuration(Math.floor(ageMs / unit) * unit)} old`;
}
