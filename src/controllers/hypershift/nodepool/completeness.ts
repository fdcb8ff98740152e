import type { MachineDeployment } from '../../cluster-api/api/types';
import { CONVERSION_DATA, readConversionData } from '../api/conversion-data';
import { annotationOf } from '../../../api/object';
import type { Switches } from '../../../versions/profile';
import { completenessCheck } from '../switches';

// nodepool_controller.go, MachineDeploymentComplete, in its three forms. None looks at a Machine or a MachineSet.

type CompletenessForm = 'v1beta1Only' | 'withConversionData' | 'withV1beta2';

export function completenessForm(release: Switches): CompletenessForm {
  return release.switchValue(completenessCheck);
}

/** A deployment's counts as API version v1beta1 shows them, and the verdict on them. */
export interface Reading {
  desired: number;
  replicas: number;
  updated: number;
  available: number;
  complete: boolean;
  /** What stood in the way, if those three counts did not. */
  objection?: 'generation' | 'conversionData' | 'v1beta2';
  /** The counts of the cross-check that objected. */
  crossCheck?: { upToDate: number; available: number };
}

type Objection = Pick<Reading, 'objection' | 'crossCheck'> | undefined;

/** f1b235f0af, machineDeploymentCompleteFromConversionData. */
function conversionDataObjection(deployment: MachineDeployment): Objection {
  const copy = readConversionData(annotationOf(deployment, CONVERSION_DATA));
  if (!copy) return undefined;
  const { replicas = 0, upToDateReplicas = 0, availableReplicas = 0, observedGeneration = 0 } = copy.status ?? {};
  const agrees =
    [replicas, upToDateReplicas, availableReplicas].every((count) => count === (copy.spec?.replicas ?? 0)) &&
    observedGeneration >= (deployment.metadata.generation ?? 0);
  return agrees
    ? undefined
    : { objection: 'conversionData', crossCheck: { upToDate: upToDateReplicas, available: availableReplicas } };
}

/** 5ae09a372a, machineDeploymentCompleteFromV1Beta2Status. */
function v1beta2Objection({ status = {} }: MachineDeployment, desired: number): Objection {
  const { upToDateReplicas, availableReplicas, readyReplicas, conditions } = status;
  const absent = (upToDateReplicas ?? availableReplicas ?? readyReplicas ?? conditions) === undefined;
  const agrees = absent || (upToDateReplicas === desired && availableReplicas === desired);
  return agrees
    ? undefined
    : { objection: 'v1beta2', crossCheck: { upToDate: upToDateReplicas ?? 0, available: availableReplicas ?? 0 } };
}

function objectionTo(deployment: MachineDeployment, desired: number, form: CompletenessForm): Objection {
  const { metadata, status } = deployment;
  if ((status?.observedGeneration ?? 0) < (metadata.generation ?? 0)) return { objection: 'generation' };
  if (form === 'withConversionData') return conversionDataObjection(deployment);
  return form === 'withV1beta2' ? v1beta2Objection(deployment, desired) : undefined;
}

/** `desired` is the count that this reconcile is about to write. */
export function readingOf(deployment: MachineDeployment, desired: number, form: CompletenessForm): Reading {
  const { replicas = 0, deprecated } = deployment.status ?? {};
  const { updatedReplicas: updated = 0, availableReplicas: available = 0 } = deprecated?.v1beta1 ?? {};
  const counts = { desired, replicas, updated, available };
  if (replicas !== desired || updated !== desired || available !== desired) return { ...counts, complete: false };
  const objection = objectionTo(deployment, desired, form);
  return { ...counts, complete: !objection, ...objection };
}
