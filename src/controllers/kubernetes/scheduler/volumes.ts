import type { Node } from '../../../api/kinds/node';
import { Claims, SELECTED_NODE_ANNOTATION, volumeOf, type Claim, type Volume } from '../../../api/kinds/storage';
import { claimNamesOf, type Pod } from '../../../api/kinds/workloads';
import { annotationOf, isDeleting } from '../../../api/object';
import type { View } from '../../../api/view';
import { canProvisionFor, classOf, delaysBinding, isBound, matchingVolumes, reaches } from '../storage/matching';
import { usersOf } from '../storage/users';
import { exceedsAttachLimit } from './attach-limits';
import type { Dialect } from './dialect';
import { refusal, type Refusal } from './fit';
import type { Host } from './host';

// Kubernetes v1.34, pkg/scheduler/framework/plugins/volumebinding and volumerestrictions.

const NO_VOLUME = "node(s) didn't find available persistent volumes to bind";
const VOLUME_GONE = 'node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)';
const TOO_MANY = refusal('node(s) exceed max volume count', true);
const IN_USE = refusal(
  'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
);

/** An unbound claim, and the volume that it is to have. With none, one is to be provisioned. */
export interface Binding {
  claim: Claim;
  volume: Volume | undefined;
}

function whyUnusable(name: string, claim: Claim | undefined): string | undefined {
  if (!claim) return `persistentvolumeclaim "${name}" not found`;
  if (claim.status?.phase === 'Lost')
    return `persistentvolumeclaim "${name}" bound to non-existent persistentvolume "${claim.spec.volumeName}"`;
  return isDeleting(claim) ? `persistentvolumeclaim "${name}" is being deleted` : undefined;
}

/** What a pod's claims ask of a Node. */
export class VolumeNeeds {
  /** Why no Node will do. */
  readonly hopeless: string | undefined;
  private readonly bound: (Volume | undefined)[];
  private readonly unbound: { claim: Claim; matching: Volume[] }[];
  private readonly isTaken: boolean;

  constructor(
    private readonly pod: Pod,
    private readonly view: View,
    private readonly dialect: Dialect,
  ) {
    const names = claimNamesOf(pod);
    const found = names.map((name) => view.get(Claims, pod.metadata.namespace, name));
    const claims = found.flatMap((claim) => claim ?? []);
    const unbound = claims.filter((claim) => !isBound(claim));
    const immediate = unbound.some((claim) => claim.spec.volumeName || !delaysBinding(claim, view));
    this.hopeless =
      names.map((name, index) => whyUnusable(name, found[index])).find(Boolean) ??
      (immediate ? 'pod has unbound immediate PersistentVolumeClaims' : undefined);
    this.bound = claims.filter(isBound).map((claim) => volumeOf(claim, view));
    this.unbound = unbound.map((claim) => ({ claim, matching: matchingVolumes(claim, view) }));
    this.isTaken = claims.some(
      ({ spec, metadata }) =>
        spec.accessModes?.includes('ReadWriteOncePod') &&
        usersOf(metadata, view).some((user) => user.metadata.uid !== pod.metadata.uid),
    );
  }

  /** FindPodVolumes: how the unbound claims would be served on the Node. Undefined if one could not be. */
  bindingsOn(node: Node): Binding[] | undefined {
    const bindings: Binding[] = [];
    for (const { claim, matching } of this.unbound) {
      const selected = annotationOf(claim, SELECTED_NODE_ANNOTATION);
      if (selected && selected !== node.metadata.name) return undefined;
      const isFree = (volume: Volume): boolean => !bindings.some((binding) => binding.volume === volume);
      const volume = selected ? undefined : matching.find((each) => isFree(each) && reaches(node, each));
      const storageClass = classOf(claim, this.view);
      if (!volume && !(storageClass && canProvisionFor(node, storageClass))) return undefined;
      bindings.push({ claim, volume });
    }
    return bindings;
  }

  refusal(host: Host): Refusal | undefined {
    const { node } = host;
    if (this.isTaken) return IN_USE;
    if (exceedsAttachLimit(this.pod, host, this.view)) return TOO_MANY;
    const reasons = [
      ...(this.bound.some((volume) => volume && !reaches(node, volume)) ? [this.dialect.volumeConflict] : []),
      ...(this.bindingsOn(node) ? [] : [NO_VOLUME]),
      ...(this.bound.includes(undefined) ? [VOLUME_GONE] : []),
    ];
    return reasons.length > 0 ? { reasons, resolvable: false } : undefined;
  }
}
