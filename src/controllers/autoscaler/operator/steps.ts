import equal from 'fast-deep-equal';
import { autoscalerContainer } from '../../../api/autoscaling/deployment';
import { clusterAutoscalerProblem, machineAutoscalerProblem } from '../../../api/autoscaling/validation';
import { ignoring } from '../../../api/errors';
import { keyFor, keyOf } from '../../../api/key';
import {
  ClusterAutoscalers,
  MachineAutoscalers,
  type ClusterAutoscaler,
  type MachineAutoscaler,
  type TargetReference,
} from '../../../api/kinds/autoscaling';
import { MapiMachineSets } from '../../../api/kinds/machine-api';
import { Deployments, type Deployment } from '../../../api/kinds/workloads';
import { MAPI_NAMESPACE } from '../../../api/machine-api/names';
import type { MapiMachineSet } from '../../../api/machine-api/types';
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
import { operatorCopiesCapacityKeys } from '../../../versions/switches/autoscaler-operator';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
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

/** The one object is of either kind. */
export interface Work {
  object: ClusterAutoscaler & MachineAutoscaler;
}

function isSupported(reference: TargetReference | undefined): reference is TargetReference {
  return reference?.kind === MapiMachineSets.kind && reference.apiVersion === MapiMachineSets.apiVersion;
}

function setOf(reference: TargetReference | undefined, pass: Pass): MapiMachineSet | undefined {
  return isSupported(reference) ? pass.view.get(MapiMachineSets, MAPI_NAMESPACE, reference.name) : undefined;
}

function targetOf({ object }: Work, pass: Pass): MapiMachineSet | undefined {
  return setOf(object.spec?.scaleTargetRef, pass);
}

function problemOf({ object }: Work): string | undefined {
  return object.kind === ClusterAutoscalers.kind ? clusterAutoscalerProblem(object) : machineAutoscalerProblem(object);
}

function deploymentOf(pass: Pass): Deployment | undefined {
  return pass.view.get(Deployments, MAPI_NAMESPACE, OPERATOR_DEPLOYMENT);
}

function boundsOf({ object: { spec } }: Work, pass: Pass): Record<string, string> {
  return {
    [OWNER_ANNOTATION]: `${pass.namespace}/${pass.name}`,
    [MIN_ANNOTATION]: String(spec?.minReplicas),
    [MAX_ANNOTATION]: String(spec?.maxReplicas),
  };
}

function boundsDiffer(work: Work, pass: Pass): boolean {
  const set = targetOf(work, pass);
  return Object.entries(boundsOf(work, pass)).some(([key, value]): boolean => annotationOf(set, key) !== value);
}

/** The real operator retries for ever. This one waits for a change. */
function refuse({ object }: Work, pass: Pass, problem: string, event?: [reason: string, prefix: string]): void {
  const label = `${object.kind} ${pass.name}`;
  const target = object.spec?.scaleTargetRef?.name;
  pass.note(
    REFUSED,
    { object: label, problem, pitfall: true },
    { about: target ? [keyFor(MapiMachineSets, MAPI_NAMESPACE, target)] : [] },
  );
  if (!event) return pass.notice(`${label} has no effect: ${problem}.`);
  pass.event(inOperatorNamespace(object), 'Warning', event[0], `${event[1]}: ${problem}`);
  pass.log(`${pass.name}: ${event[1]}: ${problem}`, 'error');
  pass.notice(`${label} had no effect when it was applied: ${problem}.`);
}

function inOperatorNamespace(object: KubeObject): KubeObject {
  return { ...object, metadata: { ...object.metadata, namespace: MAPI_NAMESPACE } };
}

function setFinalizer({ object }: Work, pass: Pass, held: boolean): void {
  if (hasFinalizer(object, TARGET_FINALIZER) === held) return;
  const finalizers = (held ? withFinalizer : withoutFinalizer)(object, TARGET_FINALIZER);
  pass.note(FINALIZER_CHANGED, { autoscaler: pass.name, held });
  pass.write((client): unknown =>
    ignoring('NotFound', (): unknown => client.patch(MachineAutoscalers, object, { metadata: { finalizers } })),
  );
}

export const guards = {
  isClusterAutoscaler: ({ object }: Work): boolean => object.kind === ClusterAutoscalers.kind,
  invalid: (work: Work): boolean => problemOf(work) !== undefined,
  flagsDiffer({ object }: Work, pass: Pass): boolean {
    const deployment = deploymentOf(pass);
    const [wanted] = deploymentFor(object, pass).spec.template.spec.containers;
    const present = deployment && autoscalerContainer(deployment);
    return !equal([present?.args, present?.env], [wanted?.args, wanted?.env]);
  },
  inOtherNamespace: (_: Work, pass: Pass): boolean => pass.namespace !== MAPI_NAMESPACE,
  deleting: ({ object }: Work): boolean => isDeleting(object),
  retargeted: ({ object: { spec, status } }: Work): boolean =>
    status?.lastTargetRef !== undefined && !equal(status.lastTargetRef, spec?.scaleTargetRef),
  targetMissing: (work: Work, pass: Pass): boolean => targetOf(work, pass) === undefined,
  targetTaken(work: Work, pass: Pass): Verdict {
    const owner = annotationOf(targetOf(work, pass), OWNER_ANNOTATION);
    return given(owner !== undefined && owner !== `${pass.namespace}/${pass.name}`, { owner });
  },
  boundsDiffer,
  // cluster-capi-operator 409c6b44c8: machine-api-machine-set-vap.yaml does not exempt this operator. Before it, the sync undid the write.
  boundsDifferOnMirror: (work: Work, pass: Pass): boolean =>
    pass.installation.migration &&
    targetOf(work, pass)?.status?.authoritativeAPI === 'ClusterAPI' &&
    boundsDiffer(work, pass),
  noAutoscaler: (_: Work, pass: Pass): boolean => !pass.view.list(Deployments).some(autoscalerContainer),
};

export const actions = {
  reportInvalid: (work: Work, pass: Pass): void =>
    refuse(work, pass, problemOf(work) ?? '', ['FailedValidation', `${work.object.kind} validation error`]),
  reportNamespace: (work: Work, pass: Pass): void =>
    refuse(work, pass, `the operator reads MachineAutoscalers only in ${MAPI_NAMESPACE}`),
  reportMissing(work: Work, pass: Pass): void {
    const reference = work.object.spec?.scaleTargetRef;
    const problem = isSupported(reference)
      ? `MachineSet.machine.openshift.io "${reference.name}" not found`
      : `unsupported MachineAutoscaler target (it must be a MachineSet of ${MapiMachineSets.apiVersion})`;
    refuse(work, pass, problem, ['FailedGetTarget', 'Error getting target']);
  },
  reportTaken: (work: Work, pass: Pass): void =>
    refuse(work, pass, 'already owned by another MachineAutoscaler', ['FailedSetOwner', 'Error setting target owner']),
  reportMirror: (work: Work, pass: Pass): void =>
    refuse(work, pass, 'its MachineSet is a mirror of a Cluster API set, and keeps no annotation of its own'),
  deploy({ object }: Work, pass: Pass): void {
    const restart = deploymentOf(pass) !== undefined;
    const { metadata, spec } = deploymentFor(object, pass);
    pass.note(DEPLOYED, { restart }, { about: [keyFor(Deployments, MAPI_NAMESPACE, OPERATOR_DEPLOYMENT)] });
    pass.write(
      (client): unknown => {
        const live = client.view.get(Deployments, MAPI_NAMESPACE, OPERATOR_DEPLOYMENT);
        if (live) return client.patch(Deployments, live, { spec: { template: spec.template } });
        return client.create(Deployments, {
          metadata: { ...metadata, ownerReferences: [controllerReference(object)] },
          spec,
        });
      },
      (): void =>
        pass.event(
          inOperatorNamespace(object),
          'Normal',
          restart ? 'SuccessfulUpdate' : 'SuccessfulCreate',
          `${restart ? 'Updated' : 'Created'} ClusterAutoscaler deployment: ${MAPI_NAMESPACE}/${OPERATOR_DEPLOYMENT}`,
        ),
    );
  },
  removeBounds({ object }: Work, pass: Pass): void {
    const set = setOf(object.status?.lastTargetRef, pass);
    if (!set || annotationOf(set, OWNER_ANNOTATION) !== `${pass.namespace}/${pass.name}`) return;
    const annotations = { [OWNER_ANNOTATION]: null, [MIN_ANNOTATION]: null, [MAX_ANNOTATION]: null };
    pass.note(BOUNDS_REMOVED, { set: nameOf(set), autoscaler: pass.name }, { about: [keyOf(MapiMachineSets, set)] });
    pass.write((client): unknown =>
      ignoring('NotFound', (): unknown => client.patch(MapiMachineSets, set, { metadata: { annotations } })),
    );
  },
  addFinalizer: (work: Work, pass: Pass): void => setFinalizer(work, pass, true),
  removeFinalizer: (work: Work, pass: Pass): void => setFinalizer(work, pass, false),
  recordTarget({ object }: Work, pass: Pass): void {
    const lastTargetRef = object.spec?.scaleTargetRef;
    if (equal(object.status?.lastTargetRef, lastTargetRef)) return;
    pass.note(TARGET_RECORDED, { autoscaler: pass.name, set: lastTargetRef?.name ?? '' });
    pass.write((client): unknown => client.patchStatus(MachineAutoscalers, object, { lastTargetRef }));
  },
  writeBounds(work: Work, pass: Pass): void {
    const set = targetOf(work, pass) as MapiMachineSet;
    const { minReplicas: min = 0, maxReplicas: max = 0 } = work.object.spec ?? {};
    const copies = pass.position(operatorCopiesCapacityKeys) ? copiedCapacity(set.metadata.annotations ?? {}) : {};
    const annotations = { ...copies, ...boundsOf(work, pass) };
    pass.note(BOUNDS_WRITTEN, { set: nameOf(set), min, max }, { about: [keyOf(MapiMachineSets, set)] });
    pass.write(
      (client): unknown => client.patch(MapiMachineSets, set, { metadata: { annotations } }),
      (): void =>
        pass.event(
          work.object,
          'Normal',
          'SuccessfulUpdate',
          `Updated MachineAutoscaler target: ${MAPI_NAMESPACE}/${nameOf(set)}`,
        ),
    );
  },
  reportNoAutoscaler({ object }: Work, pass: Pass): void {
    const set = object.spec?.scaleTargetRef.name ?? '';
    pass.note(NO_AUTOSCALER, { set, pitfall: true }, { about: [keyFor(MapiMachineSets, MAPI_NAMESPACE, set)] });
  },
};
