import { asInfraMachineKind } from '../api/contract';
import {
  CLONED_FROM_KIND_ANNOTATION,
  CLONED_FROM_NAME_ANNOTATION,
  CLUSTER_NAME_LABEL,
  DISABLE_CREATE_ANNOTATION,
  MACHINE_FINALIZER,
} from '../api/names';
import { ignoring } from '../../../api/errors';
import { keyFor, keyOf } from '../../../api/key';
import { CapiMachines } from '../api/kinds';
import { MAPI_DELETE_ANNOTATION } from '../../machine-api/api/names';
import { generatedName } from '../../../api/metadata';
import { annotationOf, controllerReference, isDeleting, ownerReference, withoutFinalizer } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Ranked } from '../../../engine/rule';
import { capiHonoursMapiDeleteAnnotation, deletingRanksFirst, failureIsTerminal } from '../switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { rememberApplied } from '../common/applied';
import { edit } from '../common/closing';
import { noticeMissingBootstrap, reportTemplateMissing } from '../common/template';
import { groundInWords, rankForDeletion, type Ranking } from './delete-order';
import { machineMetadata } from './members';
import * as rules from './rules';
import { countsOf, wantedOf, type Work } from './work';

// The stages of a reconcile that create and delete Machines.

/** A ranking shows the chosen and the next few, not a thousand rows. */
const RANKING_ROWS = 20;

export const scalingGuards = {
  tooFew: (work: Work): Verdict =>
    given(work.machines.length + work.created < wantedOf(work), {
      machines: work.machines.length + work.created,
      wanted: wantedOf(work),
    }),
  tooMany: (work: Work): Verdict =>
    given(work.machines.length > wantedOf(work), { machines: work.machines.length, wanted: wantedOf(work) }),
  someDeleting: ({ machines }: Work): boolean => machines.some(isDeleting),
  creationDisabled: ({ object }: Work): boolean => annotationOf(object, DISABLE_CREATE_ANNOTATION) !== undefined,
  templateMissing: ({ template }: Work): boolean => template === undefined,
  moreToDelete: ({ toDelete }: Work): boolean => toDelete.length > 0,
  hasMachines: ({ machines }: Work): Verdict => given(machines.length > 0, { machines: machines.length }),
};

function freeMachineName(reconcile: Reconcile): string {
  for (;;) {
    const name = generatedName(
      `${reconcile.name}-`,
      reconcile.random.nameSuffix(reconcile.random.next(`machine of ${reconcile.key}`)),
    );
    if (!reconcile.view.get(CapiMachines, reconcile.namespace, name)) return name;
  }
}

export const scalingActions = {
  reportTemplateMissing,
  holdCreation: (work: Work, reconcile: Reconcile): void => reconcile.note(rules.CREATION_DISABLED, countsOf(work)),
  rest: (work: Work, reconcile: Reconcile): void => reconcile.note(rules.STEADY, { ...countsOf(work), steady: true }),
  awaitDeletions: (work: Work, reconcile: Reconcile): void =>
    reconcile.note(rules.AWAITS_DELETIONS, { ...countsOf(work), deleting: count(work.machines, isDeleting) }),
  awaitCache: (_: Work, reconcile: Reconcile): void => reconcile.awaitCache(),

  cloneInfra(work: Work, reconcile: Reconcile): void {
    const { object: set } = work;
    const template = required(work.template);
    const kind = asInfraMachineKind(
      reconcile.catalog.ensure({
        apiVersion: template.apiVersion,
        kind: template.kind.replace(/Template$/, ''),
      }),
    );
    const name = freeMachineName(reconcile);
    const metadata = {
      name,
      namespace: reconcile.namespace,
      labels: {
        ...template.spec?.template?.metadata?.labels,
        ...machineMetadata(set).labels,
        [CLUSTER_NAME_LABEL]: set.spec.clusterName,
      },
      annotations: {
        [CLONED_FROM_NAME_ANNOTATION]: template.metadata.name,
        [CLONED_FROM_KIND_ANNOTATION]: `${template.kind}.${kind.group}`,
      },
      ownerReferences: [ownerReference(set)],
    };
    noticeMissingBootstrap(set, reconcile);
    reconcile.note(rules.INFRA_CLONED, { machine: name, template: template.metadata.name });
    reconcile.write(
      (client) => client.create(kind, { metadata, spec: template.spec?.template?.spec ?? {} }),
      (object) => void (work.clone = { kind, object }),
    );
  },
  createMachine(work: Work, reconcile: Reconcile): void {
    const { object: set } = work;
    const { kind, object: infra } = required(work.clone);
    const { name, namespace } = infra.metadata;
    const { spec } = set.spec.template;
    const { configRef } = spec.bootstrap;
    const own = machineMetadata(set);
    const manifest = {
      metadata: {
        name,
        namespace,
        ...own,
        finalizers: [MACHINE_FINALIZER],
        ownerReferences: [controllerReference(set)],
      },
      spec: {
        ...spec,
        clusterName: set.spec.clusterName,
        infrastructureRef: { apiGroup: kind.group, kind: kind.kind, name },
        bootstrap: configRef
          ? { configRef: { ...configRef, kind: configRef.kind.replace(/Template$/, ''), name } }
          : spec.bootstrap,
      },
    };
    const facts = { ...countsOf(work), machines: work.machines.length + work.created, machine: name };
    reconcile.note(rules.MACHINE_CREATED, facts, { about: [keyFor(CapiMachines, namespace, name)] });
    reconcile.write(
      (client) => client.create(CapiMachines, manifest),
      (machine) => {
        work.created++;
        rememberApplied(machine, own, reconcile);
        reconcile.event(set, 'Normal', 'SuccessfulCreate', `Created machine "${name}"`);
      },
    );
  },
  discardInfra({ clone }: Work, reconcile: Reconcile): void {
    const { kind, object } = required(clone);
    reconcile.write((client) => client.delete(kind, object));
  },

  rankMachines(work: Work, reconcile: Reconcile): void {
    const ranking: Ranking = {
      order: work.object.spec.deletion?.order ?? 'Random',
      clock: reconcile.clock,
      deletingRanksFirst: reconcile.position(deletingRanksFirst),
      failureIsTerminal: reconcile.position(failureIsTerminal),
      honoursMapiAnnotation: reconcile.position(capiHonoursMapiDeleteAnnotation),
    };
    const ranked = rankForDeletion(work.machines, ranking);
    const surplus = work.machines.length - wantedOf(work);
    const chosen = ranked.slice(0, surplus).filter(({ ground }) => ground !== 'deleting');
    if (chosen.length === 0) return;
    const rows = ranked.slice(0, surplus + RANKING_ROWS).map((row, index): Ranked => ({
      name: row.machine.metadata.name,
      score: Math.round(row.score * 1000) / 1000,
      reason: groundInWords(row, ranking),
      chosen: index < surplus,
    }));
    const ignoredMarks = ranked
      .slice(surplus)
      .filter(
        ({ machine, ground }) => ground !== 'marked' && annotationOf(machine, MAPI_DELETE_ANNOTATION) !== undefined,
      )
      .map(({ machine }) => ({ machine: machine.metadata.name, annotation: MAPI_DELETE_ANNOTATION }));
    const common = {
      ...countsOf(work),
      order: ranking.order,
      ranking: rows,
      ignoredMarks,
      pitfall: ignoredMarks.length > 0,
    };
    work.toDelete = chosen.map(({ machine, ground }) => ({
      machine,
      facts: { ...common, machine: machine.metadata.name, ground },
    }));
  },
  deleteMachine({ toDelete, object: set }: Work, reconcile: Reconcile): void {
    const { machine, facts } = required(toDelete.shift());
    const { name } = machine.metadata;
    const spared = facts?.ignoredMarks.map((mark) => keyFor(CapiMachines, reconcile.namespace, mark.machine)) ?? [];
    const about = [keyOf(CapiMachines, machine), ...spared];
    if (facts) reconcile.note(rules.SURPLUS_DELETED, facts, { about });
    else reconcile.note(rules.DELETED_WITH_SET, { set: reconcile.name, machine: name }, { about });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.delete(CapiMachines, machine)),
      () => reconcile.event(set, 'Normal', 'SuccessfulDelete', `Deleted machine "${name}"`),
    );
  },

  emptySet(work: Work, reconcile: Reconcile): void {
    work.toDelete = work.machines.filter((machine) => !isDeleting(machine)).map((machine) => ({ machine }));
    if (work.machines.length > 0)
      reconcile.note(rules.AWAITS_EMPTY, { set: reconcile.name, machines: work.machines.length });
  },
  release(work: Work, reconcile: Reconcile): void {
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: rules.SET_RELEASED, facts: { set: reconcile.name } };
  },
};
