import { MAIN_SERVER } from '../../../api/key';
import { addTo } from '../../../engine/grouping';
import type { Group } from '../../../model/group';
import type { Resource } from '../../../model/resource';
import { groupOffers } from '../offers/groups';
import { branchOf, type Branch } from './boxes';
import { withEtcd } from './etcd';
import type { Frame } from './frame';
import { looseTree } from './history';
import type { Member } from './tiles';
import type { Box, BoxGroup } from './types';

/** More groups than this are drawn too small for buttons. */
const MOST_WITH_BUTTONS = 40;

function oldestFirst<T extends { group: Group }>({ history }: Frame, items: T[]): T[] {
  const born = ({ group }: T): number => history.groups.get(group.uid)?.born ?? 0;
  return items.sort((a, b) => born(a) - born(b));
}

/** Of a mirrored pair, the half that records authority is drawn first. */
function comesFirst({ model }: Frame, { object }: Resource): boolean {
  return model.mirroringOf(object)?.recordsAuthority(object) ?? false;
}

/** Sorts things under the uid of their owner. Those with no known owner of that tier go under the empty uid. */
function byOwner<T>(
  frame: Frame,
  tier: Group['tier'],
  items: readonly T[],
  uidOf: (item: T) => string | undefined,
): Map<string, T[]> {
  const owned = new Map<string, T[]>();
  for (const item of items) {
    const uid = uidOf(item) ?? '';
    addTo(owned, frame.history.groups.get(uid)?.last.tier === tier ? uid : '', item);
  }
  return owned;
}

/** The living groups of a tier, and those that are gone but still have something beneath them. */
function owners(frame: Frame, living: Group[], owned: Map<string, unknown>): { group: Group; gone: boolean }[] {
  const uids = new Set(living.map(({ uid }) => uid));
  const gone = [...owned.keys()].flatMap((uid) => (uids.has(uid) ? [] : (frame.history.groups.get(uid)?.last ?? [])));
  return oldestFirst(
    frame,
    [...living, ...gone].map((group) => ({ group, gone: !uids.has(group.uid) })),
  );
}

function withPools(frame: Frame, pools: Group[], branches: Branch[]): Branch[] {
  const managed = new Map(branches.map((branch) => [frame.model.managerOf(branch.group.object), branch]));
  const tops = pools.map((pool) => branchOf(frame, pool, false, [], [managed.get(pool.key) ?? []].flat()));
  const taken = new Set(tops.flatMap(({ box }) => box.children));
  return [...tops, ...branches.filter(({ box }) => !taken.has(box))];
}

function ownedGroups(frame: Frame, tops: Branch[]): BoxGroup[] {
  const groups = new Map<string, BoxGroup>();
  for (const { group, box } of oldestFirst(frame, tops)) {
    if (!box.gone && tops.length <= MOST_WITH_BUTTONS) box.offers = groupOffers(frame, group);
    const { name, uid, nodeServer } = group;
    const pairId = frame.model.mirroringOf(group.object) ? `pair/${name}` : uid;
    // A set that was made again stands apart from the remains of the one before.
    const id = groups.get(pairId)?.boxes.some(({ api }) => api === box.api) ? uid : pairId;
    const together = groups.get(id) ?? {
      id,
      boxes: [],
      quiet: !frame.history.active.has(name),
      hosted: nodeServer === MAIN_SERVER ? undefined : nodeServer,
    };
    together.boxes[comesFirst(frame, group) ? 'unshift' : 'push'](box);
    groups.set(id, together);
  }
  return [...groups.values()];
}

function looseBox(id: string, members: readonly Member[], { kind, apiName, controlPlane }: Resource): Box {
  const tiles = members.map(({ tile }) => tile).filter(({ api }) => api === kind.group);
  return {
    uid: `${id}/${kind.group}`,
    kind: 'Loose',
    tier: 'set',
    api: kind.group,
    apiName,
    name: controlPlane ? 'Control plane' : 'Without a set',
    notes: [],
    controlPlane,
    countsDeleting: false,
    counts: [],
    chips: [],
    gone: false,
    unseen: false,
    room: tiles.length,
    peak: tiles.length,
    tiles,
    children: [],
    offers: [],
  };
}

function looseGroups(frame: Frame, loose: readonly Member[]): BoxGroup[] {
  const trees = new Map<string, Member[]>();
  for (const member of loose) addTo(trees, looseTree(member.machine), member);
  return [...trees].map(([id, members]) => {
    const oneOfEachApi = new Map(members.map(({ tile, machine }) => [tile.api, machine]));
    const boxes = [...oneOfEachApi.values()]
      .sort((a, b) => Number(comesFirst(frame, b)) - Number(comesFirst(frame, a)))
      .map((machine) => looseBox(id, members, machine));
    return { id, boxes, quiet: !frame.history.active.has(id) };
  });
}

function isIdleControlPlane({ quiet, boxes }: BoxGroup): boolean {
  return quiet && !!boxes[0]?.controlPlane;
}

/** Pools, deployments, sets and Machines, nested as they own each other. */
export function groupsOf(frame: Frame, living: readonly Group[], members: readonly Member[]): BoxGroup[] {
  const { model } = frame;
  const ofTier = (wanted: Group['tier']): Group[] => living.filter(({ tier }) => tier === wanted);
  const bySet = byOwner(frame, 'set', members, ({ setUid }) => setUid);
  const sets = owners(frame, ofTier('set'), bySet).map(({ group, gone }) =>
    branchOf(frame, group, gone, bySet.get(group.uid) ?? [], []),
  );
  const byDeployment = byOwner(frame, 'deployment', sets, ({ group }) => model.ownerUidOf(group.object));
  const deployments = owners(frame, ofTier('deployment'), byDeployment).map(({ group, gone }) =>
    branchOf(frame, group, gone, [], byDeployment.get(group.uid) ?? []),
  );
  const tops = withPools(frame, ofTier('pool'), [...deployments, ...(byDeployment.get('') ?? [])]);
  const groups = [...ownedGroups(frame, tops), ...looseGroups(frame, bySet.get('') ?? [])];
  return withEtcd(
    frame,
    groups.sort((a, b) => Number(isIdleControlPlane(a)) - Number(isIdleControlPlane(b))),
  );
}
