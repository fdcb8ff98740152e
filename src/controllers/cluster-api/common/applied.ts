import { fieldsOf, isJsonObject } from '../../../api/merge-patch';
import type { KubeObject, StringMap, TemplateMeta } from '../../../api/object';
import type { Reconcile } from '../../../runtime/reconcile';

type MapPatch = Record<string, string | null>;

interface Applied extends TemplateMeta {
  /** What it took the in-place fields from, in the shape of the target's spec. */
  spec?: object;
}

function lastApplied(): Map<string, Applied> {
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

function unsettingOnly<P extends object>(patch: P, before: unknown): P {
  const set = fieldsOf(before);
  return Object.fromEntries(
    Object.entries(patch).flatMap(([key, value]: [string, unknown]) => {
      if (value === null && set[key] === undefined) return [];
      return [[key, isJsonObject(value) ? unsettingOnly(value, set[key]) : value]];
    }),
  ) as P;
}

/** Server-side apply of a spec's in-place fields: one that somebody else set is left, unless it is wanted otherwise. */
export function fieldsToApply<P extends object>(target: KubeObject, patch: P, reconcile: Reconcile): P {
  return unsettingOnly(patch, reconcile.memory(lastApplied).get(target.metadata.uid)?.spec);
}

export function rememberApplied(target: KubeObject, applied: Applied, reconcile: Reconcile): void {
  reconcile.memory(lastApplied).set(target.metadata.uid, applied);
}
