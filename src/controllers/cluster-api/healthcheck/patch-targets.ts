import { conditionOf, isFalse } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { groupOf, isDeleting, nameOf, ownerReference } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Target } from '../../health/diagnosis';
import { targetFacts } from '../../health/survey';
import { asTemplate, findReferred, type Found } from '../api/contract';
import { CapiMachines } from '../api/kinds';
import { CLUSTER_NAME_LABEL } from '../api/names';
import type { Machine } from '../api/types';
import { cloneOf } from '../common/clone';
import { patchConditions } from '../common/closing';
import { handoverMark, requestMark, resultMark, SUCCEEDED, type Mark } from './marks';
import { FAILED, HANDED_OVER, PASSED, REQUEST_TEMPLATE_MISSING, REQUEST_WITHDRAWN, REQUESTED } from './rules';
import { failsAnotherCheck } from './targets';
import type { Work } from './work';
import { handsOverDeletingMachines } from './switches';

// Cluster API v1.11.3, machinehealthcheck_controller.go: patchHealthyTargets and patchUnhealthyTargets.

const MISSING_TEMPLATE_POLL_MS = 30 * SECOND;

function nextOf({ pending }: Work): Target<Machine> {
  return required(pending[0]);
}

/** As the cache has it now, which after a conflict is newer than what was judged. */
function latestOf(work: Work, { view, namespace }: Reconcile): Machine {
  const { machine } = nextOf(work);
  return view.get(CapiMachines, namespace, nameOf(machine)) ?? machine;
}

function templateOf({ check }: Work, reconcile: Reconcile): Found | undefined {
  const { apiVersion = '', kind = '', name = '' } = check.spec.remediation?.templateRef ?? {};
  return findReferred(reconcile, reconcile.namespace, { apiGroup: groupOf(apiVersion), kind, name });
}

function requestFor({ check }: Work, machine: Machine, reconcile: Reconcile): Found | undefined {
  const template = check.spec.remediation?.templateRef;
  if (!template) return undefined;
  const kind = template.kind.replace(/Template$/, '');
  const reference = { apiGroup: groupOf(template.apiVersion), kind, name: nameOf(machine) };
  return findReferred(reconcile, reconcile.namespace, reference);
}

export function needsAttention(work: Work, { machine, health }: Target<Machine>, reconcile: Reconcile): boolean {
  if (health !== 'healthy') return health === 'unhealthy';
  const known = conditionOf(machine.status?.conditions, SUCCEEDED);
  const passed = known?.status === 'True' && known.observedGeneration === machine.metadata.generation;
  return !passed || requestFor(work, machine, reconcile) !== undefined;
}

/** The patch helper's one call for conditions, which is locked to the version in the cache. */
function mark(work: Work, reconcile: Reconcile, more?: Mark): void {
  const machine = latestOf(work, reconcile);
  const standing = isFalse(machine.status?.conditions, SUCCEEDED) && failsAnotherCheck(machine, reconcile);
  const marks = [standing ? undefined : resultMark(nextOf(work)), more].filter((one) => one !== undefined);
  patchConditions(
    CapiMachines,
    machine,
    reconcile,
    marks.map(({ current }) => ({ ...current, observedGeneration: machine.metadata.generation })),
    marks.flatMap(({ deprecated }) => deprecated ?? []),
  );
}

function aboutNext(work: Work): { about: string[] } {
  return { about: [keyOf(CapiMachines, nextOf(work).machine)] };
}

export const targetGuards = {
  noneLeft: ({ pending }: Work): boolean => pending.length === 0,
  unhealthy: (work: Work): boolean => nextOf(work).health === 'unhealthy',
  hasRequest(work: Work, reconcile: Reconcile): boolean {
    return requestFor(work, nextOf(work).machine, reconcile) !== undefined;
  },
  remediatesExternally: ({ check }: Work): boolean => check.spec.remediation?.templateRef !== undefined,
  requestTemplateMissing: (work: Work, reconcile: Reconcile): boolean => templateOf(work, reconcile) === undefined,
  ownerToBeAsked(work: Work, reconcile: Reconcile): boolean {
    const machine = latestOf(work, reconcile);
    return (
      handoverMark(machine) !== undefined && (!isDeleting(machine) || reconcile.switchValue(handsOverDeletingMachines))
    );
  },
};

export const targetActions = {
  takeNext: ({ pending }: Work): void => void pending.shift(),
  recordResult(work: Work, reconcile: Reconcile): void {
    const target = nextOf(work);
    if (target.health === 'healthy')
      reconcile.note(PASSED, { check: reconcile.name, machine: nameOf(target.machine) }, aboutNext(work));
    else reconcile.note(FAILED, targetFacts(target, reconcile), aboutNext(work));
    mark(work, reconcile);
  },
  handOver(work: Work, reconcile: Reconcile): void {
    const machine = latestOf(work, reconcile);
    const message = `Machine ${reconcile.namespace}/${nameOf(machine)} has been marked as unhealthy by ${reconcile.namespace}/${reconcile.name}`;
    reconcile.note(HANDED_OVER, targetFacts(nextOf(work), reconcile), aboutNext(work));
    reconcile.event(machine, 'Normal', 'MachineMarkedUnhealthy', message);
    mark(work, reconcile, handoverMark(machine));
  },
  createRequest(work: Work, reconcile: Reconcile): void {
    const { machine } = nextOf(work);
    const { kind, manifest } = cloneOf(asTemplate(required(templateOf(work, reconcile))), reconcile.catalog, {
      name: nameOf(machine),
      labels: { [CLUSTER_NAME_LABEL]: machine.spec.clusterName },
      ownerReferences: [ownerReference(machine)],
    });
    reconcile.note(REQUESTED, { ...targetFacts(nextOf(work), reconcile), kind: kind.kind }, aboutNext(work));
    reconcile.write((client) => ignoring('AlreadyExists', () => client.create(kind, manifest)));
  },
  recordRequest(work: Work, reconcile: Reconcile): void {
    const kind = required(work.check.spec.remediation?.templateRef).kind.replace(/Template$/, '');
    reconcile.note(REQUESTED, { ...targetFacts(nextOf(work), reconcile), kind }, aboutNext(work));
    mark(work, reconcile, requestMark());
  },
  reportRequestTemplateMissing(work: Work, reconcile: Reconcile): void {
    const { kind, name } = required(work.check.spec.remediation?.templateRef);
    const facts = { ...targetFacts(nextOf(work), reconcile), template: `${kind} ${name}` };
    reconcile.note(REQUEST_TEMPLATE_MISSING, facts, aboutNext(work));
    reconcile.pollAfter(MISSING_TEMPLATE_POLL_MS);
    mark(work, reconcile, requestMark(`Error retrieving remediation template ${kind} ${reconcile.namespace}/${name}`));
  },
  deleteRequest(work: Work, reconcile: Reconcile): void {
    const { machine } = nextOf(work);
    const { kind, object } = required(requestFor(work, machine, reconcile));
    reconcile.note(REQUEST_WITHDRAWN, { machine: nameOf(machine), kind: kind.kind }, aboutNext(work));
    reconcile.write((client) => ignoring('NotFound', () => client.delete(kind, object)));
  },
};
