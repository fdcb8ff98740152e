import { keyFor, type Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { Attachments, byAttachedNode, Volumes, type Attachment } from '../../../api/kinds/storage';
import { isDeleting, nameOf } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { disksWantedOn, nodeKeysOf, usersOf, watchWantedDisks } from '../storage/users';
import { chart } from './chart';
import { ledgers, noteOwn, type Work } from './steps';

function onNode({ key, server, object }: WatchEvent<Node>, around: Surroundings): Key[] {
  return around.viewOf(server).table(Attachments).countOf(byAttachedNode, nameOf(object)) > 0 ? [key] : [];
}

/** Its own Node, and those that wait for its disk. */
function onAttachment({ server, object: { spec } }: WatchEvent<Attachment>, around: Surroundings): Key[] {
  const view = around.viewOf(server);
  const volume = view.get(Volumes, undefined, spec.source.persistentVolumeName ?? '');
  return [keyFor(Nodes, undefined, spec.nodeName, server), ...nodeKeysOf(usersOf(volume?.spec.claimRef, view), server)];
}

export default defineController<Work>({
  name: 'attach-detach',
  title: 'Attach/detach controller',
  about: 'Has each disk attached to the Node of its pod, and detached once the kubelet has unmounted it.',
  chart,
  watches: [...watchWantedDisks, watch(Nodes, onNode), watch(Attachments, onAttachment)],
  begin(reconcile: Reconcile): Work | undefined {
    const { view, name, key, clock } = reconcile;
    const node = reconcile.own(Nodes);
    const attachments = view.lookup(Attachments, byAttachedNode, name);
    const all = reconcile.memory(ledgers);
    if (!node && attachments.length === 0) return void all.delete(key);
    const ledger = all.get(key) ?? { inUse: [], unwantedSinceMs: new Map(), reported: new Set(), warned: new Set() };
    const wanted = disksWantedOn(name, view);
    const serves = ({ spec }: Attachment, volume: string): boolean => spec.source.persistentVolumeName === volume;
    const unwanted = attachments.filter(
      (each) => !isDeleting(each) && !wanted.some((disk) => serves(each, nameOf(disk))),
    );
    const since = unwanted.map(nameOf).map((each) => [each, ledger.unwantedSinceMs.get(each) ?? clock.nowMs] as const);
    ledger.unwantedSinceMs = new Map(since);
    if (node) ledger.inUse = node.status?.volumesInUse ?? [];
    noteOwn(ledger, attachments, view);
    all.set(key, ledger);
    const missing = node ? wanted.filter((disk) => !attachments.some((each) => serves(each, nameOf(disk)))) : [];
    return { node, ledger, kept: attachments.filter((each) => !unwanted.includes(each)), unwanted, missing };
  },
});
