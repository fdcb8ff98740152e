import { findReferred, infraMachineKind } from '../api/contract';
import { DEPLOYMENT_NAME_LABEL, MACHINE_FINALIZER, REVISION_ANNOTATION } from '../api/names';
import { nameAsLabel } from '../api/defaults';
import type { Machine } from '../api/types';
import { keyOf, MAIN_SERVER, type Key } from '../../../api/key';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../api/kinds';
import { isInfraMachineKind } from '../api/infrastructure';
import { byProviderId, Nodes } from '../../../api/kinds/node';
import { annotationOf, type Named } from '../../../api/object';
import type { Index } from '../../../api/table';
import { defineController, watch, type Surroundings } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { open, watchPausing } from '../common/opening';
import { chart } from './chart';
import { drainChart } from './drain-stage';
import { phaseChart } from './phase';
import type { Work } from './work';
import { summaryOf } from '../common/conditions';
import { isWatching, startWatches } from './lazy-watches';

const byInfraName: Index<Machine> = ({ metadata, spec }): string[] => [
  `${metadata.namespace}/${spec.infrastructureRef.name}`,
];

const byBootstrapName: Index<Machine> = ({ metadata, spec: { bootstrap } }): string[] =>
  bootstrap.configRef ? [`${metadata.namespace}/${bootstrap.configRef.name}`] : [];

function awaitsMinReady(machine: Machine): boolean {
  const { ready, available } = summaryOf(machine);
  return ready && !available;
}

function keysOf(machines: readonly Machine[]): Key[] {
  return machines.map((machine) => keyOf(CapiMachines, machine));
}

function qualifiedName({ metadata }: Named): string {
  return `${metadata.namespace}/${metadata.name}`;
}

function whileWatching(around: Surroundings, index: Index<Machine>, value: string): Key[] {
  return isWatching(around) ? keysOf(around.viewOf(MAIN_SERVER).lookup(CapiMachines, index, value)) : [];
}

export default defineController<Work>({
  name: 'capi-machine',
  title: 'Machine controller',
  about: 'Follows a Cluster API Machine from instance to Node, and takes it apart in stages when it is deleted.',
  chart,
  companions: [phaseChart, drainChart],
  reconciles: CapiMachines,
  watches: [
    watch(isInfraMachineKind, ({ object }, around) => whileWatching(around, byInfraName, qualifiedName(object))),
    watch(
      ({ group }) => group.startsWith('bootstrap.'),
      ({ object }, around) => whileWatching(around, byBootstrapName, qualifiedName(object)),
    ),
    watch(Nodes, ({ object }, around) => whileWatching(around, byProviderId, object.spec?.providerID ?? '')),
    // For the UpToDate condition and the Node's taint, which can change only with the template or the revision.
    watch(MachineDeployments, ({ object, previous }, around): Key[] => {
      const sameRevision = annotationOf(object, REVISION_ANNOTATION) === annotationOf(previous, REVISION_ANNOTATION);
      if (sameRevision && object.spec.template === previous?.spec.template) return [];
      const matchLabels = { [DEPLOYMENT_NAME_LABEL]: nameAsLabel(object.metadata.name) };
      return keysOf(around.viewOf(MAIN_SERVER).select(CapiMachines, object.metadata.namespace, { matchLabels }));
    }),
    // Any change to a set wakes its Machines upstream. Only one that waits out minReadySeconds can have a use for that.
    watch(CapiMachineSets, ({ object: set }, around): Key[] =>
      set.spec.template.spec.minReadySeconds
        ? keysOf(around.viewOf(MAIN_SERVER).ownedBy(CapiMachines, set).filter(awaitsMinReady))
        : [],
    ),
    watchPausing(CapiMachines),
  ],
  restMs: ({ restMs }) => restMs,
  begin(reconcile: Reconcile): Work | undefined {
    const machine = reconcile.own(CapiMachines);
    if (!machine) return undefined;
    startWatches(machine, reconcile);
    const { infrastructureRef } = machine.spec;
    const infraKind = infraMachineKind(reconcile.catalog, infrastructureRef);
    const infra = infraKind && reconcile.view.get(infraKind, reconcile.namespace, infrastructureRef.name);
    const bootstrap = findReferred(reconcile, reconcile.namespace, machine.spec.bootstrap.configRef);
    return open(machine, reconcile, MACHINE_FINALIZER, machine.spec.clusterName, { infraKind, infra, bootstrap });
  },
});
