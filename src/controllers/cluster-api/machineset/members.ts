import { nameAsLabel } from '../../../api/cluster-api/defaults';
import {
  DEPLOYMENT_NAME_LABEL,
  REMEDIATE_MACHINE_ANNOTATION,
  REVISION_ANNOTATION,
  SET_NAME_LABEL,
} from '../../../api/cluster-api/names';
import type { Machine, MachineSet } from '../../../api/cluster-api/types';
import { withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf, type Key } from '../../../api/key';
import { CapiMachines } from '../../../api/kinds/cluster-api';
import { mergePatch, type Patch } from '../../../api/merge-patch';
import { annotationOf, byName, isDeleting, labelOf, type KubeObject, type TemplateMeta } from '../../../api/object';
import { scaledValue } from '../../../api/quantity';
import { compareText, count } from '../../../engine/order';
import {
  deletingMachinesCount,
  deletingMachinesGetTimeouts,
  upToDateWriter,
  writesV1beta2Status,
} from '../../../versions/switches/cluster-api';
import type { Reconcile } from '../../../runtime/reconcile';
import { metadataToApply, rememberApplied } from '../common/applied';
import { summaryOf } from '../common/conditions';
import { adopt, membersOf } from '../common/members';
import { ownByCluster } from '../common/opening';
import { inPlaceFields, upToDateCondition } from '../common/template';
import { MACHINE_UPDATED, REMEDIATED, REMEDIATION_HELD, UP_TO_DATE_SET } from './rules';
import { wantedOf, type Work } from './work';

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

function inPlacePatch(machine: Machine, set: MachineSet, reconcile: Reconcile): Patch<Machine> | undefined {
  const { template } = set.spec;
  const agreed = reconcile.memory(agreements);
  const last = agreed.get(machine.metadata.uid);
  const sameWish = last?.set.spec.template === template && last.set.metadata.labels === set.metadata.labels;
  if (sameWish && sameIntent(machine, last.machine)) return undefined;
  if (isDeleting(machine) && !reconcile.position(deletingMachinesGetTimeouts)) return undefined;
  // The webhook would default an unset deletion timeout again, so the Machine's own stays.
  const { nodeDeletionTimeoutSeconds } = machine.spec.deletion ?? {};
  const spec = inPlaceFields({ ...template.spec, deletion: { nodeDeletionTimeoutSeconds, ...template.spec.deletion } });
  const wanted = machineMetadata(set);
  const patch = isDeleting(machine) ? { spec } : { metadata: metadataToApply(machine, wanted, reconcile), spec };
  if (mergePatch(machine, patch) !== machine) return patch;
  rememberApplied(machine, wanted, reconcile);
  agreed.set(machine.metadata.uid, { machine, set });
  return undefined;
}

/** Cluster API v1.11.3, machineset_controller.go, sortMachinesToRemediate. */
function byRemediationOrder(a: Machine, b: Machine): number {
  const asked = (machine: Machine): number => Number(annotationOf(machine, REMEDIATE_MACHINE_ANNOTATION) !== undefined);
  return asked(b) - asked(a) || compareText(b.metadata.creationTimestamp, a.metadata.creationTimestamp) || byName(a, b);
}

export const memberGuards = {
  hasOrphan: ({ orphans }: Work): boolean => orphans.length > 0,
  mayRemediate: ({ toRemediate }: Work): boolean => toRemediate.length > 0,
  machineDiffers: ({ toUpdate }: Work): boolean => toUpdate.length > 0,
  upToDateIsStale: ({ toMark }: Work): boolean => toMark.length > 0,
};

export const memberActions = {
  listMachines(work: Work, reconcile: Reconcile): void {
    const { members, orphans } = membersOf(work.object, CapiMachines, reconcile);
    work.machines = reconcile.position(deletingMachinesCount)
      ? members
      : members.filter((machine): boolean => !isDeleting(machine));
    work.orphans = orphans;
    if (!work.deployment && labelOf(work.object, DEPLOYMENT_NAME_LABEL) === undefined) ownByCluster(work);
  },
  adoptMachine(work: Work, reconcile: Reconcile): void {
    adopt(work.object, CapiMachines, work.orphans.shift() as Machine, reconcile);
  },
  findUnhealthy(work: Work, reconcile: Reconcile): void {
    const { deployment, object: set } = work;
    const flagged = work.machines.filter((machine): boolean => summaryOf(machine).awaitsRemediation);
    const waiting = flagged.filter((machine): boolean => !isDeleting(machine)).sort(byRemediationOrder);
    const oldSet =
      deployment !== undefined &&
      annotationOf(deployment, REVISION_ANNOTATION) !== annotationOf(set, REVISION_ANNOTATION);
    const limit =
      scaledValue(
        deployment?.spec.remediation?.maxInFlight ?? Infinity,
        deployment?.spec.replicas ?? wantedOf(work),
        'up',
      ) ?? Infinity;
    work.toRemediate = waiting.splice(0, oldSet ? 0 : Math.max(0, limit - count(flagged, isDeleting)));
    if (waiting.length === 0) return;
    const about = waiting.map((machine): Key => keyOf(CapiMachines, machine));
    reconcile.note(REMEDIATION_HELD, { set: reconcile.name, unhealthy: waiting.length, oldSet }, { about });
  },
  remediate(work: Work, reconcile: Reconcile): void {
    const machine = work.toRemediate.shift() as Machine;
    reconcile.note(REMEDIATED, { machine: machine.metadata.name }, { about: [keyOf(CapiMachines, machine)] });
    reconcile.write((client): unknown => ignoring('NotFound', (): unknown => client.delete(CapiMachines, machine)));
  },
  compareMachines(work: Work, reconcile: Reconcile): void {
    const { deployment, object: set } = work;
    for (const machine of work.machines) {
      const patch = inPlacePatch(machine, set, reconcile);
      if (patch) work.toUpdate.push({ machine, patch });
    }
    if (!deployment || !reconcile.position(writesV1beta2Status) || reconcile.position(upToDateWriter) !== 'machineset')
      return;
    const field = upToDateCondition(set, deployment, reconcile).status === 'True' ? 'upToDate' : 'outdated';
    work.toMark = work.machines.filter((machine): boolean => !summaryOf(machine)[field]);
  },
  updateMachine(work: Work, reconcile: Reconcile): void {
    const { machine, patch } = work.toUpdate.shift() as Work['toUpdate'][number];
    reconcile.note(MACHINE_UPDATED, { machine: machine.metadata.name });
    reconcile.write((client): unknown =>
      ignoring('NotFound', (): unknown => client.patch(CapiMachines, machine, patch)),
    );
  },
  markUpToDate({ toMark, object: set, deployment }: Work, reconcile: Reconcile): void {
    const machine = toMark.shift() as Machine;
    const condition = {
      ...upToDateCondition(set, deployment as NonNullable<Work['deployment']>, reconcile),
      observedGeneration: machine.metadata.generation,
    };
    reconcile.note(UP_TO_DATE_SET, { machine: machine.metadata.name, upToDate: condition.status === 'True' });
    reconcile.write((client): unknown =>
      ignoring('NotFound', (): unknown => {
        const conditions = withConditions(
          client.get(CapiMachines, machine).status?.conditions,
          [condition],
          reconcile.now,
        );
        return client.patchStatus(CapiMachines, machine, { conditions });
      }),
    );
  },
};
