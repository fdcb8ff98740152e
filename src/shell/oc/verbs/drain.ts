import { isDaemonPod, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { controllerOf } from '../../../api/object';
import { matches } from '../../../api/selector';
import { WriteClient } from '../../../api/write-client';
import { planDrain, tryEvict } from '../../../controllers/kubernetes';
import { formatGoDuration, SECOND } from '../../../engine/duration';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import type { Arguments } from '../../flags';
import { LONGEST_WAIT_MS, type Invocation } from '../../invocation';
import { findNodes, NODE_FLAGS, setCordon } from '../cordon';
import { isGone } from '../removal';
import { parseLabelSelector } from '../selectors';
import type { Target } from '../targets';
import { Writer } from '../writer';

// k8s.io/kubectl v0.36, pkg/drain: filters.go, and evictPods in drain.go.
const RETRY_MS = 5 * SECOND;

function listed(pods: Pod[]): string {
  return pods.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`).join(', ');
}

function hasLocalStorage({ spec: { volumes } }: Pod): boolean {
  return Array.isArray(volumes) && volumes.some(({ emptyDir }) => emptyDir !== undefined);
}

/** Fails if a pod needs a flag that was not given. */
function podsToRemove(call: Invocation, args: Arguments, { server, object: { metadata } }: Target): Pod[] {
  const selector = parseLabelSelector(args.string('pod-selector') ?? '');
  const selected = (pod: Pod): boolean => matches(selector, pod.metadata.labels);
  const skipWaitSeconds = args.integer('skip-wait-for-delete-timeout');
  const plan = planDrain(call.world.api.view(server), metadata.name, call.world.engine.clock, { skipWaitSeconds });
  const pods = [...plan.evict, ...plan.awaited].filter(selected);
  const running = pods.filter((pod) => !isFinished(pod));
  const daemons = plan.ignored.filter(selected).filter(isDaemonPod);
  const obstacles: [string, string, Pod[]][] = [
    ['ignore-daemonsets', 'DaemonSet-managed Pods (use --ignore-daemonsets to ignore)', daemons],
    ['force', 'Pods that declare no controller (use --force to override)', running.filter((pod) => !controllerOf(pod))],
    [
      'delete-emptydir-data',
      'Pods with local storage (use --delete-emptydir-data to override)',
      running.filter(hasLocalStorage),
    ],
  ];
  const causes = obstacles
    .filter(([flag, , held]) => held.length > 0 && !args.boolean(flag))
    .map(([, text, held]) => `cannot delete ${text}: ${listed(held)}`);
  if (causes.length > 0) fail(`unable to drain node "${metadata.name}" due to error: ${causes.join(', ')}`);
  if (daemons.length > 0) call.warn(`Warning: ignoring DaemonSet-managed Pods: ${listed(daemons)}`);
  return pods;
}

/** Returns whether the server took the request. */
function requestRemoval(call: Invocation, args: Arguments, server: string, pod: Pod): boolean {
  const asked = args.integer('grace-period') ?? -1;
  const gracePeriodSeconds = asked < 0 ? undefined : asked;
  if (args.boolean('disable-eviction')) return Boolean(call.client(server).delete(Pods, pod, { gracePeriodSeconds }));
  call.print(`evicting pod ${listed([pod])}`);
  const refusal = tryEvict(new WriteClient(call.client(server)), pod, gracePeriodSeconds);
  const { name, namespace } = pod.metadata;
  if (refusal)
    call.warn(`error when evicting pods/"${name}" -n "${namespace}" (will retry after 5s): ${refusal.message}`);
  return !refusal;
}

async function drain(call: Invocation, args: Arguments, node: Target, pods: Pod[]): Promise<void> {
  const { clock } = call.world.engine;
  const limitMs = args.milliseconds('timeout') || LONGEST_WAIT_MS;
  const endMs = clock.nowMs + limitMs;
  const remains = (object: Pod): boolean => !isGone(call, { ...node, kind: Pods, object });
  const tryAll = (some: Pod[]): Pod[] =>
    some.filter(remains).filter((pod) => !requestRemoval(call, args, node.server, pod));
  let refused = tryAll(pods);
  while (refused.length > 0 && clock.nowMs < endMs) {
    await call.sleep(Math.min(RETRY_MS, endMs - clock.nowMs));
    refused = tryAll(refused);
  }
  await call.waitUntil(() => !pods.some(remains), [Pods.id], endMs - clock.nowMs);
  for (const pod of pods)
    if (!remains(pod))
      call.print(`pod/${pod.metadata.name} ${args.boolean('disable-eviction') ? 'deleted' : 'evicted'}`);
  if (pods.some(remains))
    fail(
      `unable to drain node "${node.object.metadata.name}" due to error: global timeout reached: ${formatGoDuration(limitMs)}. Pending pods: ${listed(pods.filter(remains))}`,
    );
}

export default {
  name: 'drain',
  aliases: ['adm drain'],
  usage: 'NODE…',
  summary: 'Cordon a Node, evict its pods, and wait until they are gone.',
  completes: 'nodes',
  flags: {
    ...NODE_FLAGS,
    'ignore-daemonsets': { type: 'boolean', help: "Leave DaemonSets' pods where they are." },
    'delete-emptydir-data': { type: 'boolean', help: 'Also evict pods with an emptyDir volume.' },
    force: { type: 'boolean', help: 'Also evict pods that have no controller.' },
    'disable-eviction': { type: 'boolean', help: 'Delete the pods, whatever their disruption budgets.' },
    'grace-period': { type: 'integer', help: 'Seconds that each pod has to stop.' },
    'pod-selector': { type: 'string', help: 'Only pods with these labels.' },
    'skip-wait-for-delete-timeout': { type: 'integer', help: 'Skip pods that were due to stop this many seconds ago.' },
    timeout: { type: 'duration', help: 'How long to try; a simulated hour by default.' },
  },
  async run(call, args): Promise<void> {
    const writer = new Writer(call, args);
    const nodes = await findNodes(call, args);
    for (const node of nodes) setCordon(writer, node, true);
    for (const node of nodes) {
      const pods = podsToRemove(call, args, node);
      if (!writer.dryRun) await drain(call, args, node, pods);
      else for (const pod of pods) call.print(`evicting pod ${listed([pod])}${writer.dryRunSuffix}`);
      writer.done(node, node.object, 'drained');
    }
  },
} satisfies Verb;
