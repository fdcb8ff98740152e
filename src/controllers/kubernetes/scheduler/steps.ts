import { bind } from '../../../api/binding';
import { conditionOf, withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf, type Key } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { isUnschedulable, Pods, type Pod } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { fits, place, shapeOf, unschedulableMessage, type Host } from './fit';
import { noticeIgnored, noticePreemption } from './notices';
import { BOUND, MARKED, NO_ROOM } from './rules';
import { assumptions, takeSnapshot, type Snapshot } from './snapshot';

/** Pods that come in a burst are handled in one pass. */
const GATHER_MS = 20;
/** After this many writes it takes a new snapshot. */
const WRITES_PER_PASS = 250;
/** With more pods waiting, each keeps the message that it was first given. */
const REWORDED_PODS = 50;

/** Pods that the filters cannot tell apart. */
interface Batch {
  /** Hosts only fill up during a pass, so those before this index need no second look. */
  nextHost: number;
  /** Set once one of them has fitted nowhere. */
  message?: string;
  waiting: Pod[];
}

export interface Work extends Snapshot {
  batches: Map<string, Batch>;
  /** The index in `pending` of the pod in hand. */
  position: number;
  writes: number;
}

function inHand({ pending, position, batches }: Work, offset: number = 0): { pod: Pod; batch: Batch } {
  const pod = pending[position + offset] as Pod;
  const batch = batches.get(shapeOf(pod)) ?? { nextHost: 0, waiting: [] };
  batches.set(shapeOf(pod), batch);
  return { pod, batch };
}

function isMarked(work: Work, pod: Pod, message: string): boolean {
  if (!isUnschedulable(pod)) return false;
  return (
    work.pending.length > REWORDED_PODS || conditionOf(pod.status?.conditions, 'PodScheduled')?.message === message
  );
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
  gather: (_work: Work, pass: Pass): void => pass.sleep(GATHER_MS),
  takeSnapshot(work: Work, pass: Pass): void {
    Object.assign(work, takeSnapshot(pass.view, pass.memory(assumptions)));
  },
  filter(work: Work, pass: Pass): void {
    work.position++;
    const { pod, batch } = inHand(work);
    noticeIgnored(pod, pass);
    while (batch.nextHost < work.hosts.length && !fits(pod, work.hosts[batch.nextHost] as Host)) batch.nextHost++;
  },
  bind(work: Work, pass: Pass): void {
    const { pod, batch } = inHand(work);
    const host = work.hosts[batch.nextHost] as Host;
    const node = nameOf(host.node);
    const facts = { pod: nameOf(pod), node, because: [keyOf(Nodes, host.node, pass.server)] };
    place(host, pod);
    work.writes++;
    pass.note(BOUND, facts, { about: [keyOf(Pods, pod, pass.server)] });
    pass.write(
      (client): unknown => ignoring('NotFound', (): Pod => bind(client, pod, node)),
      (): void => void pass.memory(assumptions).set(pod.metadata.uid, node),
    );
  },
  markUnschedulable(work: Work, pass: Pass): void {
    const { pod, batch } = inHand(work);
    if (!batch.message) noticePreemption(pod, work.hosts, pass);
    const message = (batch.message ??= unschedulableMessage(pod, work.hosts));
    batch.waiting.push(pod);
    if (isMarked(work, pod, message)) return passOverMarked(work);
    const refused = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message } as const;
    const conditions = withConditions(pod.status?.conditions, [refused], pass.now);
    work.writes++;
    pass.note(MARKED, { pod: nameOf(pod), message }, { about: [keyOf(Pods, pod, pass.server)] });
    pass.event(pod, 'Warning', 'FailedScheduling', message);
    pass.write((client): unknown => ignoring('NotFound', (): Pod => client.patchStatus(Pods, pod, { conditions })));
  },
  startOver: (_work: Work, pass: Pass): void => pass.requeueAfter(0),
  holdRest({ batches }: Work, pass: Pass): void {
    for (const { message, waiting } of batches.values()) {
      if (!message) continue;
      const about = waiting.map((pod): Key => keyOf(Pods, pod, pass.server));
      pass.note(NO_ROOM, { pod: nameOf(waiting[0] as Pod), others: waiting.length - 1, message }, { about });
    }
  },
};

/** Skips the following pods whose like has just fitted nowhere, and that already say so. */
function passOverMarked(work: Work): void {
  while (guards.podsLeft(work)) {
    const { pod, batch } = inHand(work, 1);
    if (!batch.message || !isMarked(work, pod, batch.message)) return;
    batch.waiting.push(pod);
    work.position++;
  }
}
