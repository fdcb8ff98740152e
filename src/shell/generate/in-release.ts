import { preferredVersion, served, type Kind } from '../../api/kind';
import { fieldsOf } from '../../api/merge-patch';
import { NOT_STORED, type Named } from '../../api/object';
import type { Profile } from '../../versions/profile';
import type { TypedManifest } from '../manifests';

/** A manifest in the API version that the release prefers. `spec` is of the version that is stored. */
export function inRelease(kind: Kind, profile: Profile, metadata: Named['metadata'], spec: object): TypedManifest {
  const stored = { apiVersion: kind.apiVersion, kind: kind.kind, metadata: { ...metadata, ...NOT_STORED }, spec };
  const shown = served(kind, preferredVersion(kind, profile), stored);
  const { uid, resourceVersion, creationTimestamp, ...own } = shown.metadata;
  return { apiVersion: shown.apiVersion, kind: kind.kind, metadata: own, spec: fieldsOf(shown.spec) };
}
