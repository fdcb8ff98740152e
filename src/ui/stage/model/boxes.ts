import type { Key } from '../../../api/key';
import type { Group } from '../../../model/group';
import { caveatOn, countsOf, rolloutChips } from './counts';
import type { Frame } from './frame';
import { finalizerChips, stillPausedChips } from './machine-marks';
import type { Member } from './tiles';
import type { Box, Chip } from './types';

/** A group with what it owns, and every Machine beneath it. */
export interface Branch {
  group: Group;
  box: Box;
  members: Member[];
  /** Those that have its current template. */
  upToDate: Member[];
}

const GONE: Chip = { label: 'gone', tone: 'waiting', detail: 'What it owned waits for the garbage collector.' };

function stateChips({ model, badges }: Frame, group: Group, key: Key): Chip[] {
  // A deployment's annotations are copied to its sets, where the autoscaler does not look.
  const bounds = model.ownerUidOf(group.object) ? undefined : group.bounds;
  const chips: Chip[] = bounds ? [{ label: `autoscaled ${bounds.min} to ${bounds.max}`, tone: 'plain' }] : [];
  if (group.deleting) chips.push({ label: 'deleting', tone: 'waiting' }, ...finalizerChips(group.object));
  const unseen = badges.at(key, 'unseen');
  const spelt = (badge: Chip): Chip =>
    badge === unseen ? { ...badge, label: `the autoscaler cannot see it: ${badge.label}` } : badge;
  chips.push(...badges.on(key).map(spelt));
  if (group.rolloutPaused) chips.push({ label: 'rollout paused', tone: 'waiting' });
  return chips;
}

/** Adds what a box shows only while its object exists. */
function enliven(frame: Frame, { group, box, members, upToDate }: Branch): void {
  const authority = frame.model.authorityOf(group);
  const { key } = group;
  box.key = key;
  box.wanted = group.desired;
  box.counts = countsOf(group, members, upToDate);
  box.caveat = caveatOn(frame, group);
  box.chips = rolloutChips(group, members.length - upToDate.length).concat(
    stillPausedChips(authority, group),
    stateChips(frame, group, key),
  );
  box.authority = authority;
  box.unseen = frame.badges.at(key, 'unseen') !== undefined;
}

/** `own` are the Machines that it owns itself. */
export function branchOf(frame: Frame, group: Group, gone: boolean, own: Member[], children: Branch[]): Branch {
  const isCurrent = (child: Group | Member['machine']): boolean => group.isUpToDate?.(child) ?? true;
  const members = own.concat(...children.map((child) => child.members));
  const upToDate = (group.rollsOut ? own.filter(({ machine }) => isCurrent(machine)) : own).concat(
    ...children.map((child) => (isCurrent(child.group) ? child.upToDate : [])),
  );
  const life = frame.history.groups.get(group.uid);
  const isSet = group.tier === 'set';
  const box: Box = {
    uid: group.uid,
    kind: group.kind.kind,
    tier: group.tier,
    api: group.kind.group,
    apiName: group.apiName,
    name: group.name,
    notes: group.notes.filter((note): note is string => !!note),
    hue: isSet ? life?.revisions.hueOf(group.revision) : undefined,
    controlPlane: group.controlPlane,
    countsDeleting: group.countsDeleting,
    counts: [],
    chips: [GONE],
    gone,
    unseen: false,
    room: isSet && life && life.busyUntil >= frame.writeCount ? life.peak : 0,
    peak: (group.tier === 'pool' ? children[0]?.box.peak : life?.peak) ?? 0,
    tiles: own.map(({ tile }) => tile),
    children: children.map((child) => child.box),
    offers: [],
  };
  const branch = { group, box, members, upToDate };
  if (!gone) enliven(frame, branch);
  return branch;
}
