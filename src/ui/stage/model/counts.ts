import { count, countWhile } from '../../../engine/order';
import { plural, type Caveat } from '../../../engine/rule';
import type { Group } from '../../../model/group';
import type { Frame } from './frame';
import type { Member } from './tiles';
import type { Chip, Count } from './types';

/** What is true, beside what the group's status reports. Each count follows its own API's definition. */
export function countsOf(group: Group, members: readonly Member[], upToDate: readonly Member[]): Count[] {
  return group.reported.map(({ label, value, of, withoutDeleting }) => {
    const counted = ({ available, tile }: Member): boolean =>
      !(withoutDeleting && tile.deleting) && (of !== 'available' || available);
    return { label, actual: count(of === 'upToDate' ? upToDate : members, counted), reported: value };
  });
}

/** What the controller itself recorded against the counts that stand now. */
export function caveatOn({ history, writeCount }: Frame, { uid }: Group): Caveat | undefined {
  const reports = history.groups.get(uid)?.reports ?? [];
  const note = reports[countWhile(reports, ({ index }) => index < writeCount) - 1]?.note;
  return note?.rule.caveat?.(note.facts);
}

/** What a group says of its rollout, and whether that is so. One that counts its updated machines needs no more. */
export function rolloutChips(group: Group, outdated: number): Chip[] {
  if (group.reportsUpdating) return [{ label: 'reports: updating', tone: 'plain' }];
  if (outdated === 0 || group.reported.some(({ of }) => of === 'upToDate') || !group.completion) return [];
  const remain = `${plural(outdated, 'old machine')} ${outdated === 1 ? 'remains' : 'remain'}`;
  return [{ label: `reports finished, but ${remain}`, tone: 'alarm' }];
}
