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
