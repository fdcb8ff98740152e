import { isActive, Pods, ReplicaSets } from '../../../api/kinds/workloads';
import { matches } from '../../../api/selector';
import { defineController } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
import { watchDependents } from '../workload/expectations';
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
    // One that was restored without validation would create pods for ever if it could not select them.
    if (!set || !matches(set.spec.selector, set.spec.template.metadata?.labels)) return undefined;
    const pods = pass.view
      .ownedBy(Pods, set)
      .filter((pod): boolean => isActive(pod) && matches(set.spec.selector, pod.metadata.labels));
    return { set, pods, created: 0, surplus: [] };
  },
});
