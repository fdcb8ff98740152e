import type { Key } from '../api/key';
import { count } from '../engine/order';
import { plural } from '../engine/rule';

export interface EtcdMember {
  /** That of its Node. */
  name: string;
  /** A learner copies the data, and has no vote. */
  role: 'voter' | 'learner';
  healthy: boolean;
  /** Absent once its machine is gone. */
  machine?: Key;
}

/**
 * An etcd cluster as a family reports it. Its membership is read from API objects, so that every moment of a trace has
 * it: from ConfigMaps, and from the groups, machines and Nodes of a control plane.
 */
export interface EtcdCluster {
  /** That of the Kubernetes cluster whose data it holds. */
  name: string;
  members: readonly EtcdMember[];
  /** A member's name. There is none without quorum. */
  leader?: string;
  /** The group that keeps its machines, if one does. */
  group?: Key;
}

export interface Quorum {
  voters: number;
  /** Of the voters. */
  healthy: number;
  /** A majority of the voters. */
  needed: number;
  /** How many more voters may fail. It is negative once quorum is lost. */
  spare: number;
}

export function quorumOf(members: readonly Pick<EtcdMember, 'role' | 'healthy'>[]): Quorum {
  const voters = members.filter(({ role }) => role === 'voter');
  const healthy = count(voters, (voter) => voter.healthy);
  const needed = Math.floor(voters.length / 2) + 1;
  return { voters: voters.length, healthy, needed, spare: healthy - needed };
}

/** The member that leads: `last` while it can, and else the first healthy voter, which stands for an election. */
export function leaderAmong(members: readonly EtcdMember[], last?: string): string | undefined {
  if (quorumOf(members).spare < 0) return undefined;
  const able = members.filter(({ role, healthy }) => role === 'voter' && healthy);
  return (able.find(({ name }) => name === last) ?? able[0])?.name;
}

/** Such as `1 more voter may fail`. */
export function describeSpare({ spare }: Quorum): string {
  if (spare < 0) return 'quorum is lost';
  return spare === 0 ? 'no more voters may fail' : `${plural(spare, 'more voter')} may fail`;
}

export const WITHOUT_QUORUM =
  'A real API server would now refuse every write, so no controller in that cluster could mend it: running pods carry on, and nothing is scheduled or replaced until enough members return or etcd is restored from a backup. Here the API server keeps answering.';
