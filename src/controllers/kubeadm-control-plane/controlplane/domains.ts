import { annotationOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { DELETE_MACHINE_ANNOTATION } from '../../cluster-api/api/names';
import { rolloutTakesBrokenMachineFirst, spreadCountsOutdatedMachines } from '../switches';
import { isLeaving, outdatedOf, type Replica, type Work } from './work';

// Cluster API v1.12.11, util/failuredomains. It sorts what it took from a Go map, so chance settles a tie.

function domainsOf({ cluster }: Work): string[] {
  return (cluster?.status?.failureDomains ?? []).filter(({ controlPlane }) => controlPlane).map(({ name }) => name);
}

function domainOf({ machine }: Replica): string | undefined {
  return machine.spec.failureDomain;
}

function countIn(replicas: readonly Replica[], domain: string): number {
  return count(replicas, (replica) => domainOf(replica) === domain);
}

/** Those with the highest score. */
function best(domains: readonly string[], score: (domain: string) => number): string[] {
  const top = Math.max(...domains.map(score));
  return domains.filter((domain) => score(domain) === top);
}

export function anyOf<T>(tied: readonly T[], purpose: string, { random, key }: Reconcile): T | undefined {
  return tied.length > 1 ? tied[random.below(random.next(`${purpose} of ${key}`), tied.length)] : tied[0];
}

/** PickFewest. */
export function domainForNext(work: Work, reconcile: Reconcile): string | undefined {
  const current = work.replicas.filter((replica) => replica.differences.length === 0 && !isLeaving(replica));
  const fewest = best(domainsOf(work), (domain) => -countIn(current, domain));
  const tied = reconcile.switchValue(spreadCountsOutdatedMachines)
    ? best(fewest, (domain) => -countIn(work.replicas, domain))
    : fewest;
  return anyOf(tied, 'new domain', reconcile);
}

/** scale.go, selectMachineForInPlaceUpdateOrScaleDown: the first of these groups that has a Machine. */
export function eligibleOf(work: Work, reconcile: Reconcile): { ground: string; eligible: Replica[] } {
  const isMarked = ({ machine }: Replica): boolean => annotationOf(machine, DELETE_MACHINE_ANNOTATION) !== undefined;
  const isBroken = ({ health }: Replica): boolean =>
    health.some(({ status }) => status === 'False') && reconcile.switchValue(rolloutTakesBrokenMachineFirst);
  const outdated = outdatedOf(work);
  const groups = [
    { ground: 'out of date and marked for deletion', eligible: outdated.filter(isMarked) },
    { ground: 'marked for deletion', eligible: work.replicas.filter(isMarked) },
    { ground: 'out of date and unhealthy', eligible: outdated.filter(isBroken) },
    { ground: 'out of date', eligible: outdated },
    { ground: 'up to date', eligible: work.replicas },
  ];
  return required(groups.find(({ eligible }) => eligible.length > 0));
}

/** control_plane.go, MachineInFailureDomainWithMostMachines: the oldest of each domain that could be picked. */
export function likeliestOf(work: Work, eligible: readonly Replica[]): Replica[] {
  const domains = domainsOf(work);
  const astray = eligible.find((replica) => !domains.includes(domainOf(replica) ?? ''));
  if (astray) return [astray];
  const fullest = best(domains, (domain) => countIn(eligible, domain));
  return best(fullest, (domain) => countIn(work.replicas, domain)).flatMap(
    (domain) => eligible.find((replica) => domainOf(replica) === domain) ?? [],
  );
}
