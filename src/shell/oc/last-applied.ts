import { mergePatch, type JsonObject } from '../../api/merge-patch';
import { LAST_APPLIED } from '../../api/metadata';
import { compactJson } from '../serialize';

/** The manifest, with a copy of itself in the annotation that the next apply compares against. */
export function withLastApplied(manifest: JsonObject): JsonObject {
  const annotated = (value: string | null): JsonObject =>
    mergePatch(manifest, { metadata: { annotations: { [LAST_APPLIED]: value } } });
  return annotated(`${compactJson(annotated(null))}\n`);
}
