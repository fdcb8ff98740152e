import type { InfraMachine, Machine } from '../../../api/cluster-api/types';
import { withConditions, type Condition } from '../../../api/conditions';
import { poolBootstrap } from '../../../api/hypershift/bootstrap';
import { keyOf, type Key } from '../../../api/key';
import { CapiMachines } from '../../../api/kinds/cluster-api';
import { ASSUMED_SIZE } from '../../../api/machine-api/provider-spec';
import { withoutFinalizer } from '../../../api/object';
import type { Instance } from '../../../cloud/instance';
import type { Pass } from '../../runtime/pass';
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

function report(work: Work, pass: Pass, ready: Condition): void {
  const conditions = withConditions(work.object.status?.conditions, [ready, NOT_PAUSED], pass.now);
  edit(work, { status: { ready: ready.status === 'True', conditions } });
}

/** Real providers poll. This one looks again just when the instance is due to change, so that a scenario's timing is exact. */
function awaitChange({ changesAtMs }: Instance, pass: Pass): void {
  pass.requeueAfter(Math.max(1, changesAtMs - pass.clock.nowMs));
}

export const guards = {
  awaitsMachine: ({ machine }: Work): boolean => machine?.spec.bootstrap.dataSecretName === undefined,
  hasFailed: ({ object }: Work): boolean =>
    (object.status?.failureReason ?? object.status?.failureMessage) !== undefined,
  hasInstance: ({ instance }: Work): boolean => instance !== undefined,
  hadInstance: ({ object }: Work): boolean => !!object.spec?.providerID,
};

export const actions = {
  findInstance(work: Work, pass: Pass): void {
    const providerId = work.object.spec?.providerID;
    pass.cloud(
      (cloud): Instance | undefined =>
        providerId ? cloud.withProviderId(providerId) : cloud.tagged(instanceTag(work.object, pass)),
      (instance): void => void (work.instance = instance),
    );
  },
  launch(work: Work, pass: Pass): void {
    const machine = work.machine as Machine;
    const request = { ...launchRequest(work.object, machine, pass), ...poolBootstrap(machine) };
    if (request.size === ASSUMED_SIZE)
      pass.notice(`A ${work.object.kind} states no size that is understood here, so its Node has 4 CPUs and 16 GiB.`);
    const facts = { machine: request.machine, type: request.type };
    pass.note(LAUNCHED, facts, { about: machineKeys(work) });
    pass.cloud(
      (cloud, origin): Instance => cloud.launch(request, origin),
      (instance): void => {
        work.instance = instance;
        work.specNote = { rule: LAUNCHED, facts, about: machineKeys(work) };
      },
    );
  },
  reportRefusal(work: Work, pass: Pass): void {
    const refusal = pass.error?.message ?? '';
    pass.note(LAUNCH_REFUSED, { machine: pass.name, refusal, pitfall: true }, { about: machineKeys(work) });
    pass.event(work.object, 'Warning', 'FailedCreate', `Failed to create instance: ${refusal}`);
    report(work, pass, oldFlag('Ready', false, 'InstanceProvisionFailed', 'Error', refusal));
  },
  reportInstance(work: Work, pass: Pass): void {
    const instance = work.instance as Instance;
    const { state, providerId, address } = instance;
    edit(work, {
      spec: { providerID: providerId },
      status: { instanceState: state, addresses: [{ type: 'InternalIP', address }] },
    });
    report(
      work,
      pass,
      oldFlag('Ready', state === 'running', state === 'stopped' ? 'InstanceStopped' : 'InstanceNotReady', 'Warning'),
    );
    work.statusNote = { rule: STATE_REPORTED, facts: { machine: pass.name, state } };
    if (state === 'pending' || state === 'shutting-down') awaitChange(instance, pass);
  },
  reportLost(work: Work, pass: Pass): void {
    edit(work, {
      status: {
        instanceState: 'terminated',
        failureReason: 'UpdateError',
        failureMessage: 'The instance cannot be found',
      },
    });
    report(work, pass, oldFlag('Ready', false, 'InstanceTerminated', 'Error'));
    work.statusNote = { rule: INSTANCE_LOST, facts: { machine: pass.name }, about: machineKeys(work) };
  },
  terminate(work: Work, pass: Pass): void {
    const instance = work.instance as Instance;
    pass.cloud(
      (cloud, origin): void => cloud.terminate(instance, origin),
      (): void =>
        pass.note(TERMINATING, { machine: pass.name }, { about: machineKeys(work), untilMs: instance.changesAtMs }),
    );
  },
  release(work: Work, pass: Pass): void {
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: TERMINATED, facts: { machine: pass.name } };
  },
};
