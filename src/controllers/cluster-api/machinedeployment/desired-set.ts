import { nameAsLabel } from '../api/defaults';
import {
  DEPLOYMENT_NAME_LABEL,
  DESIRED_REPLICAS_ANNOTATION,
  DISABLE_CREATE_ANNOTATION,
  MAX_REPLICAS_ANNOTATION,
  REVISION_ANNOTATION,
  TEMPLATE_HASH_LABEL,
} from '../api/names';
import type { MachineSet } from '../api/types';
import { CONVERSION_DATA } from '../../hypershift/api/conversion-data';
import { patchBetween, type Patch } from '../../../api/merge-patch';
import { generatedName, LAST_APPLIED } from '../../../api/metadata';
import {
  annotationOf,
  controllerReference,
  labelOf,
  type Manifest,
  type StringMap,
  type TemplateMeta,
} from '../../../api/object';
import { hashValue } from '../../../engine/hash';
import type { Reconcile } from '../../../runtime/reconcile';
import { fieldsToApply, metadataToApply } from '../common/applied';
import { inPlaceFields, rolloutFields } from '../common/template';
import type { Limits } from './counts';
import { latestOldSets, type Work } from './work';
import { rollingUpdateEnablesCreation } from './switches';

// Cluster API v1.11.3, machinedeployment_sync.go, computeDesiredMachineSet.

const NOT_COPIED = [
  LAST_APPLIED,
  CONVERSION_DATA,
  REVISION_ANNOTATION,
  DESIRED_REPLICAS_ANNOTATION,
  MAX_REPLICAS_ANNOTATION,
];

function revisionOf(set: MachineSet | undefined): number {
  return Number(annotationOf(set, REVISION_ANNOTATION)) || 0;
}

export function replicaAnnotations({ wanted, surge }: Limits): StringMap {
  return { [DESIRED_REPLICAS_ANNOTATION]: String(wanted), [MAX_REPLICAS_ANNOTATION]: String(wanted + surge) };
}

function nextRevision(work: Work): number {
  return Math.max(0, ...latestOldSets(work).map(revisionOf)) + 1;
}

function hashLabel(hash: string | undefined): StringMap {
  return hash === undefined ? {} : { [TEMPLATE_HASH_LABEL]: hash };
}

/** The labels and annotations that a deployment gives a set itself. */
export function setMetadata({ object: deployment }: Work, hash: string | undefined): TemplateMeta {
  const copied = Object.entries(deployment.metadata.annotations ?? {}).filter(([key]) => !NOT_COPIED.includes(key));
  return {
    labels: {
      ...deployment.spec.template.metadata?.labels,
      ...hashLabel(hash),
      [DEPLOYMENT_NAME_LABEL]: nameAsLabel(deployment.metadata.name),
    },
    annotations: Object.fromEntries(copied),
  };
}

function templateMetadata({ object: deployment }: Work, hash: string | undefined): TemplateMeta {
  const { labels, annotations } = deployment.spec.template.metadata ?? {};
  return { labels: { ...labels, ...hashLabel(hash) }, ...(annotations && { annotations }) };
}

function selectorFor({ object: { spec } }: Work, hash: string): MachineSet['spec']['selector'] {
  return { ...spec.selector, matchLabels: { ...spec.selector?.matchLabels, ...hashLabel(hash) } };
}

export function newSetManifest(work: Work, suffix: string, replicas: number): Manifest<MachineSet> {
  const { object: deployment } = work;
  const { clusterName, template, deletion, machineNaming } = deployment.spec;
  const hash = `${hashValue(rolloutFields(template.spec)) >>> 0}-${suffix}`;
  const { labels, annotations } = setMetadata(work, hash);
  return {
    metadata: {
      name: generatedName(`${deployment.metadata.name}-`, suffix),
      namespace: deployment.metadata.namespace,
      labels,
      annotations: {
        ...annotations,
        ...replicaAnnotations(work.limits),
        [REVISION_ANNOTATION]: String(nextRevision(work)),
      },
      ownerReferences: [controllerReference(deployment)],
    },
    spec: {
      clusterName,
      replicas,
      selector: selectorFor(work, hash),
      template: { metadata: templateMetadata(work, hash), spec: template.spec },
      ...(deletion?.order && { deletion }),
      ...(machineNaming && { machineNaming }),
    },
  };
}

/** v1.10.5, machinedeployment_rolling.go, cleanupDisableMachineCreateAnnotation. */
function enablesCreation({ object }: Work, set: MachineSet, reconcile: Reconcile): boolean {
  return (
    annotationOf(set, DISABLE_CREATE_ANNOTATION) === undefined ||
    object.spec.rollout?.strategy?.type === 'OnDelete' ||
    reconcile.switchValue(rollingUpdateEnablesCreation)
  );
}

/** Everything that reaches an existing set with no rollout. The new set also gets its revision, which never falls. */
export function inPlacePatch(work: Work, set: MachineSet, reconcile: Reconcile): Patch<MachineSet> {
  const { template, deletion, machineNaming } = work.object.spec;
  const hash = labelOf(set, TEMPLATE_HASH_LABEL);
  const { labels, annotations } = metadataToApply(set, setMetadata(work, hash), reconcile);
  const stamped = { ...annotations };
  if (set.metadata.name === work.newSetName) {
    Object.assign(stamped, replicaAnnotations(work.limits));
    stamped[REVISION_ANNOTATION] = String(Math.max(revisionOf(set), nextRevision(work)));
    if (enablesCreation(work, set, reconcile)) stamped[DISABLE_CREATE_ANNOTATION] = null;
  }
  // A set with no hash label was not made by a deployment. It keeps its selector, which must go on matching its template.
  const selector = hash === undefined ? set.spec.selector : selectorFor(work, hash);
  const wanted = templateMetadata(work, hash);
  const held = set.spec.template.metadata;
  const metadata = patchBetween(held, {
    ...(held?.annotations && { annotations: {} }),
    ...wanted,
    labels: { ...wanted.labels, ...selector?.matchLabels },
  });
  const spec = {
    deletion: { order: deletion?.order ?? null },
    machineNaming: machineNaming ?? null,
    template: { metadata, spec: inPlaceFields(template.spec) },
  };
  return {
    metadata: { labels, annotations: stamped },
    spec: { ...fieldsToApply(set, spec, reconcile), selector: patchBetween(set.spec.selector, selector) },
  };
}
