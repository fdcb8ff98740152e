import { PodDisruptionBudgets, Pods, type PodDisruptionBudget } from '../../api/kinds/workloads';
import type { Restorer } from '../restore';

/** Without its pods a budget does nothing, though it may be the very cause of a stuck drain. */
const restorer: Restorer<PodDisruptionBudget> = {
  kind: PodDisruptionBudgets,
  supply({ metadata: { name, namespace }, spec, status }, { engine }, { view }): void {
    const blocked = status?.disruptionsAllowed === 0 && (status.expectedPods ?? 0) > 0;
    if (!blocked || !spec?.selector || view.select(Pods, namespace, spec.selector).length > 0) return;
    engine.trace.notices.add(
      `The budget ${namespace}/${name} allowed no eviction, but its pods were not loaded, so it blocks no drain here. Add the output of \`oc get pods -n ${namespace} -o yaml\`.`,
    );
  },
};

export default restorer;
