import { conditionOf, statusOf, withConditions, type Condition } from '../../../api/conditions';
import { annotationOf } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { leaderAmong, quorumOf } from '../../../model/etcd';
import type { Reconcile } from '../../../runtime/reconcile';
import { writeStatus } from '../../kubernetes/workload/calls';
import { Etcds, SET_KEY } from '../api/kinds';
import { LEADER_ANNOTATION, REASON_ANNOTATION, REVISED_ANNOTATION } from '../api/members';
import { reportOperator } from '../report';
import * as rules from './rules';
import { keysOf, patchRoster, revisionEndMs, unhealthyOf, type Work } from './work';

/** How long a member is unhealthy before the ClusterOperator says so. pkg/operator/starter.go, WithDegradedInertia. */
const DEGRADED_INERTIA_MS = 10 * MINUTE;

function leaderOf({ members, roster }: Work): string | undefined {
  return leaderAmong(members, annotationOf(roster, LEADER_ANNOTATION));
}

/** As pkg/etcdcli/health.go words it. */
function healthOf(work: Work): string {
  const [{ length }, unhealthy] = [work.members, unhealthyOf(work)];
  if (unhealthy.length === 0) return `${length} members are available`;
  const names = unhealthy.map(({ name }) => `${name} is unhealthy`);
  return [`${length - unhealthy.length} of ${length} members are available`, ...names].join(', ');
}

function condition(type: string, holds: boolean, reason: string, message?: string): Condition {
  return { type, status: statusOf(holds), reason, ...(message && { message }) };
}

/** When the operator's own object first said that a member is unhealthy. */
function degradedSinceMs({ view, clock }: Reconcile): number {
  const said = conditionOf(view.get(Etcds, undefined, 'cluster')?.status?.conditions, 'EtcdMembersDegraded');
  return said?.status === 'True' && said.lastTransitionTime ? clock.msOf(said.lastTransitionTime) : clock.nowMs;
}

function redeploymentReason({ view }: Reconcile): string {
  return String(view.get(Etcds, undefined, 'cluster')?.spec?.forceRedeploymentReason ?? '');
}

export const guards = {
  redeploymentForced: ({ roster }: Work, reconcile: Reconcile): boolean =>
    redeploymentReason(reconcile) !== (annotationOf(roster, REASON_ANNOTATION) ?? ''),
  quorumLost: ({ members }: Work): boolean => quorumOf(members).spare < 0,
  leaderLost: (work: Work): boolean => leaderOf(work) !== annotationOf(work.roster, LEADER_ANNOTATION),
};

export const actions = {
  awaitQuorum({ members, masters }: Work, reconcile: Reconcile): void {
    const { healthy, voters } = quorumOf(members);
    reconcile.note(rules.NO_QUORUM, { healthy, voters }, { about: [SET_KEY, ...keysOf(masters)] });
  },
  recordLeader(work: Work, reconcile: Reconcile): void {
    const leader = required(leaderOf(work));
    reconcile.note(rules.ELECTED, { leader });
    patchRoster(work, reconcile, { metadata: { annotations: { [LEADER_ANNOTATION]: leader } } });
  },
  forceRevision(work: Work, reconcile: Reconcile): void {
    const annotations = { [REVISED_ANNOTATION]: reconcile.now, [REASON_ANNOTATION]: redeploymentReason(reconcile) };
    reconcile.note(rules.REDEPLOYED, {});
    patchRoster(work, reconcile, { metadata: { annotations } });
  },
  reportMembers(work: Work, reconcile: Reconcile): void {
    const etcd = reconcile.view.get(Etcds, undefined, 'cluster');
    if (!etcd) return;
    const [health, quorate] = [healthOf(work), !guards.quorumLost(work)];
    const wanted = [
      unhealthyOf(work).length > 0
        ? condition('EtcdMembersDegraded', true, 'UnhealthyMembers', health)
        : condition('EtcdMembersDegraded', false, 'AsExpected', 'No unhealthy members found'),
      condition('EtcdMembersAvailable', quorate, quorate ? 'EtcdQuorate' : 'NoQuorum', health),
    ];
    reconcile.note(rules.REPORTED, { health });
    const conditions = withConditions(etcd.status?.conditions, wanted, reconcile.now);
    writeStatus(reconcile, Etcds, etcd, { ...etcd.status, conditions });
  },
  reportOperator(work: Work, reconcile: Reconcile): void {
    const [health, quorate, { nowMs }] = [healthOf(work), !guards.quorumLost(work), reconcile.clock];
    const degradedAtMs = unhealthyOf(work).length > 0 ? degradedSinceMs(reconcile) + DEGRADED_INERTIA_MS : Infinity;
    const stableAtMs = revisionEndMs(work, reconcile);
    for (const atMs of [degradedAtMs, stableAtMs])
      if (atMs > nowMs && atMs < Infinity) reconcile.requeueAfter(atMs - nowMs);
    reconcile.note(rules.REPORTED, { health });
    reportOperator(reconcile, 'etcd', [
      condition(
        'Available',
        quorate,
        quorate ? 'AsExpected' : 'EtcdMembers_NoQuorum',
        `EtcdMembersAvailable: ${health}`,
      ),
      nowMs < stableAtMs
        ? condition('Progressing', true, 'NodeInstaller', 'NodeInstallerProgressing: a new revision is rolling out')
        : condition('Progressing', false, 'AsExpected'),
      nowMs >= degradedAtMs
        ? condition('Degraded', true, 'EtcdMembers_UnhealthyMembers', `EtcdMembersDegraded: ${health}`)
        : condition('Degraded', false, 'AsExpected'),
    ]);
  },
};
