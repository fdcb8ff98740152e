import { StatefulSets, type StatefulSet } from '../../api/kinds/workloads';
import type { Restorer } from '../restore';
import { adoptRevision } from '../restore-workloads';

const restorer: Restorer<StatefulSet> = {
  kind: StatefulSets,
  supply: (set, _, client) => adoptRevision(set, set.status && (set.status.updatedReplicas ?? 0), client),
};

export default restorer;
