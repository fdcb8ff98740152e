import type { Rule } from '../../../engine/rule';
import { upstream } from './source';

const PATCH_HELPER = { ...upstream('', 'Helper.Patch'), file: 'util/patch/patch.go' };

export const FINALIZER_ADDED: Rule<{ name: string }> = {
  id: 'capi/finalizer-added',
  effect: 'reports',
  source: { ...upstream('', 'EnsureFinalizer'), file: 'util/finalizers/finalizers.go' },
  evidence: 'read',
  say: ({ name }) => `It adds its finalizer to ${name}, so that it can clean up before the object goes.`,
};

export const PAUSED: Rule<{ name: string; byCluster: boolean }> = {
  id: 'capi/paused',
  effect: 'waits',
  source: { ...upstream('', 'EnsurePausedCondition'), file: 'util/paused/paused.go' },
  evidence: 'read',
  say: ({ name, byCluster }) =>
    `${byCluster ? `The Cluster of ${name} is paused` : `${name} has the paused annotation`}, so it leaves ${name} alone.`,
  release: ({ byCluster }) =>
    byCluster
      ? "Set the Cluster's spec.paused to false."
      : 'Remove cluster.x-k8s.io/paused; a mirror loses it only by being migrated.',
};

export const CONDITIONS_WRITTEN: Rule<{ name: string; changed: string[] }> = {
  id: 'capi/conditions-written',
  effect: 'reports',
  source: PATCH_HELPER,
  evidence: 'ran',
  say: ({ name, changed }) =>
    `It writes the conditions of ${name}${changed.length > 0 ? `: ${changed.join(', ')}` : ''}.`,
};

export const METADATA_WRITTEN: Rule<{ name: string }> = {
  id: 'capi/metadata-written',
  effect: 'reports',
  source: PATCH_HELPER,
  evidence: 'read',
  say: ({ name }) => `It writes what it changed in the metadata and spec of ${name}.`,
};

export const ADOPTED: Rule<{ owner: string; orphan: string }> = {
  id: 'capi/adopted',
  effect: 'acts',
  source: upstream('machineset/machineset_controller.go', 'adoptOrphan'),
  evidence: 'read',
  say: ({ owner, orphan }) => `${orphan} matches the selector of ${owner} and has no owner, so ${owner} adopts it.`,
};

export const TEMPLATE_MISSING: Rule<{ name: string; template: string }> = {
  id: 'capi/template-missing',
  effect: 'waits',
  source: upstream('machineset/machineset_controller.go', 'reconcileExternalTemplateReference'),
  evidence: 'read',
  say: ({ name, template }) => `${name} refers to ${template}, which does not exist, so it can create nothing.`,
  release: ({ template }) => `Create ${template}.`,
};

export const CLUSTER_MISSING: Rule<{ name: string; cluster: string }> = {
  id: 'capi/cluster-missing',
  effect: 'waits',
  source: { ...upstream('', 'GetClusterByName'), file: 'util/util.go' },
  evidence: 'read',
  say: ({ name, cluster }) => `${name} belongs to Cluster ${cluster}, which does not exist, so it does nothing.`,
  release: ({ cluster }) => `Create Cluster ${cluster} in the same namespace.`,
};

export const TEMPLATE_CLAIMED: Rule<{ template: string; cluster: string }> = {
  id: 'capi/template-claimed',
  effect: 'reports',
  source: upstream('machineset/machineset_controller.go', 'reconcileExternalTemplateReference'),
  evidence: 'read',
  say: ({ template, cluster }) => `It makes Cluster ${cluster} an owner of ${template}.`,
};

export const AWAITS_OWN_WRITE: Rule<{ name: string }> = {
  id: 'capi/awaits-own-write',
  effect: 'waits',
  source: { ...upstream('', 'DeferNextReconcileUntilCacheUpToDate', 'v1.14.0'), file: 'util/controller/controller.go' },
  evidence: 'read',
  say: ({ name }) => `Its cache does not show yet what it last did for ${name}, so it decides nothing.`,
  release: () => 'The cache has to catch up.',
};
