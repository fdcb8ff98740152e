import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import { alignColumns } from '../../oc/table';

export default {
  name: 'etcd',
  usage: '[CLUSTER]',
  summary: "List the members of a cluster's etcd. The name can be left out if only one cluster has any.",
  flags: { 'no-headers': { type: 'boolean', help: 'Leave out the header.' } },
  run(call, args): void {
    args.limited(1);
    call.reads('*');
    const clusters = call.world.model.etcdClusters();
    const names = clusters.map(({ name }) => name);
    if (names.length === 0) fail('no cluster here has control-plane Machines that run etcd');
    if (names.length > 1 && args.positionals.length === 0) fail(`name a cluster: ${names.join(', ')}`);
    const wanted = args.positionals[0] ?? names[0] ?? '';
    const { members } = clusters.find(({ name }) => name === wanted) ?? failUnknown('cluster', wanted, names);
    const rows = members.map(({ name, role, healthy }) => [name, role, String(healthy)]);
    call.stdout = alignColumns(args.boolean('no-headers') ? rows : [['NAME', 'ROLE', 'HEALTHY'], ...rows]);
  },
} satisfies Verb;
