import { ignoring } from '../../../api/errors';
import { keyFor, keyOf } from '../../../api/key';
import { Claims, type Claim } from '../../../api/kinds/storage';
import { StatefulSets, type Pod, type PodTemplate, type StatefulSet } from '../../../api/kinds/workloads';
import { mergePatch, sameJson } from '../../../api/merge-patch';
import { controllerReference, isDeleting, nameOf, type Manifest, type OwnerReference } from '../../../api/object';
import type { View } from '../../../api/view';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import { watch, type Watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { kubernetesSource } from '../source';
import { ordinalOf } from './ordinals';

/** What is still to be done for the claims of a set's pods. */
export interface VolumeWork {
  claimsToCreate: Manifest<Claim>[];
  claimsToOwn: { claim: Claim; ownerReferences: OwnerReference[] }[];
}

function source(symbol: string): Rule['source'] {
  return kubernetesSource('controller/statefulset/stateful_pod_control.go', symbol, 'master');
}

const CLAIM_CREATED: Rule<{ set: string; claim: string }> = {
  id: 'statefulset/claim-created',
  effect: 'acts',
  source: source('createPersistentVolumeClaims'),
  evidence: 'read',
  say: ({ set, claim }) => `A pod of StatefulSet ${set} needs claim ${claim}, so it creates that.`,
};

const CLAIM_OWNED: Rule<{ claim: string; owner: string | undefined }> = {
  id: 'statefulset/claim-owned',
  effect: 'reports',
  source: source('UpdatePodClaimForRetentionPolicy'),
  evidence: 'read',
  say: ({ claim, owner }) => `By the retention policy, claim ${claim} ${owner ? `goes with ${owner}` : 'is kept'}.`,
};

function claimsFor({ metadata: { namespace }, spec }: StatefulSet, pod: string): Manifest<Claim>[] {
  return (spec.volumeClaimTemplates ?? []).map(({ metadata: { name, labels, annotations }, spec: claimSpec }) => ({
    metadata: { namespace, name: `${name}-${pod}`, labels: { ...labels, ...spec.selector?.matchLabels }, annotations },
    spec: claimSpec,
  }));
}

/** The template for one pod, in which each claim takes the place of the volume of its name. */
export function withClaims({ spec }: StatefulSet, template: PodTemplate, pod: string): PodTemplate {
  const names = spec.volumeClaimTemplates?.map(({ metadata }) => metadata.name) ?? [];
  if (names.length === 0) return template;
  const claimed = names.map((name) => ({ name, persistentVolumeClaim: { claimName: `${name}-${pod}` } }));
  const others = template.spec.volumes?.filter(({ name }) => !names.includes(name)) ?? [];
  return mergePatch(template, { spec: { volumes: [...claimed, ...others] } });
}

/** The garbage collector then does the deleting. */
function ownerFor(set: StatefulSet, pod: Pod): OwnerReference[] {
  const { replicas = 1, ordinals: { start = 0 } = {}, persistentVolumeClaimRetentionPolicy: policy } = set.spec;
  const index = ordinalOf(set, nameOf(pod)) - start;
  if (policy?.whenScaled === 'Delete' && (index < 0 || index >= replicas)) return [controllerReference(pod)];
  return policy?.whenDeleted === 'Delete' ? [controllerReference(set)] : [];
}

export function volumeWorkOf(
  set: StatefulSet,
  pods: readonly Pod[],
  missing: readonly string[],
  view: View,
): VolumeWork {
  if (!set.spec.volumeClaimTemplates?.length) return { claimsToCreate: [], claimsToOwn: [] };
  const stored = ({ metadata }: Manifest<Claim>): Claim | undefined =>
    view.get(Claims, metadata.namespace, metadata.name ?? '');
  const pending = pods.filter((pod) => pod.status?.phase === 'Pending' && !isDeleting(pod)).map(nameOf);
  const claimsToOwn = pods.flatMap((pod) =>
    claimsFor(set, nameOf(pod)).flatMap((wanted) => {
      const claim = stored(wanted);
      const present = claim?.metadata.ownerReferences ?? [];
      const others = present.filter(({ name }) => name !== nameOf(set) && name !== nameOf(pod));
      const ownerReferences = [...others, ...ownerFor(set, pod)];
      const stays = others.some(({ controller }) => controller) || sameJson(present, ownerReferences);
      return claim && !stays ? [{ claim, ownerReferences }] : [];
    }),
  );
  const claimsToCreate = [...missing, ...pending]
    .flatMap((pod) => claimsFor(set, pod))
    .filter((claim) => !stored(claim));
  return { claimsToCreate, claimsToOwn };
}

/** A pending pod gets a new claim in place of one that is deleted. */
export const watchVolumeClaims: Watch = watch(Claims, ({ verb, server, object }, around) => {
  const sets = verb === 'update' ? [] : around.viewOf(server).list(StatefulSets, object.metadata.namespace);
  return sets
    .filter((set) => nameOf(object).includes(`-${nameOf(set)}-`))
    .map((set) => keyOf(StatefulSets, set, server));
});

export const volumeGuards = {
  volumeClaimMissing: ({ claimsToCreate }: VolumeWork): boolean => claimsToCreate.length > 0,
  retentionOutdated: ({ claimsToOwn }: VolumeWork): boolean => claimsToOwn.length > 0,
};

export const volumeActions = {
  createVolumeClaim({ claimsToCreate }: VolumeWork, reconcile: Reconcile): void {
    const claim = required(claimsToCreate.shift());
    const { namespace, name = '' } = claim.metadata;
    reconcile.note(
      CLAIM_CREATED,
      { set: reconcile.name, claim: name },
      { about: [keyFor(Claims, namespace, name, reconcile.server)] },
    );
    reconcile.write((client) => ignoring('AlreadyExists', () => client.create(Claims, claim)));
  },
  updateRetention({ claimsToOwn }: VolumeWork, reconcile: Reconcile): void {
    const { claim, ownerReferences } = required(claimsToOwn.shift());
    reconcile.note(CLAIM_OWNED, {
      claim: nameOf(claim),
      owner: ownerReferences.find(({ controller }) => controller)?.name,
    });
    reconcile.write((client) =>
      ignoring('NotFound', () => client.patch(Claims, claim, { metadata: { ownerReferences } })),
    );
  },
};
