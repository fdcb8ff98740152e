import type { KubeObject, StringMap, TemplateMeta } from '../../../api/object';
import type { Reconcile } from '../../../runtime/reconcile';

type MapPatch = Record<string, string | null>;

function lastApplied(): Map<string, TemplateMeta> {
  return new Map();
}

function withRemovals(wanted: StringMap | undefined, before: StringMap | undefined): MapPatch | undefined {
  let patch: MapPatch | undefined = wanted && Object.keys(wanted).length > 0 ? wanted : undefined;
  if (before !== wanted) for (const key in before) if (wanted?.[key] === undefined) patch = { ...patch, [key]: null };
  return patch;
}

/**
 * Server-side apply of labels and annotations: it sets the wanted keys, and removes those that this
 * controller set before and no longer wants. Memory stands in for managedFields.
 */
export function metadataToApply(
  target: KubeObject,
  wanted: TemplateMeta,
  reconcile: Reconcile,
): { labels?: MapPatch; annotations?: MapPatch } {
  const before = reconcile.memory(lastApplied).get(target.metadata.uid);
  return {
    labels: withRemovals(wanted.labels, before?.labels),
    annotations: withRemovals(wanted.annotations, before?.annotations),
  };
}

export function rememberApplied(target: KubeObject, applied: TemplateMeta, reconcile: Reconcile): void {
  reconcile.memory(lastApplied).set(target.metadata.uid, applied);
}
