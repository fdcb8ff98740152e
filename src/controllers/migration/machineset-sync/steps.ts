import { nameAsLabel } from '../../../api/cluster-api/defaults';
import { SET_FINALIZER } from '../../../api/cluster-api/names';
import type { InfraTemplate, MachineSet } from '../../../api/cluster-api/types';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { AWSMachineTemplates } from '../../../api/kinds/infrastructure';
import { MapiMachines } from '../../../api/kinds/machine-api';
import { CAPI_NAMESPACE, MAPI_SET_LABEL, SYNC_FINALIZER } from '../../../api/machine-api/names';
import type { MapiMachine } from '../../../api/machine-api/types';
import { patchBetween, type JsonObject } from '../../../api/merge-patch';
import { nameOf } from '../../../api/object';
import type { Rule } from '../../../engine/rule';
import {
  DELETES_TEMPLATES,
  DETACHES_MIRRORS,
  MIRRORS_SET_STATUS,
  PROPAGATES_SET_DELETION,
} from '../../../versions/switches/migration';
import type { Pass } from '../../runtime/pass';
import { setStatusToCapi, setStatusToMapi } from '../conversion/status';
import { aboutTwin } from '../pair';
import { deletionActions, deletionGuards, holds, passDeletionTo, removeFinalizer } from '../sync/deletion';
import { ifWriteFails, mirrorActions, mirrorGuards, statusDiffers, writeMirroredStatus } from '../sync/mirror';
import { SUPPORT_WRITTEN } from '../sync/rules';
import { mirrorIsPaused, targetOf } from '../sync/work';
import { LATER, syncSource } from '../upstream';
import { convertToCapi, convertToMapi, type Work } from './convert';

const LET_GO: Rule<{ set: string; pitfall: true }> = {
  id: 'machineset-sync/let-go',
  effect: 'acts',
  source: syncSource('machineset-sync', 'reconcileCAPItoMAPIMachineSetDeletion'),
  evidence: 'ran',
  say: ({ set }): string =>
    `Only the Machine API mirror of the set ${set} was deleted, so it keeps the Cluster API set and lets the mirror go, whose Machines then fall to the garbage collector.`,
};

const PROPAGATED: Rule<{ set: string }> = {
  id: 'machineset-sync/propagated',
  effect: 'acts',
  evidence: 'model',
  say: ({ set }): string =>
    `Hypothetical fix: the mirror of the set ${set} was deleted, so it deletes the Cluster API set too.`,
};

const DETACHED: Rule<{ set: string; machine: string }> = {
  id: 'machineset-sync/detached',
  effect: 'acts',
  evidence: 'model',
  say: ({ set, machine }): string =>
    `Hypothetical fix: it removes the owner ${set} from the mirror of ${machine}, so that the garbage collector spares it.`,
};

const TEMPLATE_DELETED: Rule<{ set: string; template: string }> = {
  id: 'machineset-sync/template-deleted',
  effect: 'reports',
  source: syncSource('machineset-sync', 'deleteOutdatedCAPIInfraMachineTemplates', LATER),
  evidence: 'read',
  say: ({ set, template }): string => `${set} has no more use for the template ${template}, so it deletes it.`,
};

/** While a set is being deleted, none of its templates is wanted. */
function unwantedTemplate({ wantedTemplate, handled }: Work, pass: Pass): InfraTemplate | undefined {
  return pass.view
    .select(AWSMachineTemplates, CAPI_NAMESPACE, { matchLabels: { [MAPI_SET_LABEL]: nameAsLabel(pass.name) } })
    .find(({ metadata }): boolean => metadata.name !== wantedTemplate?.metadata.name && !handled.has(metadata.uid));
}

function ownedMachine({ mapi, handled }: Work, pass: Pass): MapiMachine | undefined {
  return pass.view.ownedBy(MapiMachines, mapi).find(({ metadata }): boolean => !handled.has(metadata.uid));
}

function mirroredStatus({ from, mapi, capi }: Work): JsonObject {
  return from === 'mapi' ? setStatusToCapi(mapi, capi as MachineSet) : setStatusToMapi(capi as MachineSet, mapi);
}

export const guards = {
  ...mirrorGuards,
  ...deletionGuards,
  templateDiffers: ({ template, wantedTemplate }: Work): boolean =>
    patchBetween(template, wantedTemplate) !== undefined,
  templateOutdated: (work: Work, pass: Pass): boolean =>
    work.from === 'mapi' && unwantedTemplate(work, pass) !== undefined,
  templateLeft: (work: Work, pass: Pass): boolean =>
    pass.position(DELETES_TEMPLATES) && unwantedTemplate(work, pass) !== undefined,
  statusDiffers: (work: Work, pass: Pass): boolean =>
    (work.from === 'capi' || mirrorIsPaused(work)) &&
    pass.position(MIRRORS_SET_STATUS) &&
    statusDiffers(work[targetOf(work)], mirroredStatus(work)),
  clusterApiStillDeleting: ({ capi }: Work): boolean => holds(capi, SET_FINALIZER),
  hypotheticallyPropagates: (_: Work, pass: Pass): boolean => pass.position(PROPAGATES_SET_DELETION),
  hypotheticallyDetaches: (work: Work, pass: Pass): boolean =>
    pass.position(DETACHES_MIRRORS) && ownedMachine(work, pass) !== undefined,
};

export const actions = {
  ...mirrorActions,
  ...deletionActions,
  convertToCapi,
  convertToMapi,
  writeTemplate(work: Work, pass: Pass): void {
    const [exists, wanted] = [work.template !== undefined, work.wantedTemplate as InfraTemplate];
    const object = `${wanted.kind} ${nameOf(wanted)}`;
    pass.note(SUPPORT_WRITTEN(pass), { name: pass.name, object, change: exists ? 'updates' : 'creates' });
    ifWriteFails(work, `FailedTo${exists ? 'Update' : 'Create'}CAPIInfraMachineTemplate`);
    pass.write((client): unknown =>
      exists ? client.update(AWSMachineTemplates, wanted) : client.create(AWSMachineTemplates, wanted),
    );
  },
  deleteTemplate(work: Work, pass: Pass): void {
    const template = unwantedTemplate(work, pass);
    if (!template) return;
    work.handled.add(template.metadata.uid);
    pass.note(TEMPLATE_DELETED, { set: pass.name, template: nameOf(template) });
    pass.write((client): unknown => ignoring('NotFound', (): unknown => client.delete(AWSMachineTemplates, template)));
  },
  mirrorStatus: (work: Work, pass: Pass): void => writeMirroredStatus(work, targetOf(work), pass, mirroredStatus(work)),
  stripCapi: (work: Work, pass: Pass): void => removeFinalizer(work, 'capi', SET_FINALIZER, pass),
  letMirrorGo(work: Work, pass: Pass): void {
    const explain = (): void => pass.note(LET_GO, { set: pass.name, pitfall: true }, aboutTwin(work, pass));
    removeFinalizer(work, 'mapi', SYNC_FINALIZER, pass, explain);
  },
  propagate(work: Work, pass: Pass): void {
    passDeletionTo(work, 'capi', pass, (): void => pass.note(PROPAGATED, { set: pass.name }, aboutTwin(work, pass)));
  },
  detach(work: Work, pass: Pass): void {
    const machine = ownedMachine(work, pass) as MapiMachine;
    work.handled.add(machine.metadata.uid);
    pass.note(DETACHED, { set: pass.name, machine: nameOf(machine) }, { about: [keyOf(MapiMachines, machine)] });
    pass.write((client): unknown => client.patch(MapiMachines, machine, { metadata: { ownerReferences: null } }));
  },
};
