import type { InfraMachine, Machine } from '../api/types';
import { withConditions, type Condition } from '../../../api/conditions';
import { poolBootstrap } from '../../hypershift/api/bootstrap';
import { keyOf, type Key } from '../../../api/key';
import { CapiMachines } from '../api/kinds';
import { ASSUMED_SIZE } from '../../machine-api/api/provider-spec';
import { withoutFinalizer } from '../../../api/object';
import type { Instance } from '../../../cloud/instance';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit } from '../common/closing';
import { oldFlag } from '../common/conditions';
import { NOT_PAUSED, type Opened } from '../common/opening';
import { instanceTag, launchRequest } from './request';
import { INSTANCE_LOST, LAUNCH_REFUSED, LAUNCHED, STATE_REPORTED, TERMINATED, TERMINATING } from './rules';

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

export const guards = {
  awaitsMachine: ({ machine }: Work): boolean => machine?.spec.bootstrap.dataSecretName === undefined,
  hasFailed: ({ object }: Work): boolean =>
    (object.status?.failureReason ?? object.status?.failureMessage) !== undefined,
  hasInstance: ({ instance }: Work): boolean => instance !== undefined,
  hadInstance: ({ object }: Work): boolean => !!object.spec?.providerID,
};

export const actions = {
  findInstance(work: Work, reconcile: Reconcile): void {
    const providerId = work.object.spec?.providerID;
    reconcile.cloud(
      (cloud) => (providerId ? cloud.withProviderId(providerId) : cloud.tagged(instanceTag(work.object, reconcile))),
      (instance) => void (work.instance = instance),
    );
  },
  launch(work: Work, reconcile: Reconcile): void {
    const machine = required(work.machine);
    const request = { ...launchRequest(work.object, machine, reconcile), ...poolBootstrap(machine) };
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
    reconcile.note(LAUNCH_REFUSED, { machine: reconcile.name, refusal, pitfall: true }, { about: machineKeys(work) });
    reconcile.event(work.object, 'Warning', 'FailedCreate', `Failed to create instance: ${refusal}`);
    report(work, reconcile, oldFlag('Ready', false, 'InstanceProvisionFailed', 'Error', refusal));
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
    edit(work, {
      status: {
        instanceState: 'terminated',
        failureReason: 'UpdateError',
        failureMessage: 'The instance cannot be found',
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
