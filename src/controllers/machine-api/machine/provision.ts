import { MapiMachines } from '../api/kinds';
import {
  INSTANCE_STATE_ANNOTATION,
  MAPI_CLUSTER_LABEL,
  MAPI_INSTANCE_TYPE_LABEL,
  MAPI_MACHINE_FINALIZER,
  MAPI_REGION_LABEL,
  MAPI_ZONE_LABEL,
} from '../api/names';
import { readProviderSpec } from '../api/provider-spec';
import type { MapiMachine, MapiMachineStatus } from '../api/types';
import { fieldsOf, mergePatch, type Patch } from '../../../api/merge-patch';
import { hasFinalizer, labelOf, withFinalizer } from '../../../api/object';
import { CloudError } from '../../../cloud/instance';
import { INTERRUPTIBLE_LABEL } from '../../../cloud/termination-handler';
import { required } from '../../../engine/required';
import { PLATFORMS } from '../../../platforms';
import { changesIn } from '../spec-changes/changes';
import { MAPI_FAILS_TERMINATED, MAPI_KEEPS_FAILURE_TEXT } from '../switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { copyAuthority, gateGuards, notePause, pausedCondition, pausedConditionIsStale } from '../pause-gate';
import { isStarting, phaseOf } from './phase';
import * as rules from './rules';
import { INSTANCE_EXISTS, INSTANCE_MISSING, INSTANCE_NOT_CREATED, writeStatus } from './status';
import { findInstance, hadInstance, REQUEUE_MS, type Work } from './work';

function problemOf(machine: MapiMachine): string | undefined {
  if (!labelOf(machine, MAPI_CLUSTER_LABEL)) return `missing ${MAPI_CLUSTER_LABEL} label.`;
  return machine.spec.providerSpec?.value ? undefined : 'providerSpec value field must be set.';
}

/** What the provider's look-ups find wrong, before it asks for an instance. */
function launchProblem({ object, request }: Work): string | undefined {
  const { platform } = readProviderSpec(object.spec, request.platform);
  const machine = { name: request.machine, cluster: labelOf(object, MAPI_CLUSTER_LABEL) ?? '' };
  return platform && PLATFORMS[platform].machineApi.launchProblem?.(object.spec.providerSpec?.value ?? {}, machine);
}

/** The instance that an earlier reconcile launched, on a cloud whose provider then never launches another. */
function launchedId({ object, request }: Work): string | undefined {
  return PLATFORMS[request.platform].machineApi.launchedId?.(fieldsOf(object.status?.providerStatus));
}

function warnOfCreate({ object }: Work, reconcile: Reconcile, error: string): void {
  reconcile.event(
    object,
    'Warning',
    'FailedCreate',
    `${reconcile.name}: reconciler failed to Create machine: ${error}`,
  );
}

function pausedConditionDue({ object }: Work, reconcile: Reconcile): boolean {
  return (
    pausedConditionIsStale(object) || (!!object.status?.errorMessage && !reconcile.switchValue(MAPI_KEEPS_FAILURE_TEXT))
  );
}

export function stateName({ request, instance }: Work): string {
  return PLATFORMS[request.platform].machineApi.stateNames[instance?.state ?? 'terminated'];
}

/** Sends the patch, unless the Machine already agrees with it. */
export function patchMachine(work: Work, reconcile: Reconcile, patch: Patch<MapiMachine>): void {
  if (mergePatch(work.object, patch) === work.object) return;
  reconcile.write(
    (client) => client.patch(MapiMachines, work.object, patch),
    (reply) => void (work.object = reply),
  );
}

function providerStatus(work: Work): MapiMachineStatus {
  const reported = PLATFORMS[work.request.platform].machineApi.providerStatus(required(work.instance), stateName(work));
  return { providerStatus: mergePatch(work.object.status?.providerStatus, reported) };
}

/** Addresses that a restored Machine came with are kept. */
function instanceStatus(work: Work): MapiMachineStatus {
  const { address, nodeName } = required(work.instance);
  const addresses = work.object.status?.addresses ?? [
    { address, type: 'InternalIP' },
    { address: nodeName, type: 'InternalDNS' },
  ];
  return { ...providerStatus(work), addresses };
}

function noticeAssumptions({ object, request }: Work, reconcile: Reconcile): void {
  const { platform, kind = 'This providerSpec', sizeAssumed } = readProviderSpec(object.spec, request.platform);
  if (platform) return;
  const size = sizeAssumed ? 'an assumed 4 CPUs and 16 GiB' : 'the size that the spec states';
  reconcile.notice(`${kind} has no simulated cloud. Its Machines run on the ${request.platform} one, with ${size}.`);
}

export const provisionGuards = {
  ...gateGuards,
  pausedConditionDue,
  invalid: ({ object }: Work): boolean => problemOf(object) !== undefined,
  lacksFinalizer: ({ object }: Work): boolean => !hasFinalizer(object, MAPI_MACHINE_FINALIZER),
  failed: ({ object }: Work): boolean => object.status?.phase === 'Failed',
  instanceExists: ({ instance }: Work): Verdict => given(instance !== undefined, { state: instance?.state ?? 'none' }),
  hadInstance: ({ object }: Work): boolean => hadInstance(object),
  noPhase: ({ object }: Work): boolean => !object.status?.phase,
  stillStarting: isStarting,
  foundTerminated: (work: Work, reconcile: Reconcile): boolean =>
    launchedId(work) !== undefined && reconcile.switchValue(MAPI_FAILS_TERMINATED),
  alreadyLaunched: (work: Work): boolean => launchedId(work) !== undefined,
  marketUnreadable: ({ object, request }: Work, reconcile: Reconcile): boolean =>
    Boolean(
      PLATFORMS[request.platform].machineApi.panicsOn?.(object.spec.providerSpec?.value ?? {}, changesIn(reconcile)),
    ),
  userDataUnnamed: ({ object }: Work): boolean => {
    const secret = object.spec.providerSpec?.value?.userDataSecret;
    return Boolean(secret) && !fieldsOf(secret).name;
  },
  misconfigured: (work: Work): Verdict => given(launchProblem(work) !== undefined, { problem: launchProblem(work) }),
  noNode: ({ object }: Work): boolean => !object.status?.nodeRef,
  worthRetrying: ({ request }: Work, { error }: Reconcile): Verdict =>
    error instanceof CloudError
      ? given(PLATFORMS[request.platform].machineApi.retried.includes(error.reason), { refusal: error.reason })
      : true,
};

export const provisionActions = {
  copyAuthority,
  recordPause(work: Work, reconcile: Reconcile): void {
    notePause(work.object, reconcile);
    if (pausedConditionDue(work, reconcile))
      writeStatus(work, reconcile, { conditions: [pausedCondition(work.object)] });
  },
  reject({ object }: Work, reconcile: Reconcile): void {
    const problem = required(problemOf(object));
    const message = `${reconcile.name}: machine validation failed: ${problem}`;
    reconcile.note(rules.INVALID, { machine: reconcile.name, problem });
    reconcile.event(object, 'Warning', 'FailedValidate', message);
    reconcile.fail(message);
  },
  addFinalizer({ object }: Work, reconcile: Reconcile): void {
    const finalizers = withFinalizer(object, MAPI_MACHINE_FINALIZER);
    reconcile.note(rules.FINALIZER_ADDED, { machine: reconcile.name });
    reconcile.write((client) => client.update(MapiMachines, mergePatch(object, { metadata: { finalizers } })));
  },
  stayFailed({ object }: Work, reconcile: Reconcile): void {
    reconcile.note(rules.STAYS_FAILED, { machine: reconcile.name, error: object.status?.errorMessage });
  },
  findInstance(work: Work, reconcile: Reconcile): void {
    reconcile.cloud((cloud) => {
      const found = findInstance(cloud, work.object, reconcile);
      work.instance = found && { ...found };
    });
  },
  markProvisioning(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.PROVISIONING, { machine: reconcile.name });
    writeStatus(work, reconcile, { phase: phaseOf(work, reconcile), conditions: [INSTANCE_NOT_CREATED] });
  },
  launch(work: Work, reconcile: Reconcile): void {
    const { request } = work;
    noticeAssumptions(work, reconcile);
    reconcile.note(rules.LAUNCHED, { machine: reconcile.name, type: request.type });
    reconcile.cloud((cloud, origin) => {
      if (!request.size && !cloud.instanceType(request.platform, request.type)) {
        reconcile.notice(
          `The simulated ${request.platform} cloud has no instance type "${request.type}", and refuses it. If it is a real type, add it under instanceTypes.`,
        );
      }
      work.instance = { ...cloud.launch(request, origin) };
    });
  },
  recordLaunch(work: Work, reconcile: Reconcile): void {
    reconcile.event(work.object, 'Normal', 'Create', `Created Machine ${reconcile.name}`);
    reconcile.log(`${reconcile.name}: created instance, requeuing`);
    reconcile.note(rules.LAUNCHED, { machine: reconcile.name, type: work.request.type });
    reconcile.pollAfter(REQUEUE_MS);
    writeStatus(work, reconcile, providerStatus(work));
  },
  retryLaunch(work: Work, reconcile: Reconcile): void {
    const error = reconcile.error?.message ?? '';
    reconcile.note(rules.LAUNCH_RETRIED, { machine: reconcile.name, error });
    warnOfCreate(work, reconcile, error);
  },
  missUserData(work: Work, reconcile: Reconcile): void {
    const error = 'failed to get user data: Secret "" not found';
    reconcile.note(rules.NO_USER_DATA, { machine: reconcile.name });
    warnOfCreate(work, reconcile, error);
    reconcile.fail(error);
  },
  awaitLostInstance(work: Work, reconcile: Reconcile): void {
    const error = `${reconcile.name}: Machine was already created, InstanceID is set in providerStatus. Possible eventual-consistency discrepancy; returning an error to requeue`;
    reconcile.note(rules.INSTANCE_LOST, { machine: reconcile.name, id: required(launchedId(work)) });
    warnOfCreate(work, reconcile, error);
    reconcile.fail(error);
  },
  panic(_: Work, reconcile: Reconcile): void {
    reconcile.note(rules.PANICS_ON_SPOT, { machine: reconcile.name });
    reconcile.fail('panic: runtime error: invalid memory address or nil pointer dereference [recovered]');
  },
  giveUp(work: Work, reconcile: Reconcile): void {
    const { launchError } = PLATFORMS[work.request.platform].machineApi;
    const id = launchedId(work);
    work.refusal = id
      ? `Instance ${id} is in a terminated state`
      : (launchProblem(work) ?? launchError(reconcile.name, reconcile.error?.message ?? ''));
    reconcile.error = undefined;
    reconcile.log(`${reconcile.name}: failed to create machine: ${work.refusal}`, 'warning');
    warnOfCreate(work, reconcile, work.refusal);
  },
  markUnknown(work: Work, reconcile: Reconcile): void {
    patchMachine(work, reconcile, { metadata: { annotations: { [INSTANCE_STATE_ANNOTATION]: 'Unknown' } } });
  },
  markFailed(work: Work, reconcile: Reconcile): void {
    const { refusal } = work;
    const errorMessage = refusal ?? "can't find created instance";
    reconcile.note(rules.FAILED, {
      machine: reconcile.name,
      error: errorMessage,
      launched: !refusal || !!launchedId(work),
    });
    writeStatus(work, reconcile, {
      phase: phaseOf(work, reconcile),
      errorMessage,
      errorReason: refusal && 'InvalidConfiguration',
      conditions: [refusal ? INSTANCE_NOT_CREATED : INSTANCE_MISSING],
    });
  },
  recordInstance(work: Work, reconcile: Reconcile): void {
    const { type, region, zone, providerId, spot } = required(work.instance);
    const interruptible = spot ? { [INTERRUPTIBLE_LABEL]: '' } : undefined;
    const patch = {
      metadata: {
        labels: {
          [MAPI_INSTANCE_TYPE_LABEL]: type,
          [MAPI_REGION_LABEL]: region,
          [MAPI_ZONE_LABEL]: zone,
          ...interruptible,
        },
        annotations: { [INSTANCE_STATE_ANNOTATION]: stateName(work) },
      },
      spec: { providerID: providerId, ...(interruptible && { metadata: { labels: interruptible } }) },
    };
    if (mergePatch(work.object, patch) === work.object) return;
    reconcile.note(rules.INSTANCE_RECORDED, { machine: reconcile.name, state: stateName(work) });
    if (work.instance?.state !== 'pending')
      reconcile.event(work.object, 'Normal', 'Update', `Updated Machine ${reconcile.name}`);
    patchMachine(work, reconcile, patch);
  },
  awaitInstance(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.AWAITS_INSTANCE, { machine: reconcile.name });
    reconcile.requeueAfter(REQUEUE_MS);
    writeStatus(work, reconcile, instanceStatus(work));
  },
  markProvisioned(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.AWAITS_NODE, { machine: reconcile.name });
    reconcile.pollAfter(REQUEUE_MS);
    writeStatus(work, reconcile, {
      ...instanceStatus(work),
      phase: phaseOf(work, reconcile),
      conditions: [INSTANCE_EXISTS],
    });
  },
  markRunning(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.RUNNING, { machine: reconcile.name, node: work.object.status?.nodeRef?.name ?? '' });
    writeStatus(work, reconcile, {
      ...instanceStatus(work),
      phase: phaseOf(work, reconcile),
      conditions: [INSTANCE_EXISTS],
    });
  },
};
