import { fieldsOf, valueAt } from '../../../api/merge-patch';
import { ALL_PLATFORMS } from '../../../platforms';
import type { Found } from '../api/contract';
import { domainsAsList } from '../api/conversion';
import type { Cluster, ClusterPart, FailureDomain } from '../api/types';

// No provider reconciles an infrastructure cluster here, so its failure domains are worked out from what it asks for.

function forControlPlane(zones: readonly string[]): FailureDomain[] {
  return [...new Set(zones)].sort().map((name) => ({ name, controlPlane: true }));
}

function statedIn({ object }: Found<ClusterPart>): FailureDomain[] | undefined {
  const stated = object.status?.failureDomains ?? valueAt(object, 'spec.failureDomains');
  if (stated) return domainsAsList(stated);
  const subnets = valueAt(object, 'spec.network.subnets');
  const zones = Array.isArray(subnets) ? subnets.map((subnet) => fieldsOf(subnet).availabilityZone) : [];
  const named = zones.filter((zone) => typeof zone === 'string');
  return named.length > 0 ? forControlPlane(named) : undefined;
}

/** The first three zones of its region. */
function assumedFor({ object }: Found<ClusterPart>): FailureDomain[] | undefined {
  const cloud = ALL_PLATFORMS.find(({ clusterApi }) => object.kind === `${clusterApi.kindPrefix}Cluster`);
  if (!cloud) return undefined;
  const [region, limit] = ['spec.region', 'spec.network.vpc.availabilityZoneUsageLimit'].map((path) =>
    valueAt(object, path),
  );
  const zones = cloud.zones.map((zone) => (typeof region === 'string' ? zone.replace(cloud.region, region) : zone));
  return forControlPlane(zones.slice(0, typeof limit === 'number' ? limit : undefined));
}

/** What a Cluster copies from its infrastructure. One that was loaded keeps its own, unless that states others. */
export function failureDomainsOf(cluster: Cluster, part: Found<ClusterPart> | undefined): FailureDomain[] | undefined {
  return (part && statedIn(part)) ?? cluster.status?.failureDomains ?? (part && assumedFor(part));
}
