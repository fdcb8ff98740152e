import { requestsOf, type Resources } from '../../api/workloads/resources';
import type { Pod } from '../../api/workloads/types';
import type { Switch } from '../../versions/switch';
import type { Switches } from './options';

/** A pod's requests, in a sum that left out init containers and overhead until `countsWholePod`. */
export function countedRequests(pod: Pod, switches: Switches, countsWholePod: Switch<boolean>): Resources {
  const { containers, initContainers, overhead } = pod.spec;
  return requestsOf(
    (initContainers || overhead) && !switches.switchValue(countsWholePod) ? { spec: { containers } } : pod,
  );
}
