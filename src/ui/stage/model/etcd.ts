import { plural } from '../../../engine/rule';
import { describeSpare, quorumOf, WITHOUT_QUORUM, type EtcdCluster, type EtcdMember } from '../../../model/etcd';
import type { Frame } from './frame';
import type { Box, BoxGroup, Chip, Tile } from './types';

const LEADER: Chip = { label: 'etcd leader', tone: 'plain', detail: 'Every write goes through it.' };
const VOTER: Chip = { label: 'etcd voter', tone: 'plain' };

function memberChip({ name, role, healthy }: EtcdMember, { leader }: EtcdCluster): Chip {
  if (!healthy) return { label: `etcd ${role} down`, tone: 'alarm' };
  if (role === 'learner')
    return { label: 'etcd learner', tone: 'waiting', detail: 'It copies the data, and has no vote.' };
  return name === leader ? LEADER : VOTER;
}

function quorumChip({ members }: EtcdCluster): Chip {
  const quorum = quorumOf(members);
  const { healthy, voters, needed, spare } = quorum;
  return {
    label: `etcd: ${healthy} of ${plural(voters, 'voter')} up, ${describeSpare(quorum)}`,
    tone: spare < 0 ? 'alarm' : spare === 0 ? 'waiting' : 'plain',
    detail: spare < 0 ? WITHOUT_QUORUM : `A write needs ${needed} of them.`,
  };
}

function marked(box: Box, clusters: readonly EtcdCluster[]): Box {
  const cluster = clusters.find(({ members }) =>
    members.some(({ machine }) => box.tiles.some(({ key }) => key === machine)),
  );
  if (!cluster) return box;
  const tiles = box.tiles.map((tile): Tile => {
    const member = cluster.members.find(({ machine }) => machine === tile.key);
    if (!member) return tile;
    const chip = memberChip(member, cluster);
    if (chip !== LEADER || tile.flag) return { ...tile, chips: [chip, ...tile.chips] };
    return { ...tile, flag: LEADER, chips: [VOTER, ...tile.chips] };
  });
  return { ...box, tiles, chips: [quorumChip(cluster), ...box.chips] };
}

/** Shows etcd on each control plane that something happens to. */
export function withEtcd({ model }: Frame, groups: BoxGroup[]): BoxGroup[] {
  return groups.map((group) => {
    if (group.quiet || !group.boxes[0]?.controlPlane) return group;
    const clusters = model.etcdClusters();
    return { ...group, boxes: group.boxes.map((box) => marked(box, clusters)) };
  });
}
