import equal from 'fast-deep-equal';
import { autoscalerContainer } from '../api/deployment';
import { clusterAutoscalerProblem, machineAutoscalerProblem } from '../api/validation';
import { ignoring } from '../../../api/errors';
import { keyFor, keyOf } from '../../../api/key';
import { MachineAutoscalers, type ClusterAutoscaler, type MachineAutoscaler, type TargetReference } from '../api/kinds';
import { MapiMachineSets } from '../../machine-api/api/kinds';
import { Deployments, type Deployment } from '../../../api/kinds/workloads';
import { MAPI_NAMESPACE } from '../../machine-api/api/names';
import type { MapiMachineSet } from '../../machine-api/api/types';
import {
  annotationOf,
  controllerReference,
  hasFinalizer,
  isDeleting,
  nameOf,
  withFinalizer,
  withoutFinalizer,
  type KubeObject,
} from '../../../api/object';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { operatorCopiesCapacityKeys } from './switches';
import { deploymentFor, OPERATOR_DEPLOYMENT } from './arguments';
import {
  BOUNDS_REMOVED,
  BOUNDS_WRITTEN,
  DEPLOYED,
  FINALIZER_CHANGED,
  NO_AUTOSCALER,
  REFUSED,
  TARGET_RECORDED,
} from './rules';
import { copiedCapacity, MAX_ANNOTATION, MIN_ANNOTATION, OWNER_ANNOTATION, TARGET_FINALIZER } from './target';

export interface Work {
  object: KubeObject;
  /** The same object, under whichever kind it has. */
  clusterAutoscaler?: ClusterAutoscaler;
  machineAutoscaler?: MachineAutoscaler;
}

function isSupported(reference: TargetReference | undefined): reference is TargetReference {
  return reference?.kind === MapiMachineSets.kind && reference.apiVersion === MapiMachineSets.apiVersion;
}

function setOf(reference: TargetReference | undefined, reconcile: Reconcile): MapiMachineSet | undefined {
  return isSupported(reference) ? reconcile.view.get(MapiMachineSets, MAPI_NAMESPACE, reference.name) : undefined;
}

function targetOf({ machineAutoscaler }: Work, reconcile: Reconcile): MapiMachineSet | undefined {
  return setOf(machineAutoscaler?.spec?.scaleTargetRef, reconcile);
}

function problemOf({ clusterAutoscaler, machineAutoscaler }: Work): string | undefined {
  return clusterAutoscaler
    ? clusterAutoscalerProblem(clusterAutoscaler)
    : machineAutoscalerProblem(required(machineAutoscaler));
}

function deploymentOf(reconcile: Reconcile): Deployment | undefined {
  return reconcile.view.get(Deployments, MAPI_NAMESPACE, OPERATOR_DEPLOYMENT);
}

function boundsOf({ machineAutoscaler }: Work, reconcile: Reconcile): Record<string, string> {
  const spec = machineAutoscaler?.spec;
  return {
    [OWNER_ANNOTATION]: `${reconcile.namespace}/${reconcile.name}`,
    [MIN_ANNOTATION]: String(spec?.minReplicas),
    [MAX_ANNOTATION]: String(spec?.maxReplicas),
  };
}

function boundsDiffer(work: Work, reconcile: Reconcile): boolean {
  const set = targetOf(work, reconcile);
  return Object.entries(boundsOf(work, reconcile)).some(([key, value]) => annotationOf(set, key) !== value);
}

/** The real operator retries for ever. This one waits for a change. */
function refuse(
  { object, machineAutoscaler }: Work,
  reconcile: Reconcile,
  problem: string,
  event?: [reason: string, prefix: string],
): void {
  const label = `${object.kind} ${reconcile.name}`;
  const target = machineAutoscaler?.spec?.scaleTargetRef?.name;
  reconcile.note(
    REFUSED,
    { object: label, problem },
    { about: target ? [keyFor(MapiMachineSets, MAPI_NAMESPACE, target)] : [] },
  );
  if (!event) return reconcile.notice(`${label} has no effect: ${problem}.`);
  reconcile.event(inOperatorNamespace(object), 'Warning', event[0], `${event[1]}: ${problem}`);
  reconcile.log(`${reconcile.name}: ${event[1]}: ${problem}`, 'error');
  reconcile.notice(`${label} had no effect when it was applied: ${problem}.`);
}

function inOperatorNamespace(object: KubeObject): KubeObject {
  return { ...object, metadata: { ...object.metadata, namespace: MAPI_NAMESPACE } };
}

function setFinalizer({ object }: Work, reconcile: Reconcile, held: boolean): void {
  if (hasFinalizer(object, TARGET_FINALIZER) === held) return;
  const finalizers = (held ? withFinalizer : withoutFinalizer)(object, TARGET_FINALIZER);
  reconcile.note(FINALIZER_CHANGED, { autoscaler: reconcile.name, held });
  reconcile.write((client) =>
    ignoring('NotFound', () => client.patch(MachineAutoscalers, object, { metadata: { finalizers } })),
  );
}

export const guards = {
  isClusterAutoscaler: ({ clusterAutoscaler }: Work): boolean => clusterAutoscaler !== undefined,
  invalid: (work: Work): boolean => problemOf(work) !== undefined,
  flagsDiffer({ clusterAutoscaler }: Work, reconcile: Reconcile): boolean {
    const deployment = deploymentOf(reconcile);
    const [wanted] = deploymentFor(required(clusterAutoscaler), reconcile).spec.template.spec.containers;
    const present = deployment && autoscalerContainer(deployment);
    return !equal([present?.args, present?.env], [wanted?.args, wanted?.env]);
  },
  inOtherNamespace: (_: Work, reconcile: Reconcile): boolean => reconcile.namespace !== MAPI_NAMESPACE,
  deleting: ({ object }: Work): boolean => isDeleting(object),
  retargeted({ machineAutoscaler }: Work): boolean {
    const { spec, status } = required(machineAutoscaler);
    return status?.lastTargetRef !== undefined && !equal(status.lastTargetRef, spec?.scaleTargetRef);
  },
  targetMissing: (work: Work, reconcile: Reconcile): boolean => targetOf(work, reconcile) === undefined,
  targetTaken(work: Work, reconcile: Reconcile): Verdict {
    const owner = annotationOf(targetOf(work, reconcile), OWNER_ANNOTATION);
    return given(owner !== undefined && owner !== `${reconcile.namespace}/${reconcile.name}`, { owner });
  },
  boundsDiffer,
  // cluster-capi-operator 409c6b44c8: machine-api-machine-set-vap.yaml does not exempt this operator. Before it, the sync undid the write.
  boundsDifferOnMirror: (work: Work, reconcile: Reconcile): boolean =>
    reconcile.installation.migration &&
    targetOf(work, reconcile)?.status?.authoritativeAPI === 'ClusterAPI' &&
    boundsDiffer(work, reconcile),
  noAutoscaler: (_: Work, reconcile: Reconcile): boolean => !reconcile.view.list(Deployments).some(autoscalerContainer),
};

export const actions = {
  reportInvalid: (work: Work, reconcile: Reconcile): void =>
    refuse(work, reconcile, problemOf(work) ?? '', ['FailedValidation', `${work.object.kind} validation error`]),
  reportNamespace: (work: Work, reconcile: Reconcile): void =>
    refuse(work, reconcile, `the operator reads MachineAutoscalers only in ${MAPI_NAMESPACE}`),
  reportMissing(work: Work, reconcile: Reconcile): void {
    const reference = work.machineAutoscaler?.spec?.scaleTargetRef;
    const problem = isSupported(reference)
      ? `MachineSet.machine.openshift.io "${reference.name}" not found`
      : `unsupported MachineAutoscaler target (it must be a MachineSet of ${MapiMachineSets.apiVersion})`;
    refuse(work, reconcile, problem, ['FailedGetTarget', 'Error getting target']);
  },
  reportTaken: (work: Work, reconcile: Reconcile): void =>
    refuse(work, reconcile, 'already owned by another MachineAutoscaler', [
      'FailedSetOwner',
      'Error setting target owner',
    ]),
  reportMirror: (work: Work, reconcile: Reconcile): void =>
    refuse(work, reconcile, 'its MachineSet is a mirror of a Cluster API set, and keeps no annotation of its own'),
  deploy({ object, clusterAutoscaler }: Work, reconcile: Reconcile): void {
    const existing = deploymentOf(reconcile);
    const restart = existing !== undefined;
    const { metadata, spec } = deploymentFor(required(clusterAutoscaler), reconcile);
    reconcile.note(DEPLOYED, { restart }, { about: [keyFor(Deployments, MAPI_NAMESPACE, OPERATOR_DEPLOYMENT)] });
    reconcile.write(
      (client) => {
        if (existing)
          return client.update(Deployments, { ...existing, spec: { ...existing.spec, template: spec.template } });
        return client.create(Deployments, {
          metadata: { ...metadata, ownerReferences: [controllerReference(object)] },
          spec,
        });
      },
      () =>
        reconcile.event(
          inOperatorNamespace(object),
          'Normal',
          restart ? 'SuccessfulUpdate' : 'SuccessfulCreate',
          `${restart ? 'Updated' : 'Created'} ClusterAutoscaler deployment: ${MAPI_NAMESPACE}/${OPERATOR_DEPLOYMENT}`,
        ),
    );
  },
  removeBounds({ machineAutoscaler }: Work, reconcile: Reconcile): void {
    const set = setOf(machineAutoscaler?.status?.lastTargetRef, reconcile);
    if (!set || annotationOf(set, OWNER_ANNOTATION) !== `${reconcile.namespace}/${reconcile.name}`) return;
    const annotations = { [OWNER_ANNOTATION]: null, [MIN_ANNOTATION]: null, [MAX_ANNOTATION]: null };
    reconcile.note(
      BOUNDS_REMOVED,
      { set: nameOf(set), autoscaler: reconcile.name },
      { about: [keyOf(MapiMachineSets, set)] },
    );
    reconcile.write((client) =>
      ignoring('NotFound', () => client.patch(MapiMachineSets, set, { metadata: { annotations } })),
    );
  },
  addFinalizer: (work: Work, reconcile: Reconcile): void => setFinalizer(work, reconcile, true),
  removeFinalizer: (work: Work, reconcile: Reconcile): void => setFinalizer(work, reconcile, false),
  recordTarget(work: Work, reconcile: Reconcile): void {
    const object = required(work.machineAutoscaler);
    const lastTargetRef = object.spec?.scaleTargetRef;
    if (equal(object.status?.lastTargetRef, lastTargetRef)) return;
    reconcile.note(TARGET_RECORDED, { autoscaler: reconcile.name, set: lastTargetRef?.name ?? '' });
    reconcile.write((client) => client.patchStatus(MachineAutoscalers, object, { lastTargetRef }));
  },
  writeBounds(work: Work, reconcile: Reconcile): void {
    const set = required(targetOf(work, reconcile));
    const { minReplicas: min = 0, maxReplicas: max = 0 } = work.machineAutoscaler?.spec ?? {};
    const copies = reconcile.switchValue(operatorCopiesCapacityKeys)
      ? copiedCapacity(set.metadata.annotations ?? {})
      : {};
    const annotations = { ...copies, ...boundsOf(work, reconcile) };
    reconcile.note(BOUNDS_WRITTEN, { set: nameOf(set), min, max }, { about: [keyOf(MapiMachineSets, set)] });
    reconcile.write(
      (client) => client.patch(MapiMachineSets, set, { metadata: { annotations } }),
      () =>
        reconcile.event(
          work.object,
          'Normal',
          'SuccessfulUpdate',
          `Updated MachineAutoscaler target: ${MAPI_NAMESPACE}/${nameOf(set)}`,
        ),
    );
  },
  reportNoAutoscaler({ machineAutoscaler }: Work, reconcile: Reconcile): void {
    const set = machineAutoscaler?.spec?.scaleTargetRef.name ?? '';
    reconcile.note(NO_AUTOSCALER, { set }, { about: [keyFor(MapiMachineSets, MAPI_NAMESPACE, set)] });
  },
};
