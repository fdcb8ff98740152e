import { nameAsLabel } from '../../cluster-api/api/defaults';
import { SET_FINALIZER } from '../../cluster-api/api/names';
import type { InfraTemplate } from '../../cluster-api/api/types';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { AWSMachineTemplates } from '../../cluster-api/api/infrastructure';
import { MapiMachines } from '../../machine-api/api/kinds';
import { CAPI_NAMESPACE, MAPI_SET_LABEL, SYNC_FINALIZER } from '../../machine-api/api/names';
import type { MapiMachine } from '../../machine-api/api/types';
import { patchBetween, type JsonObject } from '../../../api/merge-patch';
import { nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import {
  COMPARES_SET_PROVIDER_SPEC,
  DELETES_TEMPLATES,
  MIRRORS_SELECTOR,
  MIRRORS_SET_STATUS,
  PROPAGATES_SET_DELETION,
  SYNCS_SET_DELETION,
} from '../switches';
import type { Reconcile } from '../../../runtime/reconcile';
import { setStatusToCapi, setStatusToMapi } from '../conversion/status';
import { aboutCounterpart } from '../pair';
import {
  deletionActions,
  deletionGate,
  deletionGuards,
  holds,
  passDeletionTo,
  removeFinalizer,
} from '../sync/deletion';
import {
  ifWriteFails,
  mirrorActions,
  mirrorDiffers,
  mirrorGuards,
  reportProblem,
  statusDiffers,
  writeMirroredStatus,
} from '../sync/mirror';
import { SUPPORT_WRITTEN } from '../sync/rules';
import { detachesMirrors, mirrorIsPaused, targetOf } from '../sync/work';
import { LATER, syncSource } from '../upstream';
import { convertToCapi, convertToMapi, obstacleOf, type Work } from './convert';

const LET_GO: Rule<{ set: string }> = {
  id: 'machineset-sync/let-go',
  effect: 'acts',
  source: syncSource('machineset-sync', 'reconcileCAPItoMAPIMachineSetDeletion'),
  evidence: 'ran',
  say: ({ set }) =>
    `Only the Machine API mirror of the set ${set} was deleted, so it keeps the Cluster API set and lets the mirror go, whose Machines then fall to the garbage collector.`,
};

const PROPAGATED: Rule<{ set: string }> = {
  id: 'machineset-sync/propagated',
  effect: 'acts',
  evidence: 'model',
  say: ({ set }) =>
    `Hypothetical fix: the mirror of the set ${set} was deleted, so it deletes the Cluster API set too.`,
};

const DETACHED: Rule<{ set: string; machine: string }> = {
  id: 'machineset-sync/detached',
  effect: 'acts',
  evidence: 'model',
  say: ({ set, machine }) =>
    `Hypothetical fix: it removes the owner ${set} from the mirror of ${machine}, so that the garbage collector spares it.`,
};

const TEMPLATE_DELETED: Rule<{ set: string; template: string }> = {
  id: 'machineset-sync/template-deleted',
  effect: 'reports',
  source: syncSource('machineset-sync', 'deleteOutdatedCAPIInfraMachineTemplates', LATER),
  evidence: 'read',
  say: ({ set, template }) => `${set} has no more use for the template ${template}, so it deletes it.`,
};

/** While a set is being deleted, none of its templates is wanted. */
function unwantedTemplate({ wantedTemplate, handled }: Work, reconcile: Reconcile): InfraTemplate | undefined {
  return reconcile.view
    .select(AWSMachineTemplates, CAPI_NAMESPACE, { matchLabels: { [MAPI_SET_LABEL]: nameAsLabel(reconcile.name) } })
    .find(({ metadata }) => metadata.name !== wantedTemplate?.metadata.name && !handled.has(metadata.uid));
}

function ownedMachine({ mapi, handled }: Work, reconcile: Reconcile): MapiMachine | undefined {
  return reconcile.view.ownedBy(MapiMachines, mapi).find(({ metadata }) => !handled.has(metadata.uid));
}

function mirroredStatus({ from, mapi, capi }: Work, reconcile: Reconcile): JsonObject {
  if (from === 'mapi') return setStatusToCapi(mapi, required(capi));
  const selector = reconcile.switchValue(MIRRORS_SELECTOR) && { labelSelector: capi?.status?.selector ?? null };
  return { ...setStatusToMapi(required(capi), mapi), ...selector };
}

export const guards = {
  ...mirrorGuards,
  ...deletionGuards,
  ...deletionGate((_, reconcile) => (reconcile.switchValue(SYNCS_SET_DELETION) ? ['mapi', 'capi'] : [])),
  unconvertible: (work: Work, reconcile: Reconcile): boolean => obstacleOf(work, reconcile) !== undefined,
  mirrorDiffers: (work: Work, reconcile: Reconcile): boolean =>
    mirrorDiffers(work, reconcile, COMPARES_SET_PROVIDER_SPEC, ['spec', 'template', 'spec', 'providerSpec']),
  templateDiffers: ({ template, wantedTemplate }: Work): boolean =>
    patchBetween(template, wantedTemplate) !== undefined,
  templateOutdated: (work: Work, reconcile: Reconcile): boolean =>
    work.from === 'mapi' && unwantedTemplate(work, reconcile) !== undefined,
  templateLeft: (work: Work, reconcile: Reconcile): boolean =>
    reconcile.switchValue(DELETES_TEMPLATES) && unwantedTemplate(work, reconcile) !== undefined,
  statusDiffers: (work: Work, reconcile: Reconcile): boolean =>
    (work.from === 'capi' || mirrorIsPaused(work)) &&
    reconcile.switchValue(MIRRORS_SET_STATUS) &&
    statusDiffers(work[targetOf(work)], mirroredStatus(work, reconcile)),
  clusterApiStillDeleting: ({ capi }: Work): boolean => holds(capi, SET_FINALIZER),
  hypotheticallyPropagates: (_: Work, reconcile: Reconcile): boolean => reconcile.switchValue(PROPAGATES_SET_DELETION),
  hypotheticallyDetaches: (work: Work, reconcile: Reconcile): boolean =>
    detachesMirrors(reconcile) && ownedMachine(work, reconcile) !== undefined,
};

export const actions = {
  ...mirrorActions,
  ...deletionActions,
  convertToCapi,
  convertToMapi,
  reportProblem: (work: Work, reconcile: Reconcile): void => reportProblem(work, reconcile, obstacleOf),
  writeTemplate(work: Work, reconcile: Reconcile): void {
    const [exists, wanted] = [work.template !== undefined, required(work.wantedTemplate)];
    const object = `${wanted.kind} ${nameOf(wanted)}`;
    reconcile.note(SUPPORT_WRITTEN(reconcile), {
      name: reconcile.name,
      object,
      change: exists ? 'updates' : 'creates',
    });
    ifWriteFails(work, `FailedTo${exists ? 'Update' : 'Create'}CAPIInfraMachineTemplate`);
    reconcile.write((client) =>
      exists ? client.update(AWSMachineTemplates, wanted) : client.create(AWSMachineTemplates, wanted),
    );
  },
  deleteTemplate(work: Work, reconcile: Reconcile): void {
    const template = unwantedTemplate(work, reconcile);
    if (!template) return;
    work.handled.add(template.metadata.uid);
    reconcile.note(TEMPLATE_DELETED, { set: reconcile.name, template: nameOf(template) });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(AWSMachineTemplates, template)));
  },
  mirrorStatus: (work: Work, reconcile: Reconcile): void =>
    writeMirroredStatus(work, targetOf(work), reconcile, mirroredStatus(work, reconcile)),
  stripCapi: (work: Work, reconcile: Reconcile): void => removeFinalizer(work, 'capi', SET_FINALIZER, reconcile),
  letMirrorGo(work: Work, reconcile: Reconcile): void {
    const explain = (): void => reconcile.note(LET_GO, { set: reconcile.name }, aboutCounterpart(work, reconcile));
    removeFinalizer(work, 'mapi', SYNC_FINALIZER, reconcile, explain);
  },
  propagate(work: Work, reconcile: Reconcile): void {
    passDeletionTo(work, 'capi', reconcile, () =>
      reconcile.note(PROPAGATED, { set: reconcile.name }, aboutCounterpart(work, reconcile)),
    );
  },
  detach(work: Work, reconcile: Reconcile): void {
    const machine = required(ownedMachine(work, reconcile));
    work.handled.add(machine.metadata.uid);
    reconcile.note(
      DETACHED,
      { set: reconcile.name, machine: nameOf(machine) },
      { about: [keyOf(MapiMachines, machine)] },
    );
    reconcile.write((client) => client.patch(MapiMachines, machine, { metadata: { ownerReferences: null } }));
  },
};
