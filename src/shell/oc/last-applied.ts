import { mergePatch, type JsonObject } from '../../api/merge-patch';
import { compactJson } from '../serialize';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** The manifest, with a copy of itself in the annotation that the next apply compares against. */
export function withLastApplied(manifest: JsonObject): JsonObject {
  const annotated = (value: string | null): JsonObject =>
    mergePatch(manifest, { metadata: { annotations: { [LAST_APPLIED]: value } } });
  return annotated(`${compactJson(annotated(null))}\n`);
}
