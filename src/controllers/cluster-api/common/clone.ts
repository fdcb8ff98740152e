import type { Catalog } from '../../../api/catalog';
import type { Kind } from '../../../api/kind';
import type { Manifest, ObjectMeta } from '../../../api/object';
import { CLONED_FROM_KIND_ANNOTATION, CLONED_FROM_NAME_ANNOTATION } from '../api/names';
import type { Template } from '../api/types';

/** Cluster API v1.11.3, controllers/external/util.go, GenerateTemplate. */
export function cloneOf(
  template: Template,
  catalog: Catalog,
  metadata: Pick<ObjectMeta, 'name' | 'labels' | 'annotations' | 'ownerReferences'>,
): { kind: Kind; manifest: Manifest } {
  const kind = catalog.ensure({ apiVersion: template.apiVersion, kind: template.kind.replace(/Template$/, '') });
  const { metadata: inner, spec = {} } = template.spec?.template ?? {};
  const annotations = {
    ...inner?.annotations,
    ...metadata.annotations,
    [CLONED_FROM_NAME_ANNOTATION]: template.metadata.name,
    [CLONED_FROM_KIND_ANNOTATION]: `${template.kind}.${kind.group}`,
  };
  const labels = { ...inner?.labels, ...metadata.labels };
  return {
    kind,
    manifest: { metadata: { ...metadata, namespace: template.metadata.namespace, labels, annotations }, spec },
  };
}
