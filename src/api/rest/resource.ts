import type { Profile } from '../../versions/profile';
import type { Api } from '../api';
import { apiVersionOf, type Kind, type KindVersion } from '../kind';
import { groupOf } from '../object';

/** A kind in one API version. */
export interface Resource {
  kind: Kind;
  version: KindVersion;
}

export function apiVersionOfResource({ kind, version }: Resource): string {
  return apiVersionOf(kind.group, version.name);
}

/** As kubectl names a kind before an object's name: `machineset.machine.openshift.io`. */
export function qualifiedKind({ kind, group }: Kind): string {
  return group ? `${kind.toLowerCase()}.${group}` : kind.toLowerCase();
}

/**
 * What a manifest's `apiVersion` and `kind` stand for; undefined if no cluster would have it.
 * A kind that nothing models is added to the catalog, unless it is a known one under the wrong group or case.
 */
export function resourceOf({ catalog }: Api, type: { apiVersion: string; kind: string }): Resource | undefined {
  if (!/^([a-z0-9.-]+\/)?v\d[a-z0-9]*$/.test(type.apiVersion) || !/^[A-Z][A-Za-z0-9]*$/.test(type.kind))
    return undefined;
  if (!catalog.of(type)) {
    const modelled = catalog.all().filter(({ inert }) => !inert);
    const misplaced =
      modelled.some(({ group }) => group === groupOf(type.apiVersion)) &&
      modelled.some(({ kind }) => kind.toLowerCase() === type.kind.toLowerCase());
    if (misplaced) return undefined;
  }
  const kind = catalog.ensure(type);
  const name = type.apiVersion.slice(type.apiVersion.indexOf('/') + 1);
  const version = kind.versions.find((candidate) => candidate.name === name);
  if (version) return { kind, version };
  return kind.inert ? { kind, version: { name } } : undefined;
}

/** The notice for using a version that the release lacks, if it does. */
export function unservedNotice(resource: Resource, profile: Profile): string | undefined {
  if (resource.version.servedBy?.(profile) ?? true) return undefined;
  return `This release does not serve ${resource.kind.kind} as ${apiVersionOfResource(resource)}. A real cluster would refuse it; the playground converts it.`;
}
