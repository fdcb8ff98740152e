import { MACHINE_FINALIZER } from '../../../api/cluster-api/names';
import type { InfraMachine, Machine } from '../../../api/cluster-api/types';
import { ignoring } from '../../../api/errors';
import { CapiMachineSets } from '../../../api/kinds/cluster-api';
import { AWSMachines } from '../../../api/kinds/infrastructure';
import { MapiMachineSets } from '../../../api/kinds/machine-api';
import { MAPI_MACHINE_FINALIZER, MAPI_NAMESPACE, SYNC_FINALIZER } from '../../../api/machine-api/names';
import type { MapiMachine } from '../../../api/machine-api/types';
import { sameJson, type JsonObject } from '../../../api/merge-patch';
import { isDeleting } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import type { Rule } from '../../../engine/rule';
import { MIRRORS_MACHINE_STATUS } from '../../../versions/switches/migration';
import type { Pass } from '../../runtime/pass';
import { infraStatusOf, machineStatusToCapi, machineStatusToMapi } from '../conversion/status';
import { aboutTwin, applyStatus } from '../pair';
import { deletionActions, deletionGuards, holds, passDeletionTo, removeFinalizer } from '../sync/deletion';
import {
  authorityStands,
  ifWriteFails,
  mirrorActions,
  mirrorGuards,
  statusDiffers,
  writeMirroredStatus,
  writeSide,
} from '../sync/mirror';
import { SUPPORT_WRITTEN } from '../sync/rules';
import { mirrorIsPaused, targetOf } from '../sync/work';
import { syncSource } from '../upstream';
import { convertToCapi, convertToMapi, wantedInfra, type Work } from './convert';

const UNMIRRORED: Rule<{ machine: string }> = {
  id: 'machine-sync/unmirrored',
  effect: 'reports',
  source: syncSource('machine-sync', 'shouldMirrorCAPIMachineToMAPIMachine'),
  evidence: 'ran',
  say: ({ machine }): string =>
    `${machine} gets no Machine API mirror: only a live Machine of a set that has a Machine API namesake does.`,
};

const ABANDONED: Rule<{ machine: string }> = {
  ...UNMIRRORED,
  id: 'machine-sync/abandoned',
  effect: 'waits',
  evidence: 'read',
  say: ({ machine }): string =>
    `${machine} still has the sync finalizer, but no Machine API twin. Without a twin, it never removes that finalizer.`,
  release: (): string => `Remove ${SYNC_FINALIZER} by hand, from the Machine and from its AWSMachine.`,
};

const OWNER_MISSING: Rule<{ machine: string; set: string }> = {
  id: 'machine-sync/owner-missing',
  effect: 'waits',
  source: syncSource('machine-sync', 'convertCAPIMachineOwnerReferencesToMAPI'),
  evidence: 'read',
  say: ({ machine, set }): string =>
    `${machine} belongs to the Cluster API set ${set}, which has no Machine API mirror, so it fails and retries without end. Synchronized stays as it was.`,
  release: ({ set }): string => `Create the Machine API set ${set} again, with authoritativeAPI: ClusterAPI.`,
};

const INFRA_DELETED: Rule<{ machine: string }> = {
  id: 'machine-sync/infra-deleted',
  effect: 'reports',
  source: syncSource('machine-sync', 'reconcileMAPItoCAPIMachineDeletion'),
  evidence: 'ran',
  say: ({ machine }): string =>
    `It deletes the paused AWSMachine of ${machine}, which leaves the instance to the Machine API.`,
};

function providerFinalizer({ infra }: Work): string | undefined {
  return infra?.metadata.finalizers?.find((name): boolean => name.endsWith('.cluster.x-k8s.io'));
}

function mirroredStatus({ from, mapi, capi }: Work, pass: Pass): JsonObject {
  return from === 'mapi'
    ? machineStatusToCapi(mapi as MapiMachine, capi as Machine, pass.now)
    : machineStatusToMapi(capi as Machine);
}

function noteInfra(work: Work, pass: Pass, change: string): void {
  pass.note(SUPPORT_WRITTEN(pass), { name: pass.name, object: 'the AWSMachine', change });
  ifWriteFails(work, `FailedTo${work.infra ? 'Update' : 'Create'}CAPIInfraMachine`);
}

export const guards = {
  ...mirrorGuards,
  ...deletionGuards,
  getsNoMirror({ mapi, capi }: Work, pass: Pass): boolean {
    if (mapi || !capi) return false;
    const set = capi.metadata.ownerReferences?.find(({ kind }): boolean => kind === CapiMachineSets.kind);
    return isDeleting(capi) || !set || !pass.view.get(MapiMachineSets, MAPI_NAMESPACE, set.name);
  },
  ownerHasNoMirror: ({ setWithoutMirror }: Work): boolean => setWithoutMirror !== undefined,
  infraSpecOutdated: (work: Work): boolean =>
    work.from === 'mapi' && work.infra !== undefined && !sameJson(work.infra.spec, wantedInfra(work).spec),
  infraDiffers: (work: Work): boolean => work.from === 'mapi' && !sameJson(work.infra, wantedInfra(work)),
  statusDiffers: (work: Work, pass: Pass): boolean =>
    (work.from === 'capi' || mirrorIsPaused(work)) &&
    pass.position(MIRRORS_MACHINE_STATUS) &&
    statusDiffers(work[targetOf(work)], mirroredStatus(work, pass)),
  infraStatusDiffers: (work: Work, pass: Pass): boolean =>
    mirrorIsPaused(work) &&
    pass.position(MIRRORS_MACHINE_STATUS) &&
    statusDiffers(work.infra, infraStatusOf(work.mapi as MapiMachine)),
  machineApiStillDeleting: ({ mapi }: Work): boolean => holds(mapi, MAPI_MACHINE_FINALIZER),
  providerStillDeleting: (work: Work): boolean => providerFinalizer(work) !== undefined,
  clusterApiStillDeleting: ({ capi }: Work): boolean => holds(capi, MACHINE_FINALIZER),
};

export const actions = {
  ...mirrorActions,
  ...deletionActions,
  convert: (work: Work, pass: Pass): void => (work.from === 'mapi' ? convertToCapi : convertToMapi)(work, pass),
  leaveUnmirrored(work: Work, pass: Pass): void {
    const stuck = isDeleting(work.capi as Machine) && holds(work.capi, SYNC_FINALIZER);
    pass.note(stuck ? ABANDONED : UNMIRRORED, { machine: pass.name }, aboutTwin(work, pass));
  },
  missOwner(work: Work, pass: Pass): void {
    const set = work.setWithoutMirror as string;
    pass.note(OWNER_MISSING, { machine: pass.name, set }, aboutTwin(work, pass));
    pass.fail(`could not find Machine API machine set ${set}`);
  },
  writeInfra(work: Work, pass: Pass): void {
    const [exists, wanted] = [work.infra !== undefined, wantedInfra(work)];
    noteInfra(work, pass, exists ? 'updates' : 'creates');
    writeSide(work, 'infra', pass, (client) => {
      if (!exists) return client.create(AWSMachines, wanted);
      return authorityStands(work, client, pass) ? client.update(AWSMachines, wanted) : undefined;
    });
  },
  discardInfra(work: Work, pass: Pass): void {
    noteInfra(work, pass, 'replaces');
    pass.write((client): unknown => client.delete(AWSMachines, work.infra as InfraMachine));
  },
  stripOldInfra(work: Work, pass: Pass): void {
    noteInfra(work, pass, 'replaces');
    pass.write((client): unknown =>
      ignoring('NotFound', () =>
        client.patch(AWSMachines, work.infra as InfraMachine, { metadata: { finalizers: null } }),
      ),
    );
  },
  reportProgress({ mapi }: Work, pass: Pass): void {
    pass.pollAfter(SECOND);
    applyStatus(
      mapi as MapiMachine,
      pass,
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
  mirrorStatus: (work: Work, pass: Pass): void =>
    writeMirroredStatus(work, targetOf(work), pass, mirroredStatus(work, pass)),
  mirrorInfraStatus: (work: Work, pass: Pass): void =>
    writeMirroredStatus(work, 'infra', pass, infraStatusOf(work.mapi as MapiMachine)),
  deleteInfra(work: Work, pass: Pass): void {
    passDeletionTo(work, 'infra', pass, (): void => pass.note(INFRA_DELETED, { machine: pass.name }));
  },
  stripProvider: (work: Work, pass: Pass): void => removeFinalizer(work, 'infra', providerFinalizer(work) ?? '', pass),
  stripCapi: (work: Work, pass: Pass): void => removeFinalizer(work, 'capi', MACHINE_FINALIZER, pass),
  stripMapi: (work: Work, pass: Pass): void => removeFinalizer(work, 'mapi', MAPI_MACHINE_FINALIZER, pass),
  releaseInfra: (work: Work, pass: Pass): void => removeFinalizer(work, 'infra', SYNC_FINALIZER, pass),
};
