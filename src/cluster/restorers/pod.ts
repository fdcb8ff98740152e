import { isActive, Pods, type Pod } from '../../api/kinds/workloads';
import { controllerOf } from '../../api/object';
import { outcomeOf } from '../../controllers/kubernetes';
import { MINUTE } from '../../engine/duration';
import type { Restorer } from '../restore';

/** A dump takes some minutes to make. */
const DUMP_MS = 10 * MINUTE;

const restorer: Restorer<Pod> = {
  kind: Pods,
  supply(pod, { api, engine }, client): void {
    if (!isActive(pod)) return;
    const owner = controllerOf(pod);
    const kind = owner && api.catalog.of(owner);
    if (owner && (!kind || kind.inert))
      engine.trace.notices.add(
        `Nothing simulates a ${owner.kind}, so its pods are not replaced once they are evicted.`,
      );
    // It has outlived the end that its command line suggests, so that is no guide.
    if (engine.clock.ageMs(pod.status?.startTime) > (outcomeOf(pod.spec)?.afterMs ?? Infinity) + DUMP_MS) {
      const containers = pod.spec.containers.map(({ command, args, ...container }) => container);
      client.patch(Pods, pod, { spec: { containers } });
    }
  },
};

export default restorer;
