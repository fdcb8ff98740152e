import { asInfraMachineKind } from '../api/contract';
import { CLUSTER_NAME_LABEL, infraFinalizer } from '../api/names';
import { keyFor, type Key } from '../../../api/key';
import { CapiMachines } from '../api/kinds';
import { isInfraMachineKind } from '../api/infrastructure';
import { labelOf } from '../../../api/object';
import { MINUTE, SECOND } from '../../../engine/duration';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Machine } from '../api/types';
import { eitherCondition } from '../common/closing';
import { open, watchPausing } from '../common/opening';
import { chart } from './chart';
import type { Work } from './steps';

function nodeHealthOf(machine: Machine): string | undefined {
  return eitherCondition(machine, 'NodeHealthy')?.status;
}

export default defineController<Work>({
  name: 'capi-infrastructure',
  title: 'Infrastructure provider',
  about: 'Launches and terminates the cloud instance behind each Cluster API Machine.',
  chart,
  reconciles: isInfraMachineKind,
  resyncMs: 10 * MINUTE,
  backoff: { baseMs: SECOND, maxMs: 1000 * SECOND },
  watches: [
    watch(CapiMachines, ({ object, previous }, around): Key[] => {
      const { spec, metadata } = object;
      const kind = around.catalog.find(spec.infrastructureRef.apiGroup, spec.infrastructureRef.kind);
      const bootstrapChanged = spec.bootstrap.dataSecretName !== previous?.spec.bootstrap.dataSecretName;
      // Real providers wake for any change of the Machine. Of the others, only this one finds something new.
      const nodeChanged = !!previous?.status?.nodeRef && nodeHealthOf(object) !== nodeHealthOf(previous);
      return kind && (bootstrapChanged || nodeChanged)
        ? [keyFor(kind, metadata.namespace, spec.infrastructureRef.name)]
        : [];
    }),
    watchPausing(isInfraMachineKind),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const infra = reconcile.own(asInfraMachineKind(reconcile.kind));
    if (!infra) return undefined;
    const owner = infra.metadata.ownerReferences?.find(({ kind }) => kind === CapiMachines.kind);
    const machine = owner && reconcile.view.get(CapiMachines, reconcile.namespace, owner.name);
    const clusterName = machine?.spec.clusterName ?? labelOf(infra, CLUSTER_NAME_LABEL);
    return open(infra, reconcile, infraFinalizer(infra.kind), clusterName, { machine });
  },
});
