import { ignoring } from '../../../api/errors';
import { Nodes, ZONE_LABEL } from '../../../api/kinds/node';
import { Attachments, Claims, SELECTED_NODE_ANNOTATION, Volumes, type Claim } from '../../../api/kinds/storage';
import { annotationOf, labelOf, type KubeObject } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { ATTACHER_FINALIZER, diskDriver, volumeManifest } from '../storage/manifests';
import { canProvisionFor, classOf } from '../storage/matching';

/** What a cloud's disk takes, roughly. */
export const TAKES_MS = { provision: 4 * SECOND, attach: 3 * SECOND, detach: 10 * SECOND, delete: SECOND };

export interface Work {
  job: keyof typeof TAKES_MS;
  /** The claim, the attachment or the volume. */
  object: KubeObject;
  dueMs: number;
}

const DOING = {
  provision: 'making the volume',
  attach: 'attaching the disk',
  detach: 'detaching the disk',
  delete: 'deleting the disk',
};

const WORKING: Rule<{ job: Work['job'] }> = {
  id: 'csi-driver/working',
  effect: 'waits',
  evidence: 'model',
  say: ({ job }) => `The cloud is ${DOING[job]}.`,
  release: ({ job }) => `That takes ${TAKES_MS[job] / SECOND} s.`,
};

const DONE: Rule<{ job: Work['job']; zone?: string }> = {
  id: 'csi-driver/done',
  effect: 'acts',
  evidence: 'model',
  say: ({ job, zone }) =>
    `The cloud has finished ${DOING[job]}${zone ? `, which only Nodes in ${zone} can attach` : ''}.`,
};

const REFUSED: Rule<{ claim: string; reason: string }> = {
  id: 'csi-driver/refused',
  effect: 'waits',
  evidence: 'model',
  say: ({ claim, reason }) => `No volume can be made for claim ${claim}: ${reason}.`,
  release: () => 'Give the claim another class.',
};

const NODE_GONE: Rule<{ claim: string }> = {
  id: 'csi-driver/node-gone',
  effect: 'reports',
  evidence: 'model',
  say: ({ claim }) => `The Node that was chosen for claim ${claim} is gone, so the scheduler may choose again.`,
};

function claimOf(reconcile: Reconcile): Claim {
  return required(reconcile.own(Claims));
}

/** The chosen Node's zone, or else every zone that has a Node and that the class allows. */
function zonesFor(reconcile: Reconcile): string[] {
  const [claim, { view }] = [claimOf(reconcile), reconcile];
  const chosen = view.get(Nodes, undefined, annotationOf(claim, SELECTED_NODE_ANNOTATION) ?? '');
  const nodes = chosen
    ? [chosen]
    : view.list(Nodes).filter((node) => canProvisionFor(node, required(classOf(claim, view))));
  return [...new Set(nodes.flatMap((node) => labelOf(node, ZONE_LABEL) ?? []))].sort();
}

function refusalOf(reconcile: Reconcile): string | undefined {
  const claim = claimOf(reconcile);
  const { accessModes, volumeMode, selector } = claim.spec;
  const { provisioner, allowedTopologies } = required(classOf(claim, reconcile.view));
  if (selector) return 'a claim with a selector takes only existing volumes';
  if (!diskDriver(provisioner)) return undefined;
  if (accessModes?.includes('ReadWriteMany') && volumeMode !== 'Block') return 'a disk cannot be ReadWriteMany';
  return allowedTopologies?.length && zonesFor(reconcile).length === 0
    ? 'no Node is in a zone that its class allows'
    : undefined;
}

export const guards = {
  stillWorking: ({ dueMs }: Work, { clock }: Reconcile): boolean => clock.nowMs < dueMs,
  toProvision: ({ job }: Work): boolean => job === 'provision',
  toAttach: ({ job }: Work): boolean => job === 'attach',
  toDetach: ({ job }: Work): boolean => job === 'detach',
  chosenNodeGone({ object }: Work, { view }: Reconcile): boolean {
    const chosen = annotationOf(object, SELECTED_NODE_ANNOTATION);
    return chosen !== undefined && !view.get(Nodes, undefined, chosen);
  },
  unsupported: (_: Work, reconcile: Reconcile): boolean => refusalOf(reconcile) !== undefined,
};

export const actions = {
  wait({ job, dueMs }: Work, reconcile: Reconcile): void {
    reconcile.note(WORKING, { job }, { untilMs: dueMs });
    reconcile.requeueAfter(dueMs - reconcile.clock.nowMs);
  },
  reschedule({ object }: Work, reconcile: Reconcile): void {
    reconcile.note(NODE_GONE, { claim: reconcile.name });
    reconcile.write((client) =>
      client.patch(Claims, object, { metadata: { annotations: { [SELECTED_NODE_ANNOTATION]: null } } }),
    );
  },
  refuse({ object }: Work, reconcile: Reconcile): void {
    const reason = required(refusalOf(reconcile));
    const message = `failed to provision volume with StorageClass "${claimOf(reconcile).spec.storageClassName}": ${reason}`;
    reconcile.note(REFUSED, { claim: reconcile.name, reason });
    reconcile.event(object, 'Warning', 'ProvisioningFailed', message);
  },
  createVolume({ job }: Work, reconcile: Reconcile): void {
    const claim = claimOf(reconcile);
    const storageClass = required(classOf(claim, reconcile.view));
    const zones = diskDriver(storageClass.provisioner) ? zonesFor(reconcile) : [];
    const zone = zones[reconcile.random.below(`zone ${reconcile.key}`, zones.length || 1)];
    const volume = volumeManifest(claim, storageClass, zone);
    if (!diskDriver(storageClass.provisioner))
      reconcile.notice(
        `Provisioner ${storageClass.provisioner} is not simulated, so every Node can reach its volumes.`,
      );
    reconcile.note(DONE, { job, zone });
    reconcile.event(
      claim,
      'Normal',
      'ProvisioningSucceeded',
      `Successfully provisioned volume ${volume.metadata.name}`,
    );
    reconcile.write((client) => ignoring('AlreadyExists', () => client.create(Volumes, volume)));
  },
  publish({ job, object }: Work, reconcile: Reconcile): void {
    reconcile.note(DONE, { job });
    reconcile.write((client) =>
      ignoring('NotFound', () => client.patchStatus(Attachments, object, { attached: true })),
    );
  },
  unpublish({ job, object }: Work, reconcile: Reconcile): void {
    const finalizer = required(attacherFinalizer(object));
    reconcile.note(DONE, { job });
    reconcile.write((client) => ignoring('NotFound', () => client.deleteFinalizer(Attachments, object, finalizer)));
  },
  deleteVolume({ job, object }: Work, reconcile: Reconcile): void {
    reconcile.note(DONE, { job });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(Volumes, object)));
  },
};

export function attacherFinalizer({ metadata }: KubeObject): string | undefined {
  return metadata.finalizers?.find((name) => name.startsWith(ATTACHER_FINALIZER));
}
