import { mergePatch, type JsonObject } from '../../api/merge-patch';
import { LAST_APPLIED } from '../../api/metadata';
import { annotationOf, type KubeObject } from '../../api/object';
import { removalsBetween } from '../../api/rest/patches';
import { fail } from '../failure';
import { compactJson } from '../serialize';

/** The manifest, with a copy of itself in the annotation that the next apply compares against. */
export function withLastApplied(manifest: JsonObject): JsonObject {
  const annotated = (value: string | null): JsonObject =>
    mergePatch(manifest, { metadata: { annotations: { [LAST_APPLIED]: value } } });
  return annotated(`${compactJson(annotated(null))}\n`);
}

function lastApplied(object: KubeObject): unknown {
  try {
    return JSON.parse(annotationOf(object, LAST_APPLIED) ?? '{}');
  } catch {
    return fail(`the ${LAST_APPLIED} annotation of "${object.metadata.name}" is not JSON`);
  }
}

/** A three-way merge: what the last apply set and this one lacks is removed, and what others set stays. */
export function applied(current: KubeObject, manifest: JsonObject): KubeObject {
  const wanted = withLastApplied(manifest);
  return mergePatch(mergePatch(current, removalsBetween(lastApplied(current), wanted)), wanted);
}
