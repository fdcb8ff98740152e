import { CAPI_GROUP } from '../../../api/cluster-api/names';
import type { MachineDeployment } from '../../../api/cluster-api/types';
import { controlPlaneNamespace, NODE_POOL_KEY } from '../../../api/hypershift/names';
import type { NodePool } from '../../../api/hypershift/types';
import { MAIN_SERVER } from '../../../api/key';
import { MachineDeployments } from '../../../api/kinds/cluster-api';
import { NodePools } from '../../../api/kinds/hypershift';
import { MAPI_GROUP } from '../../../api/machine-api/names';
import { annotationOf, type KubeObject } from '../../../api/object';
import { addTo } from '../../../engine/grouping';
import { groupOffers } from '../offers/groups';
import { deploymentBranch, poolBranch, setBranch, type Branch } from './boxes';
import { looseFamily } from './history';
import { isControlPlane, isMapi, ownerUid, SET_IDS, type AnySet } from './objects';
import { listed, type Sight } from './sight';
import type { Member } from './tiles';
import { mayHaveTwin } from './twins';
import type { Box, Group } from './types';

/** More groups than this are drawn too small for buttons. */
const MOST_WITH_BUTTONS = 40;

function bornOf({ history }: Sight, object: KubeObject): number {
  return history.groups.get(object.metadata.uid)?.born ?? 0;
}

/** The living owners, and those that are gone but still have something beneath them. Oldest first. */
function owners(sight: Sight, kindIds: string[], owned: Map<string, unknown>): { object: KubeObject; gone: boolean }[] {
  const living = kindIds.flatMap((kindId): KubeObject[] => listed(sight, kindId));
  const uids = new Set(living.map(({ metadata }): string => metadata.uid));
  const gone = [...owned.keys()].flatMap((uid) => (uids.has(uid) ? [] : (sight.history.groups.get(uid)?.last ?? [])));
  return [...living, ...gone]
    .map((object) => ({ object, gone: !uids.has(object.metadata.uid) }))
    .sort((a, b): number => bornOf(sight, a.object) - bornOf(sight, b.object));
}

/** Sorts things under the uid of their owner; those with no known owner go under the empty uid. */
function byOwner<T>(sight: Sight, items: readonly T[], uidOf: (item: T) => string | undefined): Map<string, T[]> {
  const owned = new Map<string, T[]>();
  for (const item of items) {
    const uid = uidOf(item) ?? '';
    addTo(owned, sight.history.groups.has(uid) ? uid : '', item);
  }
  return owned;
}

/** A pool's child names it in an annotation: an owner reference cannot cross namespaces. */
function withPools(sight: Sight, branches: Branch[]): Branch[] {
  const children = new Map(branches.map((branch) => [annotationOf(branch.object, NODE_POOL_KEY), branch]));
  const pools = listed<NodePool>(sight, NodePools.id).map((pool): Branch =>
    poolBranch(sight, pool, children.get(`${pool.metadata.namespace}/${pool.metadata.name}`)),
  );
  const taken = new Set(pools.flatMap(({ box }): Box[] => box.children));
  return [...pools, ...branches.filter(({ box }): boolean => !taken.has(box))];
}

function hostedOf({ api }: Sight, object: KubeObject): string | undefined {
  const { namespace } = object.metadata;
  const home =
    object.kind === 'NodePool'
      ? controlPlaneNamespace(namespace, (object as NodePool).spec?.clusterName ?? '')
      : namespace;
  const server = api.nodeServerOf(home);
  return server === MAIN_SERVER ? undefined : server;
}

function ownedGroups(sight: Sight, tops: Branch[]): Group[] {
  const groups = new Map<string, Group>();
  for (const { object, box } of tops.sort((a, b): number => bornOf(sight, a.object) - bornOf(sight, b.object))) {
    if (!box.gone && tops.length <= MOST_WITH_BUTTONS) box.offers = groupOffers(sight, object);
    const { name, uid } = object.metadata;
    const pairId = object.kind === 'MachineSet' && mayHaveTwin(sight, object) ? `pair/${name}` : uid;
    // A set that was made again stands apart from the remains of the one before.
    const id = groups.get(pairId)?.boxes.some(({ api }): boolean => api === box.api) ? uid : pairId;
    const group = groups.get(id) ?? {
      id,
      boxes: [],
      quiet: !sight.history.active.has(name),
      hosted: hostedOf(sight, object),
    };
    group.boxes[isMapi(object) ? 'unshift' : 'push'](box);
    groups.set(id, group);
  }
  return [...groups.values()];
}

function looseGroups(sight: Sight, loose: readonly Member[]): Group[] {
  const families = new Map<string, Member[]>();
  for (const member of loose) addTo(families, looseFamily(member.machine), member);
  return [...families].map(([id, members]): Group => {
    const name = members.some(({ machine }): boolean => isControlPlane(machine)) ? 'Control plane' : 'Without a set';
    const boxes = [MAPI_GROUP, CAPI_GROUP].flatMap((api): Box[] => {
      const tiles = members.map(({ tile }) => tile).filter((tile): boolean => tile.api === api);
      const empty = { notes: [], counts: [], chips: [], children: [], offers: [], gone: false, unseen: false };
      return tiles.length > 0
        ? [{ ...empty, uid: `${id}/${api}`, kind: 'Loose', api, name, room: tiles.length, peak: tiles.length, tiles }]
        : [];
    });
    return { id, boxes, quiet: !sight.history.active.has(id) };
  });
}

/** Pools, deployments, sets and Machines, nested as they own each other. */
export function groupsOf(sight: Sight, members: readonly Member[]): Group[] {
  const bySet = byOwner(sight, members, ({ setUid }) => setUid);
  const sets = owners(sight, SET_IDS, bySet).map(({ object, gone }): Branch =>
    setBranch(sight, object as AnySet, gone, bySet.get(object.metadata.uid) ?? []),
  );
  const byDeployment = byOwner(sight, sets, ({ object }) => ownerUid(object, 'MachineDeployment'));
  const deployments = owners(sight, [MachineDeployments.id], byDeployment).map(({ object, gone }): Branch =>
    deploymentBranch(sight, object as MachineDeployment, gone, byDeployment.get(object.metadata.uid) ?? []),
  );
  const tops = withPools(sight, [...deployments, ...(byDeployment.get('') ?? [])]);
  return [...ownedGroups(sight, tops), ...looseGroups(sight, bySet.get('') ?? [])];
}
