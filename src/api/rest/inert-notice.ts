import { ALL_PLATFORMS } from '../../platforms';
import type { Kind } from '../kind';
import { fieldsOf } from '../merge-patch';

/** What a Cluster takes from its infrastructure, on any cloud. */
const READ_FIELDS = ['region', 'controlPlaneEndpoint', 'failureDomains'];

function isInfrastructureCluster({ group, kind }: Kind): boolean {
  return (
    group.startsWith('infrastructure.') &&
    ALL_PLATFORMS.some(({ clusterApi }) => kind === `${clusterApi.kindPrefix}Cluster`)
  );
}

/** What to say of an object whose kind no controller reconciles, if anything in it goes unheeded. */
export function inertNotice(kind: Kind, object: object): string | undefined {
  if (!kind.inert) return undefined;
  if (!isInfrastructureCluster(kind))
    return `Nothing simulates the kind ${kind.kind}${kind.group && ` (${kind.group})`}: its objects are only stored.`;
  if (Object.keys(fieldsOf(fieldsOf(object).spec)).every((field) => READ_FIELDS.includes(field))) return undefined;
  return `Every ${kind.kind} is up as soon as it exists. Only its zones and its endpoint are read.`;
}
