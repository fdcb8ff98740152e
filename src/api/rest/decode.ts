import { ApiError, invalid } from '../errors';
import { isJsonObject, type JsonObject } from '../merge-patch';
import type { KubeObject } from '../object';
import { anything, arrayOf, boolean, conditions, integer, object, openObject, string, stringMap } from '../schema';
import type { Schema } from '../schema';
import { Conformance, type Violation } from './conformance';
import { inertNotice } from './inert-notice';
import type { Resource } from './resource';

/** What to do about an unknown field, which is dropped unless it is refused. */
export type FieldValidation = 'strict' | 'warn' | 'ignore';

export interface Decoded {
  object: KubeObject;
  warnings: string[];
  notices: string[];
}

const timestamp: Schema = {
  type: 'string',
  pattern:
    '^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])T([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d+)?(Z|[+-][01]\\d:[0-5]\\d)$',
};

const METADATA = object({
  name: string,
  generateName: string,
  namespace: string,
  selfLink: string,
  uid: string,
  resourceVersion: string,
  generation: integer,
  creationTimestamp: timestamp,
  deletionTimestamp: timestamp,
  deletionGracePeriodSeconds: integer,
  labels: stringMap,
  annotations: stringMap,
  finalizers: arrayOf(string),
  managedFields: anything,
  ownerReferences: arrayOf(
    object({
      apiVersion: string,
      kind: string,
      name: string,
      uid: string,
      controller: boolean,
      blockOwnerDeletion: boolean,
    }),
  ),
});

/** Whatever a kind leaves unsaid, controllers and the page rely on this much. */
const LEAST = { spec: openObject({}), status: openObject({ conditions }) };

const CEL_SKIPPED =
  '<nil>: Invalid value: null: some validation rules were not checked because the object was invalid; correct the existing errors to complete validation';

export function schemaOf({ kind, version }: Resource): Schema {
  const { schema = openObject({}) } = version;
  const properties: Record<string, Schema> = { ...schema.properties };
  for (const field of kind.inert ? [] : (['spec', 'status'] as const)) {
    const stated = properties[field];
    if (stated ? stated.type === 'any' : schema.open) properties[field] = LEAST[field];
  }
  return { ...schema, properties: { ...properties, apiVersion: string, kind: string, metadata: METADATA } };
}

/** A CRD with the scale subresource checks its replica count a second time. */
function causesOf({ kind }: Resource, violations: Violation[]): string[] {
  const causes = violations.map(({ path, text }) => `${path}: ${text}`);
  const replicas = violations.find(({ path }) => path === 'spec.replicas')?.mismatch;
  if (kind.scalable && replicas?.found === 'string')
    causes.push(
      `.spec.replicas: Invalid value: 0: .spec.replicas accessor error: ${replicas.value} is of the type string, expected int64`,
    );
  const blocked = kind.celRules && violations.some(({ sort }) => sort === 'shape');
  return blocked ? [...causes, CEL_SKIPPED] : causes;
}

/**
 * Checks what a user sends against its version's schema, and drops nulls and unknown fields.
 * Throws `ApiError`. `previous` is the stored object in the same version.
 */
export function decode(
  resource: Resource,
  sent: JsonObject,
  validation: FieldValidation,
  previous?: KubeObject,
): Decoded {
  const { kind, version } = resource;
  const conformance = new Conformance();
  const offered = { ...sent, metadata: sent.metadata ?? {} };
  const checked = conformance.check(offered, schemaOf(resource), '', previous) as KubeObject;
  const { violations, unknownFields } = conformance;
  const undecodable = (cause: string): ApiError =>
    new ApiError(
      'BadRequest',
      `${kind.kind} in version "${version.name}" cannot be handled as a ${kind.kind}: ${cause}`,
    );
  // Metadata and built-in kinds are decoded into Go types before anything is validated.
  for (const { path, mismatch } of violations)
    if (mismatch && (kind.builtIn || path.startsWith('metadata')))
      throw undecodable(`json: cannot unmarshal ${mismatch.found} into field ${path} of type ${mismatch.wanted}`);
  const unknown = unknownFields.sort().map((path) => `unknown field "${path}"`);
  if (validation === 'strict' && unknown.length > 0) throw undecodable(`strict decoding error: ${unknown.join(', ')}`);
  const name = isJsonObject(checked.metadata) ? (checked.metadata.name ?? '') : '';
  if (violations.length > 0) throw invalid(kind, name, causesOf(resource, violations));
  const notice = inertNotice(kind, checked);
  return { object: checked, warnings: validation === 'warn' ? unknown : [], notices: notice ? [notice] : [] };
}
