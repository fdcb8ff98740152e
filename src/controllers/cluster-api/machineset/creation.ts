import { keyFor } from '../../../api/key';
import { controllerReference, nameOf, ownerReference } from '../../../api/object';
import { matches } from '../../../api/selector';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { asTemplate, findReferred, type Found } from '../api/contract';
import { CapiMachines } from '../api/kinds';
import { CLUSTER_NAME_LABEL, MACHINE_FINALIZER } from '../api/names';
import { DEFAULT_NAMING, machineName } from '../api/naming';
import type { MachineSet, ObjectReference } from '../api/types';
import { cloneOf } from '../common/clone';
import { machineMetadata, remember } from './members';
import { BOOTSTRAP_CLONED, INFRA_CLONED, MACHINE_CREATED } from './rules';
import { countsOf, isOldSet, type Work } from './work';
import { ownerGuards } from '../common/owner';
import { machinesAreBornWithFinalizer, oldSetsOutliveTemplates } from './switches';

// Cluster API v1.11.3, machineset_controller.go, syncReplicas: the calls that make one Machine.

function freeMachineName({ spec }: MachineSet, { random, view, key, namespace, name: set }: Reconcile): string {
  const template = spec.machineNaming?.template;
  const naming = template?.includes('.random') ? template : DEFAULT_NAMING;
  for (;;) {
    const name = machineName(naming, spec.clusterName, set, random.nameSuffix(random.next(`machine of ${key}`)));
    if (!view.get(CapiMachines, namespace, name)) return name;
  }
}

function clone(
  work: Work,
  reconcile: Reconcile,
  reference: ObjectReference | undefined,
  rule: Rule<{ machine: string; template: string }>,
): void {
  const { object: set } = work;
  const found = findReferred(reconcile, reconcile.namespace, reference);
  if (!found) return reconcile.fail(`${reference?.kind} "${reference?.name}" not found`);
  const next = (work.next ??= { name: freeMachineName(set, reconcile), clones: [] });
  const { kind, manifest } = cloneOf(asTemplate(found), reconcile.catalog, {
    name: next.name,
    labels: { ...machineMetadata(set).labels, [CLUSTER_NAME_LABEL]: set.spec.clusterName },
    annotations: set.spec.template.metadata?.annotations,
    ownerReferences: [ownerReference(set)],
  });
  reconcile.note(rule, { machine: next.name, template: nameOf(found.object) });
  reconcile.write(
    (client) => client.create(kind, manifest),
    (object) => void next.clones.push({ kind, object }),
  );
}

function referenceTo({ kind, object }: Found): ObjectReference {
  return { apiGroup: kind.group, kind: kind.kind, name: nameOf(object) };
}

export const creationGuards = {
  hasBootstrapTemplate: ({ object }: Work): boolean => object.spec.template.spec.bootstrap.configRef !== undefined,
  /** v1.8.4, reconcileExternalTemplateReference. */
  needsMissingTemplate: (work: Work, reconcile: Reconcile): boolean =>
    ownerGuards.stoppedByTemplate(work, reconcile) &&
    !(isOldSet(work) && reconcile.switchValue(oldSetsOutliveTemplates)),
  cloneLeft: ({ next }: Work): boolean => !!next?.clones.length,
};

export const creationActions = {
  cloneBootstrap: (work: Work, reconcile: Reconcile): void =>
    clone(work, reconcile, work.object.spec.template.spec.bootstrap.configRef, BOOTSTRAP_CLONED),
  cloneInfra: (work: Work, reconcile: Reconcile): void =>
    clone(work, reconcile, work.object.spec.template.spec.infrastructureRef, INFRA_CLONED),
  createMachine(work: Work, reconcile: Reconcile): void {
    const { object: set } = work;
    const { name, clones } = required(work.next);
    const { namespace } = reconcile;
    const [infrastructureRef, configRef] = clones.map(referenceTo).reverse();
    const { spec } = set.spec.template;
    const own = machineMetadata(set);
    const manifest = {
      metadata: {
        name,
        namespace,
        ...own,
        ...(reconcile.switchValue(machinesAreBornWithFinalizer) && { finalizers: [MACHINE_FINALIZER] }),
        ownerReferences: [controllerReference(set)],
      },
      spec: {
        ...spec,
        clusterName: set.spec.clusterName,
        infrastructureRef: required(infrastructureRef),
        bootstrap: configRef ? { configRef } : spec.bootstrap,
      },
    };
    if (!matches(set.spec.selector, own.labels))
      reconcile.notice(
        `MachineSet ${reconcile.name} creates Machines without end, as a real one does: its selector does not match their labels, which include its own name and its deployment's.`,
      );
    const facts = { ...countsOf(work), machines: work.machines.length + work.created, machine: name };
    reconcile.note(MACHINE_CREATED, facts, { about: [keyFor(CapiMachines, namespace, name)] });
    reconcile.write(
      (client) => client.create(CapiMachines, manifest),
      (machine) => {
        work.created++;
        work.next = undefined;
        remember(set, machine, reconcile);
        reconcile.event(set, 'Normal', 'SuccessfulCreate', `Created machine "${name}"`);
      },
    );
  },
  discardClone({ next }: Work, reconcile: Reconcile): void {
    const spare = next?.clones.pop();
    if (spare) reconcile.write((client) => client.delete(spare.kind, spare.object));
  },
};
