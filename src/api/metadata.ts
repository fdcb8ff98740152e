import { memoized } from '../engine/memo';
import { invalidValue } from './errors';
import { withField } from './merge-patch';
import type { ObjectMeta, StringMap } from './object';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

// The messages are those of k8s.io/apimachinery v0.34, pkg/util/validation/validation.go.
const SUBDOMAIN = '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*';
const QUALIFIED_NAME = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const subdomain = new RegExp(`^${SUBDOMAIN}$`);
const qualifiedName = new RegExp(`^${QUALIFIED_NAME}$`);

export function nameProblem(name: string): string | undefined {
  if (name.length > 253) return 'must be no more than 253 characters';
  if (subdomain.test(name)) return undefined;
  return `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is '${SUBDOMAIN}')`;
}

export function labelValueProblem(value: string): string | undefined {
  if (value.length > 63) return 'must be no more than 63 characters';
  if (value === '' || qualifiedName.test(value)) return undefined;
  return `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for validation is '(${QUALIFIED_NAME})?')`;
}

/** For the key of a label or an annotation. */
export function keyProblem(key: string): string | undefined {
  const slash = key.indexOf('/');
  const prefixProblem = slash < 0 ? undefined : nameProblem(key.slice(0, slash));
  if (prefixProblem) return `prefix part ${prefixProblem}`;
  const name = key.slice(slash + 1);
  if (name.length > 63) return 'name part must be no more than 63 characters';
  if (qualifiedName.test(name)) return undefined;
  return `name part must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is '${QUALIFIED_NAME}')`;
}

function fieldProblems(field: string, value: string, problem: string | undefined): string[] {
  return problem ? [invalidValue(`metadata.${field}`, value, problem)] : [];
}

const labelProblems = memoized((labels: StringMap) =>
  Object.entries(labels).flatMap(([key, value]) => [
    ...fieldProblems('labels', key, keyProblem(key)),
    ...fieldProblems('labels', value, labelValueProblem(value)),
  ]),
);

/** The `field: problem` lines for what changed in an object's metadata. */
export function metadataProblems(meta: ObjectMeta, previous: ObjectMeta | undefined): string[] {
  const problems: string[] = [];
  if (!meta.name) problems.push('metadata.name: Required value: name or generateName is required');
  else if (!previous) problems.push(...fieldProblems('name', meta.name, nameProblem(meta.name)));
  if (meta.labels && meta.labels !== previous?.labels) problems.push(...labelProblems(meta.labels));
  if (meta.annotations !== previous?.annotations) {
    for (const key in meta.annotations)
      problems.push(...fieldProblems('annotations', key, keyProblem(key.toLowerCase())));
  }
  if (meta.ownerReferences !== previous?.ownerReferences) problems.push(...ownerProblems(meta));
  const added = previous?.deletionTimestamp && meta.finalizers?.filter((name) => !previous.finalizers?.includes(name));
  if (added && added.length > 0) {
    const listed = added.map((name) => JSON.stringify(name)).join(', ');
    problems.push(
      `metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted, found new finalizers []string{${listed}}`,
    );
  }
  return problems;
}

const OWNER_FIELDS = ['apiVersion', 'kind', 'name', 'uid'] as const;

function ownerProblems({ ownerReferences = [] }: ObjectMeta): string[] {
  const problems: string[] = [];
  for (const owner of ownerReferences) {
    for (const field of OWNER_FIELDS)
      if (!owner[field]) problems.push(...fieldProblems(`ownerReferences.${field}`, '', `${field} must not be empty`));
  }
  if (ownerReferences.filter((owner) => owner.controller === true).length > 1) {
    problems.push('metadata.ownerReferences: Invalid value: Only one reference can have Controller set to true');
  }
  return problems;
}

const COLLECTIONS = ['labels', 'annotations', 'finalizers', 'ownerReferences'] as const;

/** Drops empty maps and lists, as the server's encoding does. What is as it was in `stored` is tidy already. */
export function tidyMetadata(meta: ObjectMeta, stored?: ObjectMeta): ObjectMeta {
  if (meta === stored) return meta;
  let tidy = meta;
  for (const field of COLLECTIONS) {
    const value = meta[field];
    if (!value || Object.keys(value).length === 0) tidy = withField(tidy, field, undefined);
  }
  return tidy;
}

/** A generated name. Kubernetes cuts the prefix, so that the whole fits a label value. */
export function generatedName(prefix: string, suffix: string): string {
  return prefix.slice(0, 58) + suffix;
}
