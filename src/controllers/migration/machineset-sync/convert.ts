import { CLUSTER_NAME_LABEL, PAUSED_ANNOTATION } from '../../cluster-api/api/names';
import type { InfraTemplate, MachineSet } from '../../cluster-api/api/types';
import { CapiMachineSets, Clusters } from '../../cluster-api/api/kinds';
import { AWSMachineTemplates } from '../../cluster-api/api/infrastructure';
import { MapiMachineSets } from '../../machine-api/api/kinds';
import { CAPI_NAMESPACE, MAPI_SET_LABEL } from '../../machine-api/api/names';
import type { MapiMachineSet } from '../../machine-api/api/types';
import { mergePatch } from '../../../api/merge-patch';
import { nameAsLabel } from '../../cluster-api/api/defaults';
import { hashValue, toHex } from '../../../engine/hash';
import { required } from '../../../engine/required';
import { HASHES_TEMPLATES, STARTS_LEADING_SET } from '../switches';
import type { Reconcile } from '../../../runtime/reconcile';
import { deletePolicyOf } from '../../machine-api/machineset/delete-order';
import { infraSpecOf, machineToCapi, machineToMapi, problemForCapi, problemForMapi } from '../conversion/machine';
import { annotationsToCapi, annotationsToMapi, labelsToCapi, labelsToMapi } from '../conversion/metadata';
import { shaped } from '../sync/mirror';
import {
  clusterProblem,
  conversionProblem,
  mirrorIsPaused,
  settingOf,
  type Problem,
  type SyncWork,
} from '../sync/work';

export interface Work extends SyncWork<MapiMachineSet, MachineSet> {
  mapi: MapiMachineSet;
  /** The infrastructure template as it is, and as it should be. */
  template?: InfraTemplate;
  wantedTemplate?: InfraTemplate;
  /** What a loop of writes has dealt with, by uid. */
  handled: Set<string>;
}

function templateOf({ spec }: MachineSet, { view }: Reconcile): InfraTemplate | undefined {
  return view.get(AWSMachineTemplates, CAPI_NAMESPACE, spec.template.spec.infrastructureRef.name);
}

function obstacleToCapi(work: Work, reconcile: Reconcile): Problem | undefined {
  const { metadata, spec } = work.mapi;
  const owned = 'could not convert Machine API machine set owner references to Cluster API';
  if (metadata.ownerReferences) return conversionProblem(work, reconcile, owned, false);
  const problem = problemForCapi(spec.template?.spec, reconcile);
  if (!problem) return undefined;
  return conversionProblem(work, reconcile, `failed to convert MAPI machine set to CAPI machine set: ${problem}`, true);
}

function obstacleToMapi(work: Work, reconcile: Reconcile): Problem | undefined {
  const capi = required(work.capi);
  const { spec } = capi.spec.template;
  if (capi.metadata.ownerReferences?.some(({ kind }) => kind !== Clusters.kind))
    return conversionProblem(work, reconcile, 'unsupported owner kind for owner reference conversion', false);
  if (!templateOf(capi, reconcile)) {
    const message = `failed to fetch CAPI infra resources: AWSMachineTemplate "${spec.infrastructureRef.name}" not found`;
    return { reason: 'FailedToGetCAPIInfraResources', message, retry: true };
  }
  const problem = problemForMapi(spec);
  if (!problem) return undefined;
  return conversionProblem(work, reconcile, `failed to convert CAPI machine set to MAPI machine set: ${problem}`, true);
}

/** Why the authoritative set cannot be converted, if it cannot. */
export function obstacleOf(work: Work, reconcile: Reconcile): Problem | undefined {
  return (work.from === 'mapi' ? obstacleToCapi : obstacleToMapi)(work, reconcile) ?? clusterProblem(reconcile);
}

/** openshift/cluster-capi-operator 4716dec071, reconcileMAPIMachineSetToCAPIMachineSet. */
export function convertToCapi(work: Work, reconcile: Reconcile): void {
  const { metadata, spec } = work.mapi;
  const setting = settingOf(reconcile);
  const { clusterName, clusterOwner, mapsDelete } = setting;
  const paused =
    mirrorIsPaused(work) || !reconcile.switchValue(STARTS_LEADING_SET) ? { [PAUSED_ANNOTATION]: '' } : undefined;
  const infraSpec = infraSpecOf(spec.template?.spec);
  const name = reconcile.switchValue(HASHES_TEMPLATES)
    ? `${reconcile.name}-${toHex(hashValue(infraSpec))}`
    : reconcile.name;
  work.template = reconcile.view.get(AWSMachineTemplates, CAPI_NAMESPACE, name);
  work.wantedTemplate = shaped(
    AWSMachineTemplates,
    work.template,
    { name, namespace: CAPI_NAMESPACE },
    { labels: { [MAPI_SET_LABEL]: nameAsLabel(reconcile.name) }, annotations: paused, ownerReferences: [clusterOwner] },
    { template: { spec: infraSpec } },
  );
  const template = machineToCapi(spec.template ?? {}, { kind: AWSMachineTemplates, name }, setting);
  const inCluster = { [CLUSTER_NAME_LABEL]: clusterName };
  const content = {
    labels: { ...labelsToCapi(metadata.labels), ...inCluster },
    annotations: { ...annotationsToCapi(metadata.annotations, mapsDelete), ...paused },
    ownerReferences: [clusterOwner],
  };
  work.wanted = shaped(CapiMachineSets, work.capi, { name: reconcile.name, namespace: CAPI_NAMESPACE }, content, {
    clusterName,
    replicas: spec.replicas,
    selector: { ...spec.selector, matchLabels: { ...labelsToCapi(spec.selector?.matchLabels), ...inCluster } },
    deletion: { order: deletePolicyOf(spec.deletePolicy) },
    template: mergePatch(template, { spec: { minReadySeconds: spec.minReadySeconds || undefined } }),
  });
}

/** reconcileCAPIMachineSetToMAPIMachineSet. The mirror keeps its selector, its authorities and its template's labels. */
export function convertToMapi(work: Work, reconcile: Reconcile): void {
  const { mapi } = work;
  const { metadata, spec } = required(work.capi);
  const template = required(templateOf(required(work.capi), reconcile));
  const setting = settingOf(reconcile);
  const kept = mapi.spec.template;
  const converted = machineToMapi(spec.template, template.spec?.template?.spec ?? {}, kept, setting);
  const content = {
    labels: labelsToMapi(metadata.labels, mapi.metadata.labels),
    annotations: annotationsToMapi(metadata.annotations, setting.mapsDelete),
    ownerReferences: [],
  };
  const ownFields = {
    authoritativeAPI: mapi.spec.authoritativeAPI,
    selector: mapi.spec.selector,
    replicas: spec.replicas,
    minReadySeconds: spec.template.spec.minReadySeconds || undefined,
    deletePolicy: spec.deletion?.order,
  };
  const mirrored = mergePatch(converted, {
    metadata: { labels: { ...kept?.metadata?.labels, ...converted.metadata.labels } },
    spec: { authoritativeAPI: kept?.spec?.authoritativeAPI },
  });
  work.wanted = shaped(MapiMachineSets, mapi, {}, content, mergePatch({ template: mirrored }, ownFields));
}
