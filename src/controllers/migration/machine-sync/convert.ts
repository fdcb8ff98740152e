import { nameAsLabel } from '../../cluster-api/api/defaults';
import { CLUSTER_NAME_LABEL, MACHINE_FINALIZER, PAUSED_ANNOTATION, SET_NAME_LABEL } from '../../cluster-api/api/names';
import type { InfraMachine, Machine, MachineSpec } from '../../cluster-api/api/types';
import { CapiMachines, CapiMachineSets } from '../../cluster-api/api/kinds';
import { AWSMachines } from '../../cluster-api/api/infrastructure';
import { MapiMachines, MapiMachineSets } from '../../machine-api/api/kinds';
import {
  CAPI_NAMESPACE,
  INSTANCE_STATE_ANNOTATION,
  MAPI_INSTANCE_TYPE_LABEL,
  MAPI_MACHINE_FINALIZER,
  MAPI_NAMESPACE,
  MAPI_REGION_LABEL,
  MAPI_ZONE_LABEL,
} from '../../machine-api/api/names';
import { readProviderSpec } from '../../machine-api/api/provider-spec';
import type { MapiMachine, MapiMachineSpec } from '../../machine-api/api/types';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, controllerReference, type StringMap, type TemplateMeta } from '../../../api/object';
import { required } from '../../../engine/required';
import { CREATES_LEADING_MACHINE, MIRRORS_COLUMNS, MIRRORS_MACHINE_STATUS } from '../switches';
import type { Reconcile } from '../../../runtime/reconcile';
import { infraSpecOf, machineToCapi, machineToMapi, problemForCapi, problemForMapi } from '../conversion/machine';
import { shaped } from '../sync/mirror';
import {
  clusterProblem,
  conversionProblem,
  mirrorIsPaused,
  settingOf,
  type Problem,
  type SyncWork,
} from '../sync/work';
import { convertOwners, ownerProblem } from './owners';

export type Work = SyncWork<MapiMachine, Machine>;

const NO_COLUMNS = {
  metadata: {
    labels: { [MAPI_INSTANCE_TYPE_LABEL]: null, [MAPI_REGION_LABEL]: null, [MAPI_ZONE_LABEL]: null },
    annotations: { [INSTANCE_STATE_ANNOTATION]: null },
  },
};

function mirrorsColumns(reconcile: Reconcile): boolean {
  return reconcile.switchValue(MIRRORS_COLUMNS);
}

function specProblem(work: Work, reconcile: Reconcile): Problem | undefined {
  const { from, mapi, capi, infra } = work;
  const toMapi = (): string | undefined =>
    infra ? problemForMapi(required(capi).spec) : 'its AWSMachine was not found';
  const [problem, direction] =
    from === 'mapi'
      ? [problemForCapi(mapi?.spec, reconcile), 'Machine API machine to Cluster API machine']
      : [toMapi(), 'Cluster API machine to Machine API machine'];
  return problem ? conversionProblem(work, reconcile, `failed to convert ${direction}: ${problem}`, true) : undefined;
}

/** Why the authoritative Machine cannot be converted, if it cannot. */
export function obstacleOf(work: Work, reconcile: Reconcile): Problem | undefined {
  if (work.from === 'mapi' && !mirrorIsPaused(work) && !reconcile.switchValue(CREATES_LEADING_MACHINE))
    return { reason: 'CAPIMachineNotFound', message: 'Cluster API machine not found', retry: true };
  return clusterProblem(reconcile) ?? ownerProblem(work, reconcile) ?? specProblem(work, reconcile);
}

function pausedAnnotation(work: Work): StringMap | undefined {
  return mirrorIsPaused(work) ? { [PAUSED_ANNOTATION]: '' } : undefined;
}

/** A running Cluster API set writes these to its Machines, even to paused ones. Reverting them would never end. */
function keptBySet(setName: string | undefined, reconcile: Reconcile): TemplateMeta & { spec?: Partial<MachineSpec> } {
  const set = setName === undefined ? undefined : reconcile.view.get(CapiMachineSets, CAPI_NAMESPACE, setName);
  if (!set || annotationOf(set, PAUSED_ANNOTATION) !== undefined) return {};
  const { metadata, spec } = set.spec.template;
  const { minReadySeconds, readinessGates, deletion } = spec;
  return { ...metadata, spec: { minReadySeconds, readinessGates, deletion } };
}

/**
 * openshift/cluster-capi-operator 4716dec071, reconcileMAPIMachinetoCAPIMachine. Labels and annotations
 * are merged over the mirror's own, so removing one does not propagate.
 */
export function convertToCapi(work: Work, reconcile: Reconcile): void {
  const [mapi, { capi }] = [required(work.mapi), work];
  const setting = settingOf(reconcile);
  const ownerReferences = convertOwners(work, setting.clusterOwner, reconcile);
  const infraName = capi?.spec.infrastructureRef.name ?? reconcile.name;
  const { metadata, spec } = machineToCapi(
    mirrorsColumns(reconcile) ? mergePatch(mapi, NO_COLUMNS) : mapi,
    { kind: AWSMachines, name: infraName },
    setting,
  );
  const setName = ownerReferences.find(({ kind }) => kind === CapiMachineSets.kind)?.name;
  const kept = keptBySet(setName, reconcile);
  const content = {
    labels: {
      ...capi?.metadata.labels,
      ...metadata.labels,
      ...kept.labels,
      ...(setName && { [SET_NAME_LABEL]: nameAsLabel(setName) }),
    },
    annotations: {
      ...capi?.metadata.annotations,
      ...metadata.annotations,
      ...kept.annotations,
      ...pausedAnnotation(work),
    },
    ownerReferences,
  };
  const fresh = { name: reconcile.name, namespace: CAPI_NAMESPACE, finalizers: [MACHINE_FINALIZER] };
  work.wanted = shaped(CapiMachines, capi, fresh, content, mergePatch(spec, kept.spec ?? {}));
}

/** It needs the Cluster API Machine's uid, so it is worked out once that exists. */
export function wantedInfra(work: Work): InfraMachine {
  const [capi, { infra }] = [required(work.capi), work];
  const content = {
    labels: { ...infra?.metadata.labels, [CLUSTER_NAME_LABEL]: capi.spec.clusterName },
    annotations: { ...infra?.metadata.annotations, ...pausedAnnotation(work) },
    ownerReferences: [controllerReference(capi)],
  };
  const fresh = { name: capi.spec.infrastructureRef.name, namespace: CAPI_NAMESPACE };
  return shaped(AWSMachines, infra, fresh, content, { ...infra?.spec, ...infraSpecOf(work.mapi?.spec) });
}

export function mirrorsStatus(reconcile: Reconcile): boolean {
  return reconcile.switchValue(MIRRORS_MACHINE_STATUS);
}

/** What fills the TYPE, REGION, ZONE and STATE columns, since the paused Machine controller does not. */
function columnMetadata(spec: MapiMachineSpec, infra: InfraMachine): object {
  const { type, region, zone } = readProviderSpec(spec);
  return {
    labels: { [MAPI_INSTANCE_TYPE_LABEL]: type, [MAPI_REGION_LABEL]: region, [MAPI_ZONE_LABEL]: zone },
    annotations: { [INSTANCE_STATE_ANNOTATION]: infra.status?.instanceState },
  };
}

/** reconcileCAPIMachinetoMAPIMachine. */
export function convertToMapi(work: Work, reconcile: Reconcile): void {
  const [capi, infra, { mapi }] = [required(work.capi), required(work.infra), work];
  const setting = settingOf(reconcile);
  const ownerReferences = convertOwners(work, setting.clusterOwner, reconcile);
  const base =
    mapi ?? reconcile.view.get(MapiMachineSets, MAPI_NAMESPACE, ownerReferences[0]?.name ?? '')?.spec.template;
  const { metadata, spec } = machineToMapi(capi, infra.spec ?? {}, base, setting);
  const columns = mirrorsColumns(reconcile) ? columnMetadata(spec, infra) : {};
  const { labels, annotations = {} } = mergePatch<TemplateMeta>(metadata, columns);
  const fresh = { name: reconcile.name, namespace: MAPI_NAMESPACE, finalizers: [MAPI_MACHINE_FINALIZER] };
  const authoritativeAPI = mapi?.spec.authoritativeAPI ?? 'ClusterAPI';
  work.wanted = shaped(
    MapiMachines,
    mapi,
    fresh,
    { labels, annotations, ownerReferences },
    { ...spec, authoritativeAPI },
  );
}
