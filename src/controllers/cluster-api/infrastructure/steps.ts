import type { InfraMachine, Machine } from '../api/types';
import { withConditions, type Condition } from '../../../api/conditions';
import { poolBootstrap } from '../../hypershift/api/bootstrap';
import { keyOf, type Key } from '../../../api/key';
import { CapiMachines, Clusters } from '../api/kinds';
import { ASSUMED_SIZE } from '../../machine-api/api/provider-spec';
import { isDeleting, labelOf, withoutFinalizer } from '../../../api/object';
import { CloudError, type Instance, type LaunchRequest } from '../../../cloud/instance';
import { PLATFORMS } from '../../../platforms';
import type { PlatformDefinition } from '../../../platforms/platform';
import { KubeadmConfigs, kubeadmJoin } from '../api/bootstrap';
import { infraProviderOf } from '../api/infrastructure';
import { CONTROL_PLANE_LABEL } from '../api/names';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit } from '../common/closing';
import { oldFlag } from '../common/conditions';
import { NOT_PAUSED, type Opened } from '../common/opening';
import { instanceTag, launchRequest } from './request';
import {
  AWAITS_CLUSTER,
  FAILED_FOR_GOOD,
  STAYS_FAILED,
  INSTANCE_LOST,
  LAUNCH_REFUSED,
  LAUNCHED,
  MACHINE_GONE,
  STATE_REPORTED,
  TERMINATED,
  TERMINATING,
} from './rules';

export interface Work extends Opened<InfraMachine> {
  machine: Machine | undefined;
  /** As the cloud last described it. */
  instance?: Instance;
}

function machineKeys({ machine }: Work): Key[] {
  return machine ? [keyOf(CapiMachines, machine)] : [];
}

function report(work: Work, reconcile: Reconcile, ready: Condition): void {
  const conditions = withConditions(work.object.status?.conditions, [ready, NOT_PAUSED], reconcile.now);
  edit(work, { status: { ready: ready.status === 'True', conditions } });
}

/** Real providers poll. This one looks again just when the instance is due to change, so that a scenario's timing is exact. */
function awaitChange({ changesAtMs }: Instance, reconcile: Reconcile): void {
  reconcile.requeueAfter(Math.max(1, changesAtMs - reconcile.clock.nowMs));
}

function habitsOf({ object }: Work): Partial<PlatformDefinition['clusterApi']> {
  const platform = infraProviderOf(object.kind)?.platform;
  return platform ? PLATFORMS[platform].clusterApi : {};
}

function stopFailure(work: Work): string | undefined {
  const { whenStopped } = habitsOf(work);
  return typeof whenStopped === 'object' ? whenStopped.failure : undefined;
}

function failForGood(work: Work, reconcile: Reconcile, failureReason: string, failureMessage: string): void {
  edit(work, { status: { failureReason, failureMessage } });
  work.statusNote = {
    rule: FAILED_FOR_GOOD,
    facts: { machine: reconcile.name, failureMessage },
    about: machineKeys(work),
  };
}

/** What the Machine's kubelet registers with, by whoever wrote its bootstrap data. */
function joiningOf(machine: Machine, { view, namespace }: Reconcile): Partial<LaunchRequest> | undefined {
  const { configRef } = machine.spec.bootstrap;
  const config = configRef?.kind === KubeadmConfigs.kind && view.get(KubeadmConfigs, namespace, configRef.name);
  return config ? kubeadmJoin(config, labelOf(machine, CONTROL_PLANE_LABEL) !== undefined) : poolBootstrap(machine);
}

export const guards = {
  outlivedMachine: ({ object, machine, finalizer }: Work): boolean =>
    !machine && isDeleting(object) && !!object.metadata.finalizers?.includes(finalizer),
  awaitsMachine: ({ machine }: Work): boolean => machine?.spec.bootstrap.dataSecretName === undefined,
  hasFailed: ({ object }: Work): boolean =>
    (object.status?.failureReason ?? object.status?.failureMessage) !== undefined,
  hasInstance: ({ instance }: Work): boolean => instance !== undefined,
  clusterUnprovisioned: ({ cluster }: Work): boolean => !cluster?.status?.initialization?.infrastructureProvisioned,
  stopUnnoticed: (work: Work): boolean =>
    work.instance?.state === 'stopped' && habitsOf(work).whenStopped === 'unnoticed',
  stopIsFailure: (work: Work): boolean => work.instance?.state === 'stopped' && stopFailure(work) !== undefined,
  lossIsFailure: (work: Work): boolean => !!work.object.spec?.providerID && habitsOf(work).whenLost !== 'relaunch',
  refusalIsTerminal: (work: Work, { error }: Reconcile): boolean =>
    error instanceof CloudError && !!habitsOf(work).terminal?.includes(error.reason),
};

export const actions = {
  stayFailed(work: Work, reconcile: Reconcile): void {
    const { failureMessage, failureReason = '' } = work.object.status ?? {};
    const facts = { machine: reconcile.name, error: failureMessage ?? failureReason };
    reconcile.note(STAYS_FAILED, facts, { about: machineKeys(work) });
  },
  missMachine: ({ object }: Work, reconcile: Reconcile): void =>
    reconcile.note(MACHINE_GONE, { infra: `${object.kind} ${reconcile.name}` }),
  awaitCluster(work: Work, reconcile: Reconcile): void {
    const { cluster, clusterName = '' } = work;
    const because = cluster ? [keyOf(Clusters, cluster)] : [];
    reconcile.note(
      AWAITS_CLUSTER,
      { machine: reconcile.name, cluster: clusterName, because },
      { about: machineKeys(work) },
    );
  },
  findInstance(work: Work, reconcile: Reconcile): void {
    const providerId = work.object.spec?.providerID;
    reconcile.cloud(
      (cloud) => (providerId ? cloud.withProviderId(providerId) : cloud.tagged(instanceTag(work.object, reconcile))),
      (instance) => void (work.instance = instance),
    );
  },
  launch(work: Work, reconcile: Reconcile): void {
    const machine = required(work.machine);
    const request = { ...launchRequest(work.object, machine, reconcile), ...joiningOf(machine, reconcile) };
    if (request.size === ASSUMED_SIZE)
      reconcile.notice(
        `A ${work.object.kind} states no size that is understood here, so its Node has 4 CPUs and 16 GiB.`,
      );
    const facts = { machine: request.machine, type: request.type };
    reconcile.note(LAUNCHED, facts, { about: machineKeys(work) });
    reconcile.cloud(
      (cloud, origin) => cloud.launch(request, origin),
      (instance) => {
        work.instance = instance;
        work.specNote = { rule: LAUNCHED, facts, about: machineKeys(work) };
      },
    );
  },
  reportRefusal(work: Work, reconcile: Reconcile): void {
    const refusal = reconcile.error?.message ?? '';
    reconcile.note(LAUNCH_REFUSED, { machine: reconcile.name, refusal }, { about: machineKeys(work) });
    reconcile.event(work.object, 'Warning', 'FailedCreate', `Failed to create instance: ${refusal}`);
    report(work, reconcile, oldFlag('Ready', false, 'InstanceProvisionFailed', 'Error', refusal));
  },
  reportInvalid(work: Work, reconcile: Reconcile): void {
    const { message } = required(reconcile.error);
    reconcile.error = undefined;
    reconcile.event(work.object, 'Warning', 'SKUNotFound', message);
    report(work, reconcile, oldFlag('Ready', false, 'Failed', 'Error', message));
    failForGood(work, reconcile, 'InvalidConfiguration', message);
  },
  reportStopped(work: Work, reconcile: Reconcile): void {
    edit(work, { status: { instanceState: 'stopped' } });
    failForGood(work, reconcile, 'UpdateError', required(stopFailure(work)));
  },
  reportInstance(work: Work, reconcile: Reconcile): void {
    const instance = required(work.instance);
    const { state, providerId, address } = instance;
    edit(work, {
      spec: { providerID: providerId },
      status: { instanceState: state, addresses: [{ type: 'InternalIP', address }] },
    });
    report(
      work,
      reconcile,
      oldFlag('Ready', state === 'running', state === 'stopped' ? 'InstanceStopped' : 'InstanceNotReady', 'Warning'),
    );
    work.statusNote = { rule: STATE_REPORTED, facts: { machine: reconcile.name, state } };
    if (state === 'pending' || state === 'shutting-down') awaitChange(instance, reconcile);
  },
  reportLost(work: Work, reconcile: Reconcile): void {
    const { whenLost } = habitsOf(work);
    const providerId = work.object.spec?.providerID ?? '';
    edit(work, {
      status: {
        instanceState: 'terminated',
        failureReason: 'UpdateError',
        failureMessage: typeof whenLost === 'object' ? whenLost.failure(providerId) : 'The instance cannot be found',
      },
    });
    report(work, reconcile, oldFlag('Ready', false, 'InstanceTerminated', 'Error'));
    work.statusNote = { rule: INSTANCE_LOST, facts: { machine: reconcile.name }, about: machineKeys(work) };
  },
  terminate(work: Work, reconcile: Reconcile): void {
    const instance = required(work.instance);
    reconcile.cloud(
      (cloud, origin) => cloud.terminate(instance, origin),
      () =>
        reconcile.note(
          TERMINATING,
          { machine: reconcile.name },
          { about: machineKeys(work), untilMs: instance.changesAtMs },
        ),
    );
  },
  release(work: Work, reconcile: Reconcile): void {
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: TERMINATED, facts: { machine: reconcile.name } };
  },
};
