import { DISABLE_CREATE_ANNOTATION } from '../api/names';
import { ignoring } from '../../../api/errors';
import { keyFor, keyOf } from '../../../api/key';
import { CapiMachines } from '../api/kinds';
import { MAPI_DELETE_ANNOTATION } from '../../machine-api/api/names';
import { annotationOf, isDeleting, withoutFinalizer } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Ranked } from '../../../engine/rule';
import { capiHonoursMapiDeleteAnnotation, deletingRanksFirst } from '../switches';
import { failureDecides } from '../common/release';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit } from '../common/closing';
import { groundInWords, rankForDeletion, type Ranking } from './delete-order';
import { awaitPreflight, preflightFails } from './preflight';
import * as rules from './rules';
import { countsOf, wantedOf, type Work } from './work';
import { failedCheckRanksFirst, randomOrderPrefersMark, unknownNodeRanksFirst } from './switches';

// The stages of a reconcile that count Machines and delete them.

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
  preflightFails,
  moreToDelete: ({ toDelete }: Work): boolean => toDelete.length > 0,
  hasMachines: ({ machines }: Work): Verdict => given(machines.length > 0, { machines: machines.length }),
};

export const scalingActions = {
  holdCreation: (work: Work, reconcile: Reconcile): void => reconcile.note(rules.CREATION_DISABLED, countsOf(work)),
  awaitControlPlane(work: Work, reconcile: Reconcile): void {
    work.preflight = awaitPreflight(work, reconcile);
  },
  rest: (work: Work, reconcile: Reconcile): void => reconcile.note(rules.STEADY, countsOf(work)),
  awaitDeletions: (work: Work, reconcile: Reconcile): void =>
    reconcile.note(rules.AWAITS_DELETIONS, { ...countsOf(work), deleting: count(work.machines, isDeleting) }),
  awaitCache: (_: Work, reconcile: Reconcile): void => reconcile.awaitCache(),

  rankMachines(work: Work, reconcile: Reconcile): void {
    const ranking: Ranking = {
      order: work.object.spec.deletion?.order ?? 'Random',
      clock: reconcile.clock,
      deletingRanksFirst: reconcile.switchValue(deletingRanksFirst),
      failureIsTerminal: failureDecides(reconcile),
      failedCheckRanksFirst: reconcile.switchValue(failedCheckRanksFirst),
      unknownNodeRanksFirst: reconcile.switchValue(unknownNodeRanksFirst),
      randomOrderPrefersMark: reconcile.switchValue(randomOrderPrefersMark),
      honoursMapiAnnotation: reconcile.switchValue(capiHonoursMapiDeleteAnnotation),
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
