import { MAPI_DELETE_ANNOTATION, MAPI_OLD_DELETE_ANNOTATION } from '../api/names';
import type { MapiMachine } from '../api/types';
import { annotationOf, isDeleting, nameOf } from '../../../api/object';
import { exponential } from '../../../engine/arithmetic';
import { compareText } from '../../../engine/order';
import type { Ranked } from '../../../engine/rule';

// openshift/machine-api-operator 951196122, pkg/controller/machineset/delete_policy.go.

const POLICIES = ['Random', 'Newest', 'Oldest'] as const;
export type DeletePolicy = (typeof POLICIES)[number];

const MUST_DELETE = 100;
const BETTER_DELETE = 50;
const PREFER_DELETE = 40;
const COULD_DELETE = 20;
const TEN_DAYS_SECONDS = 864_000;

export interface Ranking {
  policy: DeletePolicy;
  count: number;
  ageSeconds(machine: MapiMachine): number;
  /** The value of the switch `mapiAgeRanksBelowMark`. */
  ageBelowMark: boolean;
}

/** Undefined for a policy that does not exist. */
export function deletePolicyOf(name: string | undefined): DeletePolicy | undefined {
  return POLICIES.find((policy) => policy === (name || 'Random'));
}

/** An empty value does not mark a Machine; any other does, even "false". */
function isMarked(machine: MapiMachine): boolean {
  return Boolean(annotationOf(machine, MAPI_DELETE_ANNOTATION) || annotationOf(machine, MAPI_OLD_DELETE_ANNOTATION));
}

function ageScore(ageSeconds: number, belowMark: boolean): number {
  const [ceiling, scale] = belowMark ? [BETTER_DELETE, 10 * TEN_DAYS_SECONDS] : [MUST_DELETE, TEN_DAYS_SECONDS];
  return ceiling * (1 - exponential(-Math.max(0, ageSeconds) / scale));
}

function priority(machine: MapiMachine, { policy, ageSeconds, ageBelowMark }: Ranking): [number, string] {
  const urgent = policy === 'Random' ? BETTER_DELETE : MUST_DELETE;
  const { errorReason, errorMessage, nodeRef } = machine.status ?? {};
  if (isDeleting(machine)) return [MUST_DELETE, 'already being deleted'];
  if (isMarked(machine)) return [urgent, 'marked for deletion'];
  if (errorReason !== undefined || errorMessage !== undefined) return [urgent, 'failed'];
  if (policy === 'Random') return nodeRef ? [COULD_DELETE, 'has a Node'] : [PREFER_DELETE, 'has no Node'];
  const score = ageScore(ageSeconds(machine), ageBelowMark);
  return [policy === 'Oldest' ? score : MUST_DELETE - score, 'ranked by age'];
}

/**
 * First to go first. Upstream has no tie-break, so this is a choice: the order seen in real runs of up to
 * 12 Machines. That is name order, but last name first for equal ages under Oldest.
 */
export function rankForDeletion(machines: readonly MapiMachine[], ranking: Ranking): Ranked[] {
  const lastNameFirst = (score: number): boolean => ranking.policy === 'Oldest' && score > 0 && score < MUST_DELETE;
  return machines
    .map((machine): Omit<Ranked, 'chosen'> => {
      const [score, reason] = priority(machine, ranking);
      return { name: nameOf(machine), score, reason };
    })
    .sort((a, b) => b.score - a.score || compareText(a.name, b.name) * (lastNameFirst(a.score) ? -1 : 1))
    .map((row, place): Ranked => ({ ...row, chosen: place < ranking.count }));
}
