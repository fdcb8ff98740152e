import type { ReconcileRecord } from '../../api/object';
import { switchNamed } from '../../controllers/all-switches';
import type { Note } from '../../engine/rule';
import type { Visit } from '../../engine/trace';
import { Profile } from '../../versions/profile';
import { isHypothetical, newestValue, type SwitchValue } from '../../versions/switch';
import { matters } from './records';

function placeOf(reconcile: ReconcileRecord | undefined, note: Note | undefined): number {
  return reconcile?.path.findIndex(({ notes }) => note && notes?.includes(note)) ?? -1;
}

/** The state of a decision and the one before it, whose guards led there. */
export function wayTo(reconcile: ReconcileRecord | undefined, note: Note | undefined): Visit[] {
  const index = placeOf(reconcile, note);
  return reconcile?.path.slice(Math.max(0, index - 1), index + 1) ?? [];
}

const TODAY = [new Profile({}), new Profile({}, {}, true)];

/** Whether a switch has since been moved from this value, in the newest OpenShift too, or a proposal would move it. */
function isDated(name: string, switchValue: SwitchValue): boolean {
  const which = switchNamed(name);
  if (!which || switchValue === newestValue(which)) return false;
  return isHypothetical(which) || TODAY.every((profile) => profile.peek(which) !== switchValue);
}

export function isProposed(name: string): boolean {
  const which = switchNamed(name);
  return which !== undefined && isHypothetical(which);
}

/**
 * Where a decision was reached through a dated switch, so that newer code may decide otherwise. An old release has
 * many, and only those next to the decision count. A proposal counts from the decision before on.
 */
export function datedVisit(reconcile: ReconcileRecord | undefined, note: Note | undefined): Visit | undefined {
  if (!reconcile || !note || note.rule.effect === 'reports') return undefined;
  const index = placeOf(reconcile, note);
  for (let at = index; at >= 0; at--) {
    const visit = reconcile.path[at];
    const near = at >= index - 1;
    if (!near && visit?.notes?.some(matters)) break;
    const read = Object.entries(visit?.switches ?? {});
    if (read.some(([name, switchValue]) => isDated(name, switchValue) && (near || isProposed(name)))) return visit;
  }
  return undefined;
}

/** Whether a decision is one that the short answer keeps: it is dated, or it writes counts that mislead. */
export function standsOut(reconcile: ReconcileRecord | undefined, note: Note | undefined): boolean {
  return note?.rule.caveat !== undefined || datedVisit(reconcile, note) !== undefined;
}
