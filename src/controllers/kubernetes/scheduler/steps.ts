import { withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { fits, place, unschedulableMessage } from './fit';
import { noticeIgnored, noticePreemption } from './notices';
import { BOUND, MARKED, NO_ROOM } from './rules';
import { assume, takeSnapshot, type Entry, type Snapshot } from './snapshot';

/** Pods that come in a burst are handled in one reconcile. */
const GATHER_MS = 20;
/** After this many writes it takes a new snapshot. */
const WRITES_PER_PASS = 250;
/** With more pods waiting, each keeps the message that it was first given. */
const REWORDED_PODS = 50;

/** Pods that the filters cannot tell apart. */
interface Batch {
  /** Hosts only fill up during a reconcile, so those before this index need no second look. */
  nextHost: number;
  /** Set once one of them has fitted nowhere. */
  message?: string;
  waiting: Entry[];
}

export interface Work extends Snapshot {
  batches: Map<number | undefined, Batch>;
  /** The index in `pending` of the pod in hand. */
  position: number;
  writes: number;
}

function batchOf({ batches }: Work, { shape }: Entry): Batch {
  let batch = batches.get(shape);
  if (!batch) batches.set(shape, (batch = { nextHost: 0, waiting: [] }));
  return batch;
}

function inHand(work: Work): { entry: Entry; pod: Pod; batch: Batch } {
  const entry = required(work.pending[work.position]);
  return { entry, pod: entry.pod, batch: batchOf(work, entry) };
}

function isMarked({ pending }: Work, { marked }: Entry, message: string): boolean {
  return marked !== undefined && (pending.length > REWORDED_PODS || marked === message);
}

export const guards = {
  podsLeft: ({ pending, position }: Work): boolean => position + 1 < pending.length,
  snapshotSpent: ({ writes }: Work): boolean => writes >= WRITES_PER_PASS,
  fitsANode(work: Work): Verdict {
    const { pod, batch } = inHand(work);
    return given(batch.nextHost < work.hosts.length, { pod: nameOf(pod), refusedBy: batch.nextHost });
  },
};

export const actions = {
  gather: (_work: Work, reconcile: Reconcile): void => reconcile.sleep(GATHER_MS),
  takeSnapshot(work: Work, reconcile: Reconcile): void {
    Object.assign(work, takeSnapshot(reconcile));
  },
  filter(work: Work, reconcile: Reconcile): void {
    work.position++;
    const { pod, batch } = inHand(work);
    noticeIgnored(pod, reconcile);
    while (batch.nextHost < work.hosts.length && !fits(pod, required(work.hosts[batch.nextHost]))) batch.nextHost++;
  },
  bind(work: Work, reconcile: Reconcile): void {
    const { entry, pod, batch } = inHand(work);
    const host = required(work.hosts[batch.nextHost]);
    const node = nameOf(host.node);
    const facts = { pod: nameOf(pod), node, because: [keyOf(Nodes, host.node, reconcile.server)] };
    place(host, pod);
    work.writes++;
    reconcile.note(BOUND, facts, { about: [entry.key] });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.bind(pod, node)),
      () => assume(entry, node, reconcile),
    );
  },
  markUnschedulable(work: Work, reconcile: Reconcile): void {
    const { entry, pod, batch } = inHand(work);
    if (!batch.message && entry.priority > work.lowestPriority) noticePreemption(pod, work.hosts, reconcile);
    const message = (batch.message ??= unschedulableMessage(pod, work.hosts));
    batch.waiting.push(entry);
    if (isMarked(work, entry, message)) return passOverMarked(work);
    const refused = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message } as const;
    const conditions = withConditions(pod.status?.conditions, [refused], reconcile.now);
    work.writes++;
    reconcile.note(MARKED, { pod: nameOf(pod), message }, { about: [entry.key] });
    reconcile.event(pod, 'Warning', 'FailedScheduling', message);
    reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(Pods, pod, { conditions })));
  },
  startOver: (_work: Work, reconcile: Reconcile): void => reconcile.requeueAfter(0),
  holdRest({ batches }: Work, reconcile: Reconcile): void {
    for (const { message, waiting } of batches.values()) {
      if (!message) continue;
      const about = waiting.map(({ key }) => key);
      reconcile.note(
        NO_ROOM,
        { pod: nameOf(required(waiting[0]).pod), others: waiting.length - 1, message },
        { about },
      );
    }
  },
};

/** Skips the following pods whose like has just fitted nowhere, and that already say so. */
function passOverMarked(work: Work): void {
  while (guards.podsLeft(work)) {
    const entry = required(work.pending[work.position + 1]);
    const batch = batchOf(work, entry);
    if (!batch.message || !isMarked(work, entry, batch.message)) return;
    batch.waiting.push(entry);
    work.position++;
  }
}
