import { MapiMachines } from '../../../api/kinds/machine-api';
import {
  INSTANCE_STATE_ANNOTATION,
  MAPI_CLUSTER_LABEL,
  MAPI_INSTANCE_TYPE_LABEL,
  MAPI_MACHINE_FINALIZER,
  MAPI_REGION_LABEL,
  MAPI_ZONE_LABEL,
} from '../../../api/machine-api/names';
import { readProviderSpec } from '../../../api/machine-api/provider-spec';
import type { MapiMachine, MapiMachineStatus } from '../../../api/machine-api/types';
import { mergePatch, type Patch } from '../../../api/merge-patch';
import { hasFinalizer, labelOf, withFinalizer } from '../../../api/object';
import { CloudError, type Instance } from '../../../cloud/instance';
import { MAPI_KEEPS_FAILURE_TEXT } from '../../../versions/switches/machine-api';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { copyAuthority, gateGuards, notePause, pausedCondition, pausedConditionIsStale } from '../pause-gate';
import { ACTUATORS } from './providers';
import * as rules from './rules';
import { INSTANCE_EXISTS, INSTANCE_MISSING, INSTANCE_NOT_CREATED, writeStatus } from './status';
import { findInstance, REQUEUE_MS, type Work } from './work';

function problemOf(machine: MapiMachine): string | undefined {
  if (!labelOf(machine, MAPI_CLUSTER_LABEL)) return `missing ${MAPI_CLUSTER_LABEL} label.`;
  return machine.spec.providerSpec?.value ? undefined : 'providerSpec value field must be set.';
}

function pausedConditionDue({ object }: Work, pass: Pass): boolean {
  return pausedConditionIsStale(object) || (!!object.status?.errorMessage && !pass.position(MAPI_KEEPS_FAILURE_TEXT));
}

export function stateName({ request, instance }: Work): string {
  return ACTUATORS[request.platform].stateNames[instance?.state ?? 'terminated'];
}

/** Sends the patch, unless the Machine already agrees with it. */
export function patchMachine(work: Work, pass: Pass, patch: Patch<MapiMachine>): void {
  if (mergePatch(work.object, patch) === work.object) return;
  pass.write(
    (client): MapiMachine => client.patch(MapiMachines, work.object, patch),
    (reply): void => void (work.object = reply),
  );
}

function providerStatus(work: Work): MapiMachineStatus {
  const reported = ACTUATORS[work.request.platform].providerStatus(work.instance as Instance, stateName(work));
  return { providerStatus: mergePatch(work.object.status?.providerStatus, reported) };
}

/** Addresses that a restored Machine came with are kept. */
function instanceStatus(work: Work): MapiMachineStatus {
  const { address, nodeName } = work.instance as Instance;
  const addresses = work.object.status?.addresses ?? [
    { address, type: 'InternalIP' },
    { address: nodeName, type: 'InternalDNS' },
  ];
  return { ...providerStatus(work), addresses };
}

function noticeAssumptions({ object, request }: Work, pass: Pass): void {
  const { platform, kind = 'This providerSpec', sizeAssumed } = readProviderSpec(object.spec, request.platform);
  if (platform) return;
  const size = sizeAssumed ? 'an assumed 4 CPUs and 16 GiB' : 'the size that the spec states';
  pass.notice(`${kind} has no simulated cloud. Its Machines run on the ${request.platform} one, with ${size}.`);
}

export const provisionGuards = {
  ...gateGuards,
  pausedConditionDue,
  invalid: ({ object }: Work): boolean => problemOf(object) !== undefined,
  lacksFinalizer: ({ object }: Work): boolean => !hasFinalizer(object, MAPI_MACHINE_FINALIZER),
  failed: ({ object }: Work): boolean => object.status?.phase === 'Failed',
  instanceExists: ({ instance }: Work): Verdict => given(instance !== undefined, { state: instance?.state ?? 'none' }),
  hadInstance: ({ object }: Work): boolean => Boolean(object.spec.providerID || object.status?.addresses?.length),
  noPhase: ({ object }: Work): boolean => !object.status?.phase,
  stillStarting: ({ instance, request }: Work): boolean =>
    instance?.state === 'pending' && ACTUATORS[request.platform].awaitsRunning,
  noNode: ({ object }: Work): boolean => !object.status?.nodeRef,
  worthRetrying: ({ request }: Work, { error }: Pass): Verdict =>
    error instanceof CloudError
      ? given(ACTUATORS[request.platform].retried.includes(error.reason), { refusal: error.reason })
      : true,
};

export const provisionActions = {
  copyAuthority,
  recordPause(work: Work, pass: Pass): void {
    notePause(work.object, pass);
    if (pausedConditionDue(work, pass)) writeStatus(work, pass, { conditions: [pausedCondition(work.object)] });
  },
  reject({ object }: Work, pass: Pass): void {
    const problem = problemOf(object) as string;
    const message = `${pass.name}: machine validation failed: ${problem}`;
    pass.note(rules.INVALID, { machine: pass.name, problem });
    pass.event(object, 'Warning', 'FailedValidate', message);
    pass.fail(message);
  },
  addFinalizer({ object }: Work, pass: Pass): void {
    const finalizers = withFinalizer(object, MAPI_MACHINE_FINALIZER);
    pass.note(rules.FINALIZER_ADDED, { machine: pass.name });
    pass.write((client): unknown => client.update(MapiMachines, mergePatch(object, { metadata: { finalizers } })));
  },
  stayFailed({ object }: Work, pass: Pass): void {
    pass.note(rules.STAYS_FAILED, { machine: pass.name, error: object.status?.errorMessage });
  },
  findInstance(work: Work, pass: Pass): void {
    pass.cloud((cloud): void => {
      const found = findInstance(cloud, work.object, pass);
      work.instance = found && { ...found };
    });
  },
  markProvisioning(work: Work, pass: Pass): void {
    pass.note(rules.PROVISIONING, { machine: pass.name });
    writeStatus(work, pass, { phase: 'Provisioning', conditions: [INSTANCE_NOT_CREATED] });
  },
  launch(work: Work, pass: Pass): void {
    const { request } = work;
    noticeAssumptions(work, pass);
    pass.note(rules.LAUNCHED, { machine: pass.name, type: request.type });
    pass.cloud((cloud, origin): void => {
      if (!request.size && !cloud.instanceType(request.platform, request.type)) {
        pass.notice(
          `The simulated ${request.platform} cloud has no instance type "${request.type}", and refuses it. If it is a real type, add it under instanceTypes.`,
        );
      }
      work.instance = { ...cloud.launch(request, origin) };
    });
  },
  recordLaunch(work: Work, pass: Pass): void {
    pass.event(work.object, 'Normal', 'Create', `Created Machine ${pass.name}`);
    pass.log(`${pass.name}: created instance, requeuing`);
    pass.note(rules.LAUNCHED, { machine: pass.name, type: work.request.type });
    pass.pollAfter(REQUEUE_MS);
    writeStatus(work, pass, providerStatus(work));
  },
  retryLaunch({ object }: Work, pass: Pass): void {
    const error = pass.error?.message ?? '';
    pass.note(rules.LAUNCH_RETRIED, { machine: pass.name, error });
    pass.event(object, 'Warning', 'FailedCreate', `${pass.name}: reconciler failed to Create machine: ${error}`);
  },
  giveUp(work: Work, pass: Pass): void {
    work.refusal = ACTUATORS[work.request.platform].launchError(pass.name, pass.error?.message ?? '');
    pass.error = undefined;
    pass.log(`${pass.name}: failed to create machine: ${work.refusal}`, 'warning');
    pass.event(
      work.object,
      'Warning',
      'FailedCreate',
      `${pass.name}: reconciler failed to Create machine: ${work.refusal}`,
    );
  },
  markUnknown(work: Work, pass: Pass): void {
    patchMachine(work, pass, { metadata: { annotations: { [INSTANCE_STATE_ANNOTATION]: 'Unknown' } } });
  },
  markFailed(work: Work, pass: Pass): void {
    const { refusal } = work;
    const errorMessage = refusal ?? "can't find created instance";
    pass.note(rules.FAILED, { machine: pass.name, error: errorMessage, launched: !refusal });
    writeStatus(work, pass, {
      phase: 'Failed',
      errorMessage,
      errorReason: refusal && 'InvalidConfiguration',
      conditions: [refusal ? INSTANCE_NOT_CREATED : INSTANCE_MISSING],
    });
  },
  recordInstance(work: Work, pass: Pass): void {
    const { type, region, zone, providerId } = work.instance as Instance;
    const patch = {
      metadata: {
        labels: { [MAPI_INSTANCE_TYPE_LABEL]: type, [MAPI_REGION_LABEL]: region, [MAPI_ZONE_LABEL]: zone },
        annotations: { [INSTANCE_STATE_ANNOTATION]: stateName(work) },
      },
      spec: { providerID: providerId },
    };
    if (mergePatch(work.object, patch) === work.object) return;
    pass.note(rules.INSTANCE_RECORDED, { machine: pass.name, state: stateName(work) });
    if (work.instance?.state !== 'pending') pass.event(work.object, 'Normal', 'Update', `Updated Machine ${pass.name}`);
    patchMachine(work, pass, patch);
  },
  awaitInstance(work: Work, pass: Pass): void {
    pass.note(rules.AWAITS_INSTANCE, { machine: pass.name });
    pass.requeueAfter(REQUEUE_MS);
    writeStatus(work, pass, instanceStatus(work));
  },
  markProvisioned(work: Work, pass: Pass): void {
    pass.note(rules.AWAITS_NODE, { machine: pass.name });
    pass.pollAfter(REQUEUE_MS);
    writeStatus(work, pass, { ...instanceStatus(work), phase: 'Provisioned', conditions: [INSTANCE_EXISTS] });
  },
  markRunning(work: Work, pass: Pass): void {
    pass.note(rules.RUNNING, { machine: pass.name, node: work.object.status?.nodeRef?.name ?? '' });
    writeStatus(work, pass, { ...instanceStatus(work), phase: 'Running', conditions: [INSTANCE_EXISTS] });
  },
};
