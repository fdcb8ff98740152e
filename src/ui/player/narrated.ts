import type { ReconcileRecord, Write } from '../../api/object';
import { lastIndexUpTo, type Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import type { NarratedEvent } from './keyframe';
import { findKeyframes } from './keyframes';

/** Where several things happen at one moment, they are told in this order. */
const PRECEDENCE: readonly NarratedEvent['type'][] = ['finding', 'action', 'write', 'verdict', 'step', 'wait'];

/** An expectation that begins has nothing to tell yet. */
function leavesLastLine(event: NarratedEvent): boolean {
  return event.type === 'step' && event.step.held !== undefined;
}

function isOver(event: NarratedEvent, { atMs }: Moment): boolean {
  return event.type === 'wait' && (event.note.untilMs ?? Infinity) < atMs;
}

/** The latest narrated events. With `exact`, a playhead that stands on a lesser write gets that write. */
export function narratedAt(context: RunContext, moment: Moment, exact: boolean): NarratedEvent[] {
  const keyframes = context.cached(findKeyframes);
  let index = lastIndexUpTo(keyframes, moment);
  while (index > 0 && keyframes[index]?.events.every(leavesLastLine)) index--;
  const keyframe = keyframes[index];
  const write = context.run.trace.writes[moment.writeCount - 1];
  if (exact && write?.atMs === moment.atMs && keyframe && write.index >= keyframe.writeCount)
    return [{ type: 'write', write, alike: [write] }];
  return PRECEDENCE.flatMap(
    (type) => keyframe?.events.filter((one) => one.type === type && !isOver(one, moment)) ?? [],
  );
}

function reconcileBehind({ reconcile, actor }: Write): ReconcileRecord | undefined {
  return reconcile?.controller === actor ? reconcile : undefined;
}

function reconcileOf(event: NarratedEvent): ReconcileRecord | undefined {
  return event.type === 'write' ? reconcileBehind(event.write) : event.type === 'wait' ? event.reconcile : undefined;
}

/** The reconcile that the narration is about, or else the last that it told of. */
export function narratedReconcile(context: RunContext, moment: Moment, exact: boolean): ReconcileRecord | undefined {
  const { writes } = context.run.trace;
  const last = writes[moment.writeCount - 1];
  let reconcile = narratedAt(context, moment, exact).map(reconcileOf).find(Boolean);
  if (last?.atMs === moment.atMs) reconcile ??= reconcileBehind(last);
  const keyframes = context.cached(findKeyframes);
  for (let index = lastIndexUpTo(keyframes, moment); !reconcile && index >= 0; index--)
    reconcile = keyframes[index]?.events.map(reconcileOf).find(Boolean);
  return reconcile ?? writes.findLast((write) => write.reconcile && write.index < moment.writeCount)?.reconcile;
}
