import type { ReconcileRecord } from '../../api/object';
import { switchNamed } from '../../controllers/all-switches';
import type { Note } from '../../engine/rule';
import type { Visit } from '../../engine/trace';
import { Profile } from '../../versions/profile';
import { isHypothetical, newestPosition, type Position } from '../../versions/switch';
import { matters } from './records';

function placeOf(pass: ReconcileRecord | undefined, note: Note | undefined): number {
  return pass?.path.findIndex(({ notes }) => note && notes?.includes(note)) ?? -1;
}

/** The state of a decision and the one before it, whose guards led there. */
export function wayTo(pass: ReconcileRecord | undefined, note: Note | undefined): Visit[] {
  const index = placeOf(pass, note);
  return pass?.path.slice(Math.max(0, index - 1), index + 1) ?? [];
}

const TODAY = [new Profile({}), new Profile({}, {}, true)];

/** Whether a switch has since been moved from this position, in the newest OpenShift too, or a proposal would move it. */
function isDated(name: string, position: Position): boolean {
  const which = switchNamed(name);
  if (!which || position === newestPosition(which)) return false;
  return isHypothetical(which) || TODAY.every((profile) => profile.peek(which) !== position);
}

export function isProposed(name: string): boolean {
  const which = switchNamed(name);
  return which !== undefined && isHypothetical(which);
}

/**
 * Where a decision was reached through a dated switch, so that newer code may decide otherwise. An old release has
 * many, and only those next to the decision count. A proposal counts from the decision before on.
 */
export function datedVisit(pass: ReconcileRecord | undefined, note: Note | undefined): Visit | undefined {
  if (!pass || !note || note.rule.effect === 'reports') return undefined;
  const index = placeOf(pass, note);
  for (let at = index; at >= 0; at--) {
    const visit = pass.path[at];
    const near = at >= index - 1;
    if (!near && visit?.notes?.some(matters)) break;
    const read = Object.entries(visit?.switches ?? {});
    if (read.some(([name, position]) => isDated(name, position) && (near || isProposed(name)))) return visit;
  }
  return undefined;
}

/** Whether a decision is one that the short answer keeps: it is dated, or it writes counts that mislead. */
export function standsOut(pass: ReconcileRecord | undefined, note: Note | undefined): boolean {
  return note?.rule.caveat !== undefined || datedVisit(pass, note) !== undefined;
}
