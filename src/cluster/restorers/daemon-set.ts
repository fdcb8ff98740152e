import { DaemonSets, type DaemonSet } from '../../api/kinds/workloads';
import type { Restorer } from '../restore';
import { adoptRevision } from '../restore-workloads';

const restorer: Restorer<DaemonSet> = {
  kind: DaemonSets,
  supply: (set, _, client) => adoptRevision(set, set.status && (set.status.updatedNumberScheduled ?? 0), client),
};

export default restorer;
