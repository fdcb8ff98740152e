import type { Machine, MachineStatus } from '../api/types';
import { isFalse, isTrue, withConditions, type Condition } from '../../../api/conditions';
import { mergePatch } from '../../../api/merge-patch';
import { formatGoDuration } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Cause, Target } from '../../health/diagnosis';
import { isDeleting } from '../../../api/object';
import { oldConditions } from '../api/old-status';

// The conditions that a health check sets, in the words of Cluster API v1.11.3.

export const SUCCEEDED = 'HealthCheckSucceeded';
const OWNER_REMEDIATED = 'OwnerRemediated';
const EXTERNALLY_REMEDIATED = 'ExternallyRemediated';

/** One condition, as v1beta2 has it and as v1beta1 does. */
export interface Mark {
  current: Condition;
  deprecated?: Condition;
}

export function passing(type: string): Mark {
  return { current: { type, status: 'True', reason: type }, deprecated: { type, status: 'True' } };
}

export function failing(type: string, reason: string, message: string, old: Partial<Condition> = {}): Mark {
  const current = { type, status: 'False', reason, message } as const;
  return { current, deprecated: { ...current, severity: 'Warning', ...old } };
}

export function withMarks<S extends Pick<MachineStatus, 'conditions' | 'deprecated'>>(
  status: S | undefined,
  marks: readonly Mark[],
  observedGeneration: number | undefined,
  now: string,
): S {
  const current = marks.map((mark): Condition => ({ ...mark.current, observedGeneration }));
  const deprecated = marks.flatMap((mark) => mark.deprecated ?? []);
  return mergePatch(required(status), {
    conditions: withConditions(status?.conditions, current, now),
    deprecated: { v1beta1: { conditions: withConditions(status?.deprecated?.v1beta1?.conditions, deprecated, now) } },
  });
}

function failure(cause: Cause, { status }: Machine): Mark {
  const mark = (reason: string, text: string, old?: Partial<Condition>): Mark =>
    failing(SUCCEEDED, reason, `Health check failed: ${text}`, { message: text, ...old });
  switch (cause.kind) {
    case 'annotated':
      return mark(
        'HasRemediateAnnotation',
        'marked for remediation via cluster.x-k8s.io/remediate-machine annotation',
        {
          reason: 'HasRemediateMachineAnnotation',
          message: 'Marked for remediation via remediate-machine annotation',
        },
      );
    case 'failed': {
      const { failureReason, failureMessage } = status?.deprecated?.v1beta1 ?? {};
      return mark(
        'MachineHasFailure',
        failureReason ? `FailureReason: ${failureReason}` : `FailureMessage: ${failureMessage}`,
      );
    }
    case 'node-gone':
      return mark('NodeDeleted', `Node ${status?.nodeRef?.name} has been deleted`, {
        reason: 'NodeNotFound',
        message: undefined,
      });
    case 'no-node':
      return mark('NodeStartupTimeout', `Node failed to report startup in ${formatGoDuration(cause.timeoutMs)}`);
    case 'condition': {
      const state = `is reporting status ${cause.status} for more than ${formatGoDuration(cause.timeoutMs)}`;
      return mark(`Unhealthy${cause.on}`, `Condition ${cause.type} on ${cause.on} ${state}`);
    }
  }
}

/** Undefined while a timeout runs: the condition stays as it was. */
export function resultMark({ machine, health, symptom }: Target<Machine>): Mark | undefined {
  if (health === 'healthy') return passing(SUCCEEDED);
  return health === 'unhealthy' && symptom ? failure(symptom.cause, machine) : undefined;
}

/** Undefined while the owner has yet to act on the last one, which it shows by setting the v1beta1 condition True. */
export function handoverMark(machine: Machine): Mark | undefined {
  const acted = isDeleting(machine) && isTrue(oldConditions(machine), OWNER_REMEDIATED);
  if (!acted && isFalse(machine.status?.conditions, OWNER_REMEDIATED)) return undefined;
  return failing(OWNER_REMEDIATED, 'WaitingForRemediation', 'Waiting for remediation', { message: undefined });
}

export function requestMark(problem?: string): Mark {
  const current = { type: EXTERNALLY_REMEDIATED, status: 'False' } as const;
  return {
    current: problem
      ? { ...current, reason: 'RemediationTemplateNotFound', message: problem }
      : { ...current, reason: 'WaitingForRemediation' },
  };
}
