import { keyOf } from '../../../api/key';
import { controllerReference, isDeleting, nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { isSimulated } from '../api/contract';
import { standInEndpoint } from '../api/endpoint';
import { CLUSTER_NAME_LABEL } from '../api/names';
import { edit } from '../common/closing';
import { failureDomainsOf } from './domains';
import { AWAITS_PART, PART_CLAIMED } from './rules';
import { referenceTo, type PartName, type Work } from './work';

// Cluster API v1.11.3, cluster_controller_phases.go.

const MISSING_PART_POLL_MS = 30 * SECOND;

const INITIALIZED = { infrastructure: 'infrastructureProvisioned', controlPlane: 'controlPlaneInitialized' } as const;

/** A part that no controller simulates is up as soon as it exists, and a Cluster that names none waits for none. */
export function isUp({ object: cluster, parts }: Work, name: PartName): boolean {
  if (!referenceTo(cluster, name)) return true;
  const part = parts[name];
  const { initialization, initialized, ready } = part?.object.status ?? {};
  const reported =
    name === 'infrastructure'
      ? (initialization?.provisioned ?? ready)
      : (initialization?.controlPlaneInitialized ?? initialized);
  return reported ?? (!!part && !isSimulated(part));
}

function markUp(work: Work, name: PartName): void {
  const { object: cluster } = work;
  const part = work.parts[name];
  edit(work, { status: { initialization: { [INITIALIZED[name]]: true } } });
  if (!part || cluster.spec?.controlPlaneEndpoint?.host) return;
  const stated = part.object.spec?.controlPlaneEndpoint;
  const controlPlaneEndpoint = stated?.host || !part.kind.inert ? stated : standInEndpoint(nameOf(cluster));
  edit(work, { spec: { controlPlaneEndpoint } });
}

function awaitPart({ object: cluster, parts }: Work, reconcile: Reconcile, name: PartName): void {
  if (isDeleting(cluster)) return;
  const reference = required(referenceTo(cluster, name));
  const missing = !parts[name];
  const because = [parts[name] ?? []].flat().map(({ kind, object }) => keyOf(kind, object));
  reconcile.note(AWAITS_PART, {
    cluster: reconcile.name,
    part: `${reference.kind} ${reference.name}`,
    missing,
    because,
  });
  if (missing) reconcile.pollAfter(MISSING_PART_POLL_MS);
}

export const partGuards = {
  partUnclaimed: ({ unclaimed }: Work): boolean => unclaimed.length > 0,
  infrastructureIgnored: ({ reported }: Work): boolean => reported === 'nothing',
  infrastructureUp: (work: Work): boolean => isUp(work, 'infrastructure'),
  controlPlaneUp: (work: Work): boolean => isUp(work, 'controlPlane'),
};

export const partActions = {
  claimPart({ object: cluster, unclaimed }: Work, reconcile: Reconcile): void {
    const { kind, object } = required(unclaimed.shift());
    const others = (object.metadata.ownerReferences ?? []).filter((owner) => owner.kind !== cluster.kind);
    const metadata = {
      ownerReferences: [...others, controllerReference(cluster)],
      labels: { [CLUSTER_NAME_LABEL]: reconcile.name },
    };
    const facts = { cluster: reconcile.name, part: `${kind.kind} ${nameOf(object)}` };
    reconcile.note(PART_CLAIMED, facts, { about: [keyOf(kind, object)] });
    reconcile.write((client) => client.patch(kind, object, { metadata }));
  },
  markProvisioned(work: Work): void {
    markUp(work, 'infrastructure');
    edit(work, { status: { failureDomains: failureDomainsOf(work.object, work.parts.infrastructure) } });
  },
  markInitialized: (work: Work): void => markUp(work, 'controlPlane'),
  awaitInfrastructure: (work: Work, reconcile: Reconcile): void => awaitPart(work, reconcile, 'infrastructure'),
  awaitControlPlane: (work: Work, reconcile: Reconcile): void => awaitPart(work, reconcile, 'controlPlane'),
};
