import { MAIN_SERVER } from '../../api/key';
import { ConfigMaps, type ConfigMap } from '../../api/kinds/core';
import { Nodes } from '../../api/kinds/node';
import { memberChange, membersOf, rosterIn, type Member } from '../../controllers/openshift-control-plane/api/members';
import { compareText } from '../../engine/order';
import { quorumOf } from '../../model/etcd';
import type { Verb } from '../command';
import { fail, Failure } from '../failure';
import type { Arguments, Flags } from '../flags';
import type { Invocation } from '../invocation';
import { framed } from './table';

// etcd v3.6.5, etcdctl/ctlv3/command: member_command.go, ep_command.go and printer.go.

export const ETCDCTL_FLAGS: Flags = {
  'write-out': { type: 'string', short: 'w', choices: ['simple', 'table'], help: 'The format.' },
};

const TIMED_OUT = 'context deadline exceeded';

interface Endpoint extends Member {
  id: string;
  peerUrl: string;
  clientUrl: string;
}

function idOf({ world }: Invocation, name: string): string {
  return world.engine.random.uuid(`etcd/${name}`).replaceAll('-', '').replace(/^0+/, '').slice(0, 16);
}

function connect(call: Invocation): { roster: ConfigMap; members: Endpoint[] } {
  call.reads('*');
  const view = call.world.api.view(MAIN_SERVER);
  const roster = rosterIn(view) ?? fail("etcdctl reaches only the etcd of OpenShift's masters. Use sim etcd.");
  const members = membersOf(roster, view).map((member): Endpoint => {
    const addresses = member.master?.status?.addresses ?? view.get(Nodes, undefined, member.name)?.status?.addresses;
    const host = addresses?.find(({ type }) => type === 'InternalIP')?.address ?? member.name;
    return {
      ...member,
      id: idOf(call, member.name),
      peerUrl: `https://${host}:2380`,
      clientUrl: `https://${host}:2379`,
    };
  });
  return { roster, members: members.sort((a, b) => compareText(a.id, b.id)) };
}

function requireQuorum(members: readonly Member[]): void {
  if (quorumOf(members).spare < 0) throw new Failure(`Error: ${TIMED_OUT}`);
}

function wantsTable(args: Arguments): boolean {
  return args.string('write-out') === 'table';
}

const memberList: Verb = {
  name: 'member list',
  usage: '[-w table]',
  summary: 'List the members.',
  run(call, args): void {
    args.limited(0);
    const { members } = connect(call);
    requireQuorum(members);
    const rows = members.map(({ id, name, peerUrl, clientUrl, role }) => [
      id,
      'started',
      name,
      peerUrl,
      clientUrl,
      String(role === 'learner'),
    ]);
    const header = ['ID', 'STATUS', 'NAME', 'PEER ADDRS', 'CLIENT ADDRS', 'IS LEARNER'];
    call.print(wantsTable(args) ? framed(header, rows) : rows.map((row) => row.join(', ')).join('\n'));
  },
};

const memberRemove: Verb = {
  name: 'member remove',
  usage: 'ID',
  summary: 'Remove a member, unless the rest would have no quorum.',
  run(call, args): void {
    const [id = fail('member ID is not provided')] = args.limited(1);
    const { roster, members } = connect(call);
    requireQuorum(members);
    const member = members.find((one) => one.id === id);
    if (!member) throw new Failure('Error: etcdserver: member not found');
    // server/etcdserver/server.go, mayRemoveMember.
    if (member.healthy && quorumOf(members.filter((one) => one !== member)).spare < 0)
      throw new Failure('Error: etcdserver: unhealthy cluster');
    call
      .client()
      .patch(ConfigMaps, roster, memberChange(roster, member.name, null, call.world.engine.clock.timestamp()));
    call.print(`Member ${id} removed from cluster ${idOf(call, roster.metadata.uid)}`);
  },
};

const endpointHealth: Verb = {
  name: 'endpoint health',
  usage: '[-w table]',
  summary: 'Ask each voter to commit a proposal.',
  flags: { cluster: { type: 'boolean', help: 'Ask every voter, as it does anyway.' } },
  run(call, args): void {
    args.limited(0);
    const { members } = connect(call);
    const quorate = quorumOf(members).spare >= 0;
    const voters = members.filter(({ role }) => role === 'voter');
    const answers = voters.map(({ clientUrl, healthy }) => ({ clientUrl, well: healthy && quorate }));
    const rows = answers.map(({ clientUrl, well }) => [
      clientUrl,
      String(well),
      well ? '1ms' : '5s',
      well ? '' : TIMED_OUT,
    ]);
    if (wantsTable(args)) call.print(framed(['ENDPOINT', 'HEALTH', 'TOOK', 'ERROR'], rows));
    else
      for (const { clientUrl, well } of answers)
        if (well) call.print(`${clientUrl} is healthy: successfully committed proposal: took = 1ms`);
        else call.warn(`${clientUrl} is unhealthy: failed to commit proposal: ${TIMED_OUT}`);
    if (answers.some(({ well }) => !well)) throw new Failure('Error: unhealthy cluster');
  },
};

export const etcdctlVerbs: readonly Verb[] = [memberList, memberRemove, endpointHealth];
