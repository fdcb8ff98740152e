import { kubeletOfRelease } from '../../../api/hypershift/bootstrap';
import { MAIN_SERVER, type Key } from '../../../api/key';
import { CapiMachineSets } from '../../../api/kinds/cluster-api';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { controllerOf, type StringMap } from '../../../api/object';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { drainRequested, MCO, mco } from '../machine-config';
import { machineOf } from '../pools';
import { AWAITS_DRAINER, AWAITS_NODE, DONE, DRAIN_ASKED, REBOOTED, UNCORDON_ASKED } from './rules';

export interface Work {
  node: Node;
  /** The config that it was told to take. */
  desired: string;
}

interface Reboot {
  config: string;
  sinceMs: number;
  untilMs: number;
}

/** By Node. It stands for what the real daemon keeps on the machine's disk. */
function reboots(): Map<Key, Reboot> {
  return new Map();
}

function rebootOf({ desired }: Work, pass: Pass): Reboot | undefined {
  const reboot = pass.memory(reboots).get(pass.key);
  return reboot?.config === desired ? reboot : undefined;
}

function annotate({ node }: Work, pass: Pass, annotations: StringMap): void {
  pass.write((client): unknown => client.patch(Nodes, node, { metadata: { annotations } }));
}

export const guards = {
  degraded: ({ node }: Work): boolean => mco(node, 'state') === 'Degraded',
  nodeDown: (work: Work, pass: Pass): boolean =>
    readiness(work.node) !== 'True' || (rebootOf(work, pass)?.untilMs ?? -Infinity) > pass.clock.nowMs,
  drainNotAsked({ node, desired }: Work): Verdict {
    const request = mco(node, 'desiredDrain');
    return given(request !== `drain-${desired}` && request !== `uncordon-${desired}`, { request, desired });
  },
  drainerBusy: ({ node }: Work): boolean => drainRequested(node),
  uncordoned: ({ node, desired }: Work): boolean => mco(node, 'appliedDrain') === `uncordon-${desired}`,
  rebooted: (work: Work, pass: Pass): boolean => rebootOf(work, pass) !== undefined,
};

export const actions = {
  askDrain(work: Work, pass: Pass): void {
    pass.memory(reboots).delete(pass.key);
    pass.note(DRAIN_ASKED, { node: pass.name });
    pass.badge(pass.key, 'upgrade', { label: 'draining', tone: 'waiting' });
    annotate(work, pass, { [MCO.state]: 'Working', [MCO.desiredDrain]: `drain-${work.desired}` });
  },
  awaitDrainer(_: Work, pass: Pass): void {
    pass.note(AWAITS_DRAINER, { node: pass.name });
  },
  reboot({ node, desired }: Work, pass: Pass): void {
    const sinceMs = pass.clock.nowMs;
    pass.note(REBOOTED, { node: pass.name });
    pass.cloud(
      (cloud, origin) => {
        const instance = cloud.withProviderId(node.spec?.providerID);
        if (instance) cloud.stop(instance, origin);
        if (instance) cloud.start(instance);
        return instance;
      },
      // By the time of the reply it is booting, and knows when it will be up.
      (instance): void =>
        void pass
          .memory(reboots)
          .set(pass.key, { config: desired, sinceMs, untilMs: instance?.changesAtMs ?? sinceMs }),
    );
  },
  awaitNode(work: Work, pass: Pass): void {
    const { sinceMs, untilMs = -Infinity } = rebootOf(work, pass) ?? {};
    const booting = untilMs > pass.clock.nowMs;
    pass.note(AWAITS_NODE, { node: pass.name }, booting ? { untilMs } : {});
    if (!booting) return;
    pass.badge(pass.key, 'upgrade', { label: 'rebooting', tone: 'waiting', sinceMs, untilMs });
    pass.requeueAfter(untilMs - pass.clock.nowMs);
  },
  reportKubelet({ node }: Work, pass: Pass): void {
    const machine = machineOf(node, pass);
    const set =
      machine &&
      pass.viewOf(MAIN_SERVER).get(CapiMachineSets, machine.metadata.namespace, controllerOf(machine)?.name ?? '');
    const kubeletVersion = kubeletOfRelease(set?.spec.template.spec.version);
    if (!kubeletVersion || kubeletVersion === node.status?.nodeInfo?.kubeletVersion) return;
    pass.note(DONE, { node: pass.name });
    pass.write((client): unknown => client.patchStatus(Nodes, node, { nodeInfo: { kubeletVersion } }));
  },
  askUncordon(work: Work, pass: Pass): void {
    pass.note(UNCORDON_ASKED, { node: pass.name });
    annotate(work, pass, { [MCO.desiredDrain]: `uncordon-${work.desired}` });
  },
  reportDone(work: Work, pass: Pass): void {
    pass.note(DONE, { node: pass.name });
    pass.badge(pass.key, 'upgrade', undefined);
    annotate(work, pass, { [MCO.current]: work.desired, [MCO.state]: 'Done' });
  },
};
