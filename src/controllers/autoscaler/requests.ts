import { requestsOf, type Resources } from '../../api/workloads/resources';
import type { Pod } from '../../api/workloads/types';
import type { Switches } from '../../versions/profile';
import type { Switch } from '../../versions/switch';

/** A pod's requests, in a sum that left out init containers and overhead until `countsWholePod`. */
export function countedRequests(pod: Pod, switches: Switches, countsWholePod: Switch<boolean>): Resources {
  const { containers, initContainers, overhead } = pod.spec;
  return requestsOf(
    (initContainers || overhead) && !switches.switchValue(countsWholePod) ? { spec: { containers } } : pod,
  );
}
