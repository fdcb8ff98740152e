import {
  CAPI_GROUP,
  MAX_SIZE_ANNOTATION,
  MIN_SIZE_ANNOTATION,
  REVISION_ANNOTATION,
} from '../../../api/cluster-api/names';
import type { MachineDeployment } from '../../../api/cluster-api/types';
import type { NodePool } from '../../../api/hypershift/types';
import { MAPI_GROUP } from '../../../api/machine-api/names';
import { annotationOf, groupOf, isDeleting, type KubeObject } from '../../../api/object';
import { deploymentCounts, mixedReading, poolCounts, poolVerdict, setCounts, upToDate } from './counts';
import { typeOf } from './instance-type';
import { finalizerChips } from './machine-marks';
import { agePolicyOf, ownerUid, stageKey, type AnySet, type Scalable } from './objects';
import { revisionOf } from './revision';
import type { Sight } from './sight';
import type { Member } from './tiles';
import { standingOf, stillPausedChips } from './twins';
import type { Box, Chip } from './types';

/** An object with what it owns, and every Machine beneath it. */
export interface Branch {
  object: KubeObject;
  box: Box;
  members: Member[];
  /** How many of those are not of its current template. */
  outdated: number;
}

/** The autoscaler's bounds, under the keys of either API group. HyperShift writes 0 to 0 for none. */
function boundsOf(object: KubeObject): { min: string; max: string } | undefined {
  const read = (key: string): string | undefined =>
    annotationOf(object, key) ?? annotationOf(object, key.replace(CAPI_GROUP, MAPI_GROUP));
  const max = read(MAX_SIZE_ANNOTATION);
  return max === undefined || max === '0' ? undefined : { min: read(MIN_SIZE_ANNOTATION) ?? '0', max };
}

function stateChips(sight: Sight, object: KubeObject, gone: boolean): Chip[] {
  if (gone) return [{ label: 'gone', tone: 'waiting', detail: 'What it owned waits for the garbage collector.' }];
  // A deployment's annotations are copied to its sets, where the autoscaler does not look.
  const bounds = ownerUid(object, 'MachineDeployment') ? undefined : boundsOf(object);
  const chips: Chip[] = bounds ? [{ label: `autoscaled ${bounds.min} to ${bounds.max}`, tone: 'plain' }] : [];
  if (isDeleting(object)) chips.push({ label: 'deleting', tone: 'waiting' }, ...finalizerChips(object));
  const unseen = sight.badges.at(stageKey(object), 'unseen');
  const spelt = (badge: Chip): Chip =>
    badge === unseen ? { ...badge, label: `the autoscaler cannot see it: ${badge.label}` } : badge;
  return [...chips, ...sight.badges.on(stageKey(object)).map(spelt)];
}

function boxFor(sight: Sight, object: KubeObject, gone: boolean, notes: (string | false | undefined)[]): Box {
  const key = stageKey(object);
  const standing = gone ? undefined : standingOf(sight, object);
  return {
    uid: object.metadata.uid,
    key: gone ? undefined : key,
    kind: object.kind as Box['kind'],
    api: groupOf(object.apiVersion),
    name: object.metadata.name,
    notes: notes.filter((note): note is string => Boolean(note)),
    wanted: gone ? undefined : (object as Scalable).spec?.replicas,
    counts: [],
    chips: [...stillPausedChips(standing, object), ...stateChips(sight, object, gone)],
    standing,
    gone,
    unseen: !gone && sight.badges.at(key, 'unseen') !== undefined,
    room: 0,
    peak: sight.history.groups.get(object.metadata.uid)?.peak ?? 0,
    tiles: [],
    children: [],
    offers: [],
  };
}

export function setBranch(sight: Sight, set: AnySet, gone: boolean, members: Member[]): Branch {
  const life = sight.history.groups.get(set.metadata.uid);
  const revision = annotationOf(set, REVISION_ANNOTATION);
  const policy = agePolicyOf(set);
  const ordered = policy && `${policy.toLowerCase()} goes first`;
  const box: Box = {
    ...boxFor(sight, set, gone, [revision && `revision ${revision}`, typeOf(sight, set), ordered]),
    hue: life?.revisions.hueOf(revisionOf(set)),
    counts: gone ? [] : setCounts(set, members),
    room: life && life.busyUntil >= sight.writeCount ? life.peak : 0,
    tiles: members.map(({ tile }) => tile),
  };
  return { object: set, box, members, outdated: 0 };
}

function strategyOf({ spec }: MachineDeployment): string {
  const { type, rollingUpdate } = spec?.rollout?.strategy ?? {};
  if (type === 'OnDelete') return type;
  return `maxSurge ${rollingUpdate?.maxSurge ?? 1}, maxUnavailable ${rollingUpdate?.maxUnavailable ?? 0}`;
}

export function deploymentBranch(sight: Sight, deployment: MachineDeployment, gone: boolean, sets: Branch[]): Branch {
  const members = sets.flatMap((set): Member[] => set.members);
  const current = upToDate(
    deployment,
    sets.map((set): [AnySet, Member[]] => [set.object as AnySet, set.members]),
  );
  const outdated = members.length - current.length;
  const box = boxFor(sight, deployment, gone, [strategyOf(deployment)]);
  box.children = sets.map((set): Box => set.box);
  if (gone) return { object: deployment, box, members, outdated };
  box.counts = deploymentCounts(sight, deployment, members, current);
  box.mixed = mixedReading(sight, deployment);
  if (deployment.spec?.paused) box.chips.push({ label: 'rollout paused', tone: 'waiting' });
  return { object: deployment, box, members, outdated };
}

export function poolBranch(sight: Sight, pool: NodePool, child: Branch | undefined): Branch {
  const { members = [], outdated = 0 } = child ?? {};
  const box = boxFor(sight, pool, false, [
    pool.spec?.management?.upgradeType,
    typeOf(sight, pool),
    pool.status?.version,
  ]);
  const deployment = child?.object.kind === 'MachineDeployment' ? (child.object as MachineDeployment) : undefined;
  box.children = child ? [child.box] : [];
  box.peak = child?.box.peak ?? 0;
  box.counts = poolCounts(pool, members);
  box.chips.unshift(...poolVerdict(pool, deployment, outdated));
  return { object: pool, box, members, outdated };
}
