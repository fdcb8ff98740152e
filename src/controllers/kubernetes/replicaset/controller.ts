import { Pods, ReplicaSets } from '../../../api/kinds/workloads';
import { defineController } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
import { watchDependents } from '../workload/expectations';
import { countMembers } from '../workload/members';
import { chart } from './chart';
import type { Work } from './steps';

export default defineController<Work>({
  name: 'replicaset',
  title: 'ReplicaSet controller',
  about: 'Keeps as many pods as a ReplicaSet asks for.',
  chart,
  reconciles: ReplicaSets,
  watches: [watchDependents(Pods, ReplicaSets)],
  begin(pass: Pass): Work | undefined {
    const set = pass.own(ReplicaSets);
    return set && { set, ...countMembers(pass.view, set), created: 0, surplus: [] };
  },
});
