import { ignoring } from '../../../api/errors';
import { keyOf, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import {
  attachedNameOf,
  Attachments,
  byAttachedVolume,
  Volumes,
  type Attachment,
  type Volume,
} from '../../../api/kinds/storage';
import { Pods } from '../../../api/kinds/workloads';
import { sameJson } from '../../../api/merge-patch';
import { isDeleting, nameOf } from '../../../api/object';
import type { View } from '../../../api/view';
import { MINUTE } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { attachmentManifest } from '../storage/manifests';
import { usersOf } from '../storage/users';
import { ATTACHED_ELSEWHERE, ATTACHES, DETACHES, REPORTED, STILL_MOUNTED } from './rules';

const MAX_WAIT_FOR_UNMOUNT_MS = 6 * MINUTE;
const OUT_OF_SERVICE_TAINT = 'node.kubernetes.io/out-of-service';

/** What it remembers of one Node, even when that is gone. */
export interface Ledger {
  /** As the kubelet last reported them. */
  inUse: readonly string[];
  /** By attachment: since when no pod has needed it. */
  unwantedSinceMs: Map<string, number>;
  /** The names that it has put in the Node's status, and the volumes whose pods it has warned. */
  reported: Set<string>;
  warned: Set<string>;
}

export function ledgers(): Map<Key, Ledger> {
  return new Map();
}

export interface Work {
  node: Node | undefined;
  ledger: Ledger;
  /** The attachments that stay, and those still to be looked at that no pod needs. */
  kept: Attachment[];
  unwanted: Attachment[];
  /** The disks still to be looked at that a pod needs, and that have no attachment. */
  missing: Volume[];
}

function statusNameOf({ spec }: Attachment, view: View): string | undefined {
  const volume = view.get(Volumes, undefined, spec.source.persistentVolumeName ?? '');
  return volume && attachedNameOf(volume);
}

function forcedAtMs({ ledger, unwanted }: Work): number {
  return required(ledger.unwantedSinceMs.get(nameOf(required(unwanted[0])))) + MAX_WAIT_FOR_UNMOUNT_MS;
}

function holderOf({ missing }: Work, { view }: Reconcile): Attachment | undefined {
  return view.lookup(Attachments, byAttachedVolume, nameOf(required(missing[0])))[0];
}

function detach(work: Work, reconcile: Reconcile, force?: 'timeout' | 'taint'): void {
  const attachment = required(work.unwanted.shift());
  const facts = { volume: attachment.spec.source.persistentVolumeName ?? '', node: reconcile.name, force };
  reconcile.note(DETACHES, facts, { about: [keyOf(Attachments, attachment, reconcile.server)] });
  reconcile.write((client) => ignoring('NotFound', () => client.delete(Attachments, attachment)));
}

export const guards = {
  unwantedLeft: ({ unwanted }: Work): boolean => unwanted.length > 0,
  missingLeft: ({ missing }: Work): boolean => missing.length > 0,
  unmounted: ({ ledger, unwanted }: Work, { view }: Reconcile): boolean =>
    !ledger.inUse.includes(statusNameOf(required(unwanted[0]), view) ?? ''),
  outOfService: ({ node }: Work): boolean =>
    node?.spec?.taints?.some(({ key }) => key === OUT_OF_SERVICE_TAINT) ?? false,
  unhealthyTooLong: (work: Work, { clock }: Reconcile): Verdict =>
    given(readiness(work.node) !== 'True' && clock.nowMs >= forcedAtMs(work), {
      ready: readiness(work.node) ?? 'gone',
      forcedAtMs: forcedAtMs(work),
    }),
  attachedElsewhere: (work: Work, reconcile: Reconcile): boolean => holderOf(work, reconcile) !== undefined,
};

export const actions = {
  detach: (work: Work, reconcile: Reconcile): void => detach(work, reconcile),
  detachOutOfService: (work: Work, reconcile: Reconcile): void => detach(work, reconcile, 'taint'),
  forceDetach: (work: Work, reconcile: Reconcile): void => detach(work, reconcile, 'timeout'),
  awaitUnmount(work: Work, reconcile: Reconcile): void {
    const healthy = readiness(work.node) === 'True';
    const untilMs = healthy ? undefined : forcedAtMs(work);
    const attachment = required(work.unwanted.shift());
    const facts = {
      volume: attachment.spec.source.persistentVolumeName ?? '',
      node: reconcile.name,
      healthy,
    };
    work.kept.push(attachment);
    reconcile.note(STILL_MOUNTED, facts, { about: [keyOf(Attachments, attachment, reconcile.server)], untilMs });
    if (untilMs !== undefined) reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },
  attach({ missing, ledger }: Work, reconcile: Reconcile): void {
    const volume = required(missing.shift());
    ledger.warned.delete(nameOf(volume));
    reconcile.note(ATTACHES, { volume: nameOf(volume), node: reconcile.name });
    reconcile.write((client) =>
      ignoring('AlreadyExists', () => client.create(Attachments, attachmentManifest(volume, reconcile.name))),
    );
  },
  awaitCache: (_: Work, reconcile: Reconcile): void => reconcile.awaitCache(),
  reportMultiAttach(work: Work, reconcile: Reconcile): void {
    const holder = required(holderOf(work, reconcile));
    const volume = required(work.missing.shift());
    const [name, { view, server }] = [nameOf(volume), reconcile];
    const users = usersOf(volume.spec.claimRef, view);
    const [waiting, holding] = [reconcile.name, holder.spec.nodeName].map((node) =>
      users.filter(({ spec }) => spec.nodeName === node),
    );
    const because = [keyOf(Attachments, holder, server), ...(holding ?? []).map((pod) => keyOf(Pods, pod, server))];
    const about = waiting?.map((pod) => keyOf(Pods, pod, server));
    reconcile.note(ATTACHED_ELSEWHERE, { volume: name, node: holder.spec.nodeName, because }, { about });
    if (work.ledger.warned.has(name)) return;
    work.ledger.warned.add(name);
    const detail = holding?.length
      ? `Volume is already used by pod(s) ${holding.map(nameOf).join(', ')}`
      : "Volume is already exclusively attached to one node and can't be attached to another";
    for (const pod of waiting ?? [])
      reconcile.event(pod, 'Warning', 'FailedAttachVolume', `Multi-Attach error for volume "${name}" ${detail}`);
  },
  /** An entry that it did not make, as on a restored Node whose volumes were not loaded, stays. */
  updateNodeStatus({ node, ledger, kept }: Work, reconcile: Reconcile): void {
    if (!node) return;
    const attached = kept.filter((attachment) => attachment.status?.attached && !isDeleting(attachment));
    const names = attached.flatMap((attachment) => statusNameOf(attachment, reconcile.view) ?? []);
    const listed = node.status?.volumesAttached ?? [];
    const wanted = [
      ...listed.filter(({ name }) => names.includes(name) || !ledger.reported.has(name)),
      ...names.filter((name) => !listed.some((entry) => entry.name === name)).map((name) => ({ name, devicePath: '' })),
    ];
    if (sameJson(wanted, listed)) return;
    reconcile.note(REPORTED, { node: reconcile.name, volumes: wanted.length });
    const status = { volumesAttached: wanted.length > 0 ? wanted : null };
    reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(Nodes, node, status)));
  },
};

/** The names that its attachments have, or have had, in a Node's status. */
export function noteOwn(ledger: Ledger, attachments: readonly Attachment[], view: View): void {
  for (const attachment of attachments) ledger.reported.add(statusNameOf(attachment, view) ?? '');
}
