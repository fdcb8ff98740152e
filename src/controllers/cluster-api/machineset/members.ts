import { findReferred } from '../api/contract';
import { nameAsLabel } from '../api/defaults';
import { DEPLOYMENT_NAME_LABEL, SET_NAME_LABEL } from '../api/names';
import type { Machine, MachineSet } from '../api/types';
import { ignoring } from '../../../api/errors';
import { CapiMachines } from '../api/kinds';
import { mergePatch, type Patch } from '../../../api/merge-patch';
import { isDeleting, labelOf, type KubeObject, type TemplateMeta } from '../../../api/object';
import { required } from '../../../engine/required';
import { deletingMachinesGetTimeouts } from '../switches';
import { countsDeletingMachines, hasV1beta2Status, writesUpToDate } from '../common/release';
import { inRemediationOrder } from './remediation';
import type { Reconcile } from '../../../runtime/reconcile';
import { fieldsToApply, metadataToApply, rememberApplied } from '../common/applied';
import { patchConditions } from '../common/closing';
import { summaryOf } from '../common/conditions';
import { partUpdatesFor, updatePart } from '../common/machine-parts';
import { adopt, membersOf } from '../common/members';
import { ownByCluster } from '../common/opening';
import { inPlaceFields, upToDateCondition } from '../common/template';
import { INFRA_MISSING, MACHINE_UPDATED, UP_TO_DATE_SET } from './rules';
import { missingInfraStopsSet } from './switches';
import type { Work } from './work';

// The stages of a reconcile that tend the Machines which already exist.

/** The labels and annotations that a set gives its Machines. */
export function machineMetadata(set: MachineSet): TemplateMeta {
  const { labels, annotations } = set.spec.template.metadata ?? {};
  const deployment = labelOf(set, DEPLOYMENT_NAME_LABEL);
  return {
    labels: {
      ...labels,
      [SET_NAME_LABEL]: nameAsLabel(set.metadata.name),
      ...(deployment && { [DEPLOYMENT_NAME_LABEL]: deployment }),
    },
    annotations,
  };
}

/** What each Machine, by uid, was last found to agree on, so that a large set does not compare them all on every reconcile. */
function agreements(): Map<string, { machine: Machine; set: MachineSet }> {
  return new Map();
}

/** Whether two versions of an object have the same spec, labels and annotations. */
function sameIntent({ spec, metadata }: KubeObject, other: KubeObject): boolean {
  const { labels, annotations } = other.metadata;
  return spec === other.spec && metadata.labels === labels && metadata.annotations === annotations;
}

export function remember(set: MachineSet, machine: Machine, reconcile: Reconcile): void {
  rememberApplied(machine, { ...machineMetadata(set), spec: set.spec.template.spec }, reconcile);
}

function inPlacePatch(machine: Machine, set: MachineSet, reconcile: Reconcile): Patch<Machine> | undefined {
  const { template } = set.spec;
  const agreed = reconcile.memory(agreements);
  const last = agreed.get(machine.metadata.uid);
  const sameWish = last?.set.spec.template === template && last.set.metadata.labels === set.metadata.labels;
  if (sameWish && sameIntent(machine, last.machine) && isDeleting(machine) === isDeleting(last.machine))
    return undefined;
  if (isDeleting(machine) && !reconcile.switchValue(deletingMachinesGetTimeouts)) return undefined;
  // The webhook would default an unset deletion timeout again, so the Machine's own stays.
  const { nodeDeletionTimeoutSeconds } = machine.spec.deletion ?? {};
  const spec = inPlaceFields({ ...template.spec, deletion: { nodeDeletionTimeoutSeconds, ...template.spec.deletion } });
  const wanted = machineMetadata(set);
  // A deleting Machine is patched, and so loses a timeout of its own.
  const patch = isDeleting(machine)
    ? { spec }
    : { metadata: metadataToApply(machine, wanted, reconcile), spec: fieldsToApply(machine, spec, reconcile) };
  if (mergePatch(machine, patch) !== machine) return patch;
  remember(set, machine, reconcile);
  agreed.set(machine.metadata.uid, { machine, set });
  return undefined;
}

function machinesToUpdate(work: Work, reconcile: Reconcile): NonNullable<Work['toUpdate']> {
  if (work.toUpdate) return work.toUpdate;
  work.toUpdate = [];
  for (const machine of work.machines) {
    const patch = inPlacePatch(machine, work.object, reconcile);
    if (patch?.metadata) work.toUpdate.push(...partUpdatesFor(machine, machineMetadata(work.object), reconcile));
    if (patch) work.toUpdate.push({ machine, patch });
  }
  return work.toUpdate;
}

function machinesToMark(work: Work, reconcile: Reconcile): Machine[] {
  if (work.toMark) return work.toMark;
  const { deployment, object: set } = work;
  if (!deployment || !hasV1beta2Status(reconcile) || !writesUpToDate('machineset', reconcile)) return [];
  const field = upToDateCondition(set, deployment, reconcile).status === 'True' ? 'upToDate' : 'outdated';
  return (work.toMark = work.machines.filter((machine) => !summaryOf(machine)[field]));
}

/** A Machine that runs has its infrastructure object, so a large set looks up only a few. */
function withoutInfra({ machines }: Work, reconcile: Reconcile): Machine | undefined {
  return machines.find(
    (machine) =>
      machine.status?.phase !== 'Running' &&
      !isDeleting(machine) &&
      !findReferred(reconcile, reconcile.namespace, machine.spec.infrastructureRef),
  );
}

export const memberGuards = {
  stoppedByMachine: (work: Work, reconcile: Reconcile) =>
    withoutInfra(work, reconcile) !== undefined && reconcile.switchValue(missingInfraStopsSet),
  hasOrphan: ({ orphans }: Work) => orphans.length > 0,
  machineDiffers: (work: Work, reconcile: Reconcile) => machinesToUpdate(work, reconcile).length > 0,
  upToDateIsStale: (work: Work, reconcile: Reconcile) => machinesToMark(work, reconcile).length > 0,
};

export const memberActions = {
  listMachines(work: Work, reconcile: Reconcile): void {
    const { members, orphans } = membersOf(work.object, CapiMachines, reconcile);
    work.machines = countsDeletingMachines(reconcile) ? members : members.filter((machine) => !isDeleting(machine));
    work.orphans = orphans;
    work.handedOver = inRemediationOrder(work.machines, reconcile);
    if (!work.deployment && labelOf(work.object, DEPLOYMENT_NAME_LABEL) === undefined) ownByCluster(work);
  },
  adoptMachine(work: Work, reconcile: Reconcile): void {
    adopt(work.object, CapiMachines, required(work.orphans.shift()), reconcile);
  },
  reportInfraMissing(work: Work, reconcile: Reconcile): void {
    const machine = required(withoutInfra(work, reconcile));
    const { kind, name } = machine.spec.infrastructureRef;
    const facts = { set: reconcile.name, machine: machine.metadata.name, infra: `${kind} ${name}` };
    reconcile.note(INFRA_MISSING, facts);
    reconcile.fail(`failed to update Machines: failed to get InfrastructureMachine ${reconcile.namespace}/${name}`);
  },
  updateMachine(work: Work, reconcile: Reconcile): void {
    const next = machinesToUpdate(work, reconcile).shift();
    if (!next) return;
    if ('kind' in next) return updatePart(next, reconcile);
    const { machine, patch } = next;
    reconcile.note(MACHINE_UPDATED, { machine: machine.metadata.name });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.patch(CapiMachines, machine, patch)),
      () => remember(work.object, machine, reconcile),
    );
  },
  markUpToDate(work: Work, reconcile: Reconcile): void {
    const { object: set, deployment } = work;
    const machine = machinesToMark(work, reconcile)[0];
    if (!machine || !deployment) return;
    const condition = {
      ...upToDateCondition(set, deployment, reconcile),
      observedGeneration: machine.metadata.generation,
    };
    reconcile.note(UP_TO_DATE_SET, { machine: machine.metadata.name, upToDate: condition.status === 'True' });
    patchConditions(CapiMachines, machine, reconcile, [condition]);
  },
  takeNextToMark: ({ toMark }: Work): void => void toMark?.shift(),
};
