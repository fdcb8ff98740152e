import { kubeletOfRelease } from '../api/bootstrap';
import { MAIN_SERVER, type Key } from '../../../api/key';
import { CapiMachineSets } from '../../cluster-api/api/kinds';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { controllerOf, type StringMap } from '../../../api/object';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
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

function rebootOf({ desired }: Work, reconcile: Reconcile): Reboot | undefined {
  const reboot = reconcile.memory(reboots).get(reconcile.key);
  return reboot?.config === desired ? reboot : undefined;
}

function annotate({ node }: Work, reconcile: Reconcile, annotations: StringMap): void {
  reconcile.write((client) => client.patch(Nodes, node, { metadata: { annotations } }));
}

export const guards = {
  degraded: ({ node }: Work): boolean => mco(node, 'state') === 'Degraded',
  nodeDown: (work: Work, reconcile: Reconcile): boolean =>
    readiness(work.node) !== 'True' || (rebootOf(work, reconcile)?.untilMs ?? -Infinity) > reconcile.clock.nowMs,
  drainNotAsked({ node, desired }: Work): Verdict {
    const request = mco(node, 'desiredDrain');
    return given(request !== `drain-${desired}` && request !== `uncordon-${desired}`, { request, desired });
  },
  drainerBusy: ({ node }: Work): boolean => drainRequested(node),
  uncordoned: ({ node, desired }: Work): boolean => mco(node, 'appliedDrain') === `uncordon-${desired}`,
  rebooted: (work: Work, reconcile: Reconcile): boolean => rebootOf(work, reconcile) !== undefined,
};

export const actions = {
  askDrain(work: Work, reconcile: Reconcile): void {
    reconcile.memory(reboots).delete(reconcile.key);
    reconcile.note(DRAIN_ASKED, { node: reconcile.name });
    reconcile.badge(reconcile.key, 'upgrade', { label: 'draining', tone: 'waiting' });
    annotate(work, reconcile, { [MCO.state]: 'Working', [MCO.desiredDrain]: `drain-${work.desired}` });
  },
  awaitDrainer(_: Work, reconcile: Reconcile): void {
    reconcile.note(AWAITS_DRAINER, { node: reconcile.name });
  },
  reboot({ node, desired }: Work, reconcile: Reconcile): void {
    const sinceMs = reconcile.clock.nowMs;
    reconcile.note(REBOOTED, { node: reconcile.name });
    reconcile.cloud(
      (cloud, origin) => {
        const instance = cloud.withProviderId(node.spec?.providerID);
        if (instance) cloud.stop(instance, origin);
        if (instance) cloud.start(instance);
        return instance;
      },
      // By the time of the reply it is booting, and knows when it will be up.
      (instance) =>
        void reconcile
          .memory(reboots)
          .set(reconcile.key, { config: desired, sinceMs, untilMs: instance?.changesAtMs ?? sinceMs }),
    );
  },
  awaitNode(work: Work, reconcile: Reconcile): void {
    const { sinceMs, untilMs = -Infinity } = rebootOf(work, reconcile) ?? {};
    const booting = untilMs > reconcile.clock.nowMs;
    reconcile.note(AWAITS_NODE, { node: reconcile.name }, booting ? { untilMs } : {});
    if (!booting) return;
    reconcile.badge(reconcile.key, 'upgrade', { label: 'rebooting', tone: 'waiting', sinceMs, untilMs });
    reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },
  reportKubelet({ node }: Work, reconcile: Reconcile): void {
    const machine = machineOf(node, reconcile);
    const set =
      machine &&
      reconcile.viewOf(MAIN_SERVER).get(CapiMachineSets, machine.metadata.namespace, controllerOf(machine)?.name ?? '');
    const kubeletVersion = kubeletOfRelease(set?.spec.template.spec.version);
    if (!kubeletVersion || kubeletVersion === node.status?.nodeInfo?.kubeletVersion) return;
    reconcile.note(DONE, { node: reconcile.name });
    reconcile.write((client) => client.patchStatus(Nodes, node, { nodeInfo: { kubeletVersion } }));
  },
  askUncordon(work: Work, reconcile: Reconcile): void {
    reconcile.note(UNCORDON_ASKED, { node: reconcile.name });
    annotate(work, reconcile, { [MCO.desiredDrain]: `uncordon-${work.desired}` });
  },
  reportDone(work: Work, reconcile: Reconcile): void {
    reconcile.note(DONE, { node: reconcile.name });
    reconcile.badge(reconcile.key, 'upgrade', undefined);
    annotate(work, reconcile, { [MCO.current]: work.desired, [MCO.state]: 'Done' });
  },
};
