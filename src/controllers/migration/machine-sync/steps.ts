import { MACHINE_FINALIZER } from '../../cluster-api/api/names';
import { ignoring } from '../../../api/errors';
import { CapiMachineSets } from '../../cluster-api/api/kinds';
import { AWSMachines } from '../../cluster-api/api/infrastructure';
import { MapiMachineSets } from '../../machine-api/api/kinds';
import { MAPI_MACHINE_FINALIZER, MAPI_NAMESPACE, SYNC_FINALIZER } from '../../machine-api/api/names';
import { sameJson, type JsonObject } from '../../../api/merge-patch';
import { isDeleting } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { infraStatusOf, machineStatusToCapi, machineStatusToMapi } from '../conversion/status';
import { aboutCounterpart, applyStatus } from '../pair';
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
  writeSide,
} from '../sync/mirror';
import { SUPPORT_WRITTEN } from '../sync/rules';
import { mirrorIsPaused, targetOf } from '../sync/work';
import { COMPARES_MACHINE_PROVIDER_SPEC, SYNCS_MACHINE_DELETION } from '../switches';
import { syncSource } from '../upstream';
import { convertToCapi, convertToMapi, mirrorsStatus, obstacleOf, wantedInfra, type Work } from './convert';
import { setWithoutMirror } from './owners';

const UNMIRRORED: Rule<{ machine: string }> = {
  id: 'machine-sync/unmirrored',
  effect: 'reports',
  source: syncSource('machine-sync', 'shouldMirrorCAPIMachineToMAPIMachine'),
  evidence: 'ran',
  say: ({ machine }) =>
    `${machine} gets no Machine API mirror: only a live Machine of a set that has a Machine API namesake does.`,
};

const ABANDONED: Rule<{ machine: string }> = {
  ...UNMIRRORED,
  id: 'machine-sync/abandoned',
  effect: 'waits',
  evidence: 'read',
  say: ({ machine }) =>
    `${machine} still has the sync finalizer, but no Machine API mirror. Without one, it never removes that finalizer.`,
  release: () => `Remove ${SYNC_FINALIZER} by hand, from the Machine and from its AWSMachine.`,
};

const OWNER_MISSING: Rule<{ machine: string; set: string }> = {
  id: 'machine-sync/owner-missing',
  effect: 'waits',
  source: syncSource('machine-sync', 'convertCAPIMachineOwnerReferencesToMAPI'),
  evidence: 'read',
  say: ({ machine, set }) =>
    `${machine} belongs to the Cluster API set ${set}, which has no Machine API mirror, so it fails and retries without end. Synchronized stays as it was.`,
  release: ({ set }) => `Create the Machine API set ${set} again, with authoritativeAPI: ClusterAPI.`,
};

const INFRA_DELETED: Rule<{ machine: string }> = {
  id: 'machine-sync/infra-deleted',
  effect: 'reports',
  source: syncSource('machine-sync', 'reconcileMAPItoCAPIMachineDeletion'),
  evidence: 'ran',
  say: ({ machine }) => `It deletes the paused AWSMachine of ${machine}, which leaves the instance to the Machine API.`,
};

function providerFinalizer({ infra }: Work): string | undefined {
  return infra?.metadata.finalizers?.find((name) => name.endsWith('.cluster.x-k8s.io'));
}

function mirroredStatus({ from, mapi, capi }: Work, reconcile: Reconcile): JsonObject {
  return from === 'mapi'
    ? machineStatusToCapi(required(mapi), required(capi), reconcile.now)
    : machineStatusToMapi(required(capi));
}

function noteInfra(work: Work, reconcile: Reconcile, change: string): void {
  reconcile.note(SUPPORT_WRITTEN(reconcile), { name: reconcile.name, object: 'the AWSMachine', change });
  ifWriteFails(work, `FailedTo${work.infra ? 'Update' : 'Create'}CAPIInfraMachine`);
}

export const guards = {
  ...mirrorGuards,
  ...deletionGuards,
  ...deletionGate(({ from }, reconcile) => {
    const syncs = reconcile.switchValue(SYNCS_MACHINE_DELETION);
    if (syncs === 'never') return [];
    return syncs === 'from-either' ? ['mapi', 'capi'] : [from];
  }),
  getsNoMirror({ mapi, capi }: Work, reconcile: Reconcile): boolean {
    if (mapi || !capi) return false;
    const set = capi.metadata.ownerReferences?.find(({ kind }) => kind === CapiMachineSets.kind);
    return isDeleting(capi) || !set || !reconcile.view.get(MapiMachineSets, MAPI_NAMESPACE, set.name);
  },
  ownerHasNoMirror: (work: Work, reconcile: Reconcile): boolean => setWithoutMirror(work, reconcile) !== undefined,
  unconvertible: (work: Work, reconcile: Reconcile): boolean => obstacleOf(work, reconcile) !== undefined,
  mirrorDiffers: (work: Work, reconcile: Reconcile): boolean =>
    mirrorDiffers(work, reconcile, COMPARES_MACHINE_PROVIDER_SPEC, ['spec', 'providerSpec']),
  infraSpecOutdated: (work: Work): boolean =>
    work.from === 'mapi' && work.infra !== undefined && !sameJson(work.infra.spec, wantedInfra(work).spec),
  infraDiffers: (work: Work): boolean => work.from === 'mapi' && !sameJson(work.infra, wantedInfra(work)),
  statusDiffers: (work: Work, reconcile: Reconcile): boolean =>
    (work.from === 'capi' || mirrorIsPaused(work)) &&
    mirrorsStatus(reconcile) &&
    statusDiffers(work[targetOf(work)], mirroredStatus(work, reconcile)),
  infraStatusDiffers: (work: Work, reconcile: Reconcile): boolean =>
    mirrorIsPaused(work) && mirrorsStatus(reconcile) && statusDiffers(work.infra, infraStatusOf(required(work.mapi))),
  machineApiStillDeleting: ({ mapi }: Work): boolean => holds(mapi, MAPI_MACHINE_FINALIZER),
  providerStillDeleting: (work: Work): boolean => providerFinalizer(work) !== undefined,
  clusterApiStillDeleting: ({ capi }: Work): boolean => holds(capi, MACHINE_FINALIZER),
};

export const actions = {
  ...mirrorActions,
  ...deletionActions,
  convert: (work: Work, reconcile: Reconcile): void =>
    (work.from === 'mapi' ? convertToCapi : convertToMapi)(work, reconcile),
  reportProblem: (work: Work, reconcile: Reconcile): void => reportProblem(work, reconcile, obstacleOf),
  leaveUnmirrored(work: Work, reconcile: Reconcile): void {
    const stuck = isDeleting(required(work.capi)) && holds(work.capi, SYNC_FINALIZER);
    reconcile.note(stuck ? ABANDONED : UNMIRRORED, { machine: reconcile.name }, aboutCounterpart(work, reconcile));
  },
  missOwner(work: Work, reconcile: Reconcile): void {
    const set = required(setWithoutMirror(work, reconcile));
    reconcile.note(OWNER_MISSING, { machine: reconcile.name, set }, aboutCounterpart(work, reconcile));
    reconcile.fail(`could not find Machine API machine set ${set}`);
  },
  writeInfra(work: Work, reconcile: Reconcile): void {
    const [exists, wanted] = [work.infra !== undefined, wantedInfra(work)];
    noteInfra(work, reconcile, exists ? 'updates' : 'creates');
    writeSide(work, 'infra', reconcile, (client) =>
      exists ? client.update(AWSMachines, wanted) : client.create(AWSMachines, wanted),
    );
  },
  discardInfra(work: Work, reconcile: Reconcile): void {
    noteInfra(work, reconcile, 'replaces');
    reconcile.write((client) => ignoring('NotFound', () => client.delete(AWSMachines, required(work.infra))));
  },
  stripOldInfra(work: Work, reconcile: Reconcile): void {
    noteInfra(work, reconcile, 'replaces');
    reconcile.write((client) =>
      ignoring('NotFound', () => client.patch(AWSMachines, required(work.infra), { metadata: { finalizers: null } })),
    );
  },
  reportProgress({ mapi }: Work, reconcile: Reconcile): void {
    reconcile.pollAfter(SECOND);
    applyStatus(
      required(mapi),
      reconcile,
      {},
      {
        type: 'Synchronized',
        status: 'Unknown',
        severity: 'Info',
        reason: 'ProgressingToCreateCAPIInfraMachine',
        message: 'Progressing to synchronize MAPI Machine to CAPI',
      },
    );
  },
  mirrorStatus: (work: Work, reconcile: Reconcile): void =>
    writeMirroredStatus(work, targetOf(work), reconcile, mirroredStatus(work, reconcile)),
  mirrorInfraStatus: (work: Work, reconcile: Reconcile): void =>
    writeMirroredStatus(work, 'infra', reconcile, infraStatusOf(required(work.mapi))),
  deleteInfra(work: Work, reconcile: Reconcile): void {
    passDeletionTo(work, 'infra', reconcile, () => reconcile.note(INFRA_DELETED, { machine: reconcile.name }));
  },
  stripProvider: (work: Work, reconcile: Reconcile): void =>
    removeFinalizer(work, 'infra', providerFinalizer(work) ?? '', reconcile),
  stripCapi: (work: Work, reconcile: Reconcile): void => removeFinalizer(work, 'capi', MACHINE_FINALIZER, reconcile),
  stripMapi: (work: Work, reconcile: Reconcile): void =>
    removeFinalizer(work, 'mapi', MAPI_MACHINE_FINALIZER, reconcile),
  releaseInfra: (work: Work, reconcile: Reconcile): void => removeFinalizer(work, 'infra', SYNC_FINALIZER, reconcile),
};
