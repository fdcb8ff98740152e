import { keyFor, type Key } from '../../../api/key';
import { Deployments, StatefulSets } from '../../../api/kinds/workloads';
import { defineController, watch, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { ClusterOperators } from '../api/kinds';
import { OPERANDS } from '../api/operands';
import { chart, type Work } from './chart';

const OPERATORS = Object.entries(OPERANDS);

function operatorsOf({ server, object: { metadata } }: WatchEvent): Key[] {
  return OPERATORS.filter(([, { namespace, name }]) => name === metadata.name && namespace === metadata.namespace).map(
    ([operator]) => keyFor(ClusterOperators, undefined, operator, server),
  );
}

export default defineController<Work>({
  name: 'cluster-operator',
  title: 'Cluster operators',
  about: 'Stands in for the ingress, registry and monitoring operators: reports whether their pods are up.',
  chart,
  watches: [watch(Deployments, operatorsOf), watch(StatefulSets, operatorsOf)],
  begin(reconcile: Reconcile): Work | undefined {
    const operator = reconcile.own(ClusterOperators);
    const operand = OPERATORS.find(([name]) => name === reconcile.name)?.[1];
    if (!operator || !operand) return undefined;
    const { view } = reconcile;
    const { kind, namespace, name } = operand;
    const workload =
      kind === 'Deployment' ? view.get(Deployments, namespace, name) : view.get(StatefulSets, namespace, name);
    return {
      operator,
      operand: name,
      wanted: workload?.spec.replicas ?? 1,
      ready: workload?.status?.readyReplicas ?? 0,
    };
  },
});
