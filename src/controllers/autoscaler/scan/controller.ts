import { autoscalerContainer } from '../api/deployment';
import { Deployments, type PodTemplate } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { memoized } from '../../../engine/memo';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { KUBERNETES_1_34 } from '../../kubernetes/scheduler/dialect';
import { lackingFlags, readSettings } from '../flags';
import { groupChart } from '../group/chart';
import { deletionChart } from '../node-deletion/chart';
import { defaultOptions, type Options } from '../options';
import { NodeNotes } from '../scale-down/node-notes';
import { chart } from './chart';
import { sleepUntilDue } from './lifecycle';
import { noCounts } from './readiness';
import { Reporter } from './reporter';
import { Snapshot } from './snapshot';
import { ScanTime } from './timing';
import { running, watches } from './wake';
import { freshMemory, type Memory, type Scan } from './work';

const textOf = memoized((template: PodTemplate) => JSON.stringify(template));

/** An autoscaler release that is given alone is taken to run beside a Cluster API of its own day. */
function readsV1beta2({ apiVersion }: Options, { installation: { profile } }: Reconcile): boolean {
  if (apiVersion) return apiVersion === 'v1beta2';
  return profile.sourceOf('capi') === 'capi' && profile.atLeast('capi', '1.11');
}

function newScan(reconcile: Reconcile, memory: Memory, occasion: Scan['occasion']): Scan {
  const { options } = memory;
  return {
    occasion,
    memory,
    options,
    provider: {
      view: reconcile.view,
      catalog: reconcile.catalog,
      options,
      switches: reconcile,
      readsV1beta2: readsV1beta2(options, reconcile),
    },
    nodeView: reconcile.viewOf(memory.nodeServer),
    time: occasion === 'scan' ? memory.loop.begin(reconcile.clock.nowMs) : new ScanTime(reconcile.clock.nowMs),
    reporter: new Reporter(reconcile, memory),
    progressed: false,
    groups: [],
    nodes: [],
    members: new Map(),
    snapshot: new Snapshot(reconcile.viewOf(memory.nodeServer), KUBERNETES_1_34),
    unseen: [],
    counts: noCounts(),
    shrinks: [],
    stage: 'unregistered',
    removals: [],
    removedAny: false,
    expected: [],
    placeholders: new Map(),
    pending: [],
    podsTooNew: false,
    expansions: [],
    increases: [],
    due: [],
    examined: 0,
    kept: new NodeNotes(),
    scaledDown: false,
    taintChanges: [],
  };
}

/** As when its pod ends: every timer, backoff and half-done removal is lost. */
function erase(reconcile: Reconcile, memory: Memory): void {
  for (const companion of [...memory.lives.values(), ...memory.deletions.values()]) companion.forget();
  new Reporter(reconcile, memory).finish();
  reconcile.memory(running).delete(reconcile.key);
}

function noticeRivals(reconcile: Reconcile, { nodeServer, options }: Memory): void {
  const others = [...reconcile.memory(running).values()];
  if (!others.some((other) => other.nodeServer === nodeServer && other.options.apiGroup === options.apiGroup)) return;
  reconcile.notice(
    `Two autoscalers run on ${options.apiGroup}. Unlike real ones, they share the deadline and backoff of a group that both see.`,
  );
}

function resume(reconcile: Reconcile, memory: Memory): Scan | undefined {
  if (reconcile.record.trigger === 'step' && !memory.panicked) memory.hosts.clear();
  else if (reconcile.clock.nowMs < memory.loop.next().atMs) return void sleepUntilDue(memory, reconcile);
  for (const [name, deletion] of memory.deletions) {
    if (deletion.busy) continue;
    deletion.forget();
    memory.deletions.delete(name);
    memory.loop.changes++;
  }
  return newScan(reconcile, memory, 'scan');
}

export default defineController<Scan>({
  name: 'autoscaler',
  title: 'Cluster autoscaler',
  about: 'Adds Nodes for pods that fit nowhere, and removes Nodes that are not needed or never arrived.',
  chart,
  companions: [groupChart, deletionChart],
  watches,
  begin(reconcile: Reconcile): Scan | undefined {
    const deployment = reconcile.own(Deployments);
    const wanted = deployment && deployment.spec.replicas !== 0 && !isDeleting(deployment);
    const container = wanted ? autoscalerContainer(deployment) : undefined;
    const revision = `${deployment?.metadata.uid} ${reconcile.nodeServer} ${deployment && textOf(deployment.spec.template)}`;
    const known = reconcile.memory(running).get(reconcile.key);
    const restarts = known?.panicked && reconcile.clock.nowMs >= known.loop.next().atMs;
    if (container && known?.revision === revision && !restarts) return resume(reconcile, known);
    if (known) erase(reconcile, known);
    if (!container) return known && newScan(reconcile, known, 'stop');
    const fresh = (options: Options): Memory => freshMemory(revision, options, reconcile.nodeServer, reconcile.clock);
    const settings = readSettings(container, reconcile);
    if (settings.error !== undefined)
      return { ...newScan(reconcile, fresh(defaultOptions(reconcile)), 'crash'), startError: settings.error };
    // An operator's own flags are not the user's to be told about.
    if (reconcile.record.cause?.actor === 'user') {
      for (const notice of settings.notices) reconcile.notice(notice);
      for (const notice of lackingFlags(container, reconcile.installation.profile)) reconcile.noticeLacking(notice);
    }
    const memory = fresh(settings.options);
    noticeRivals(reconcile, memory);
    reconcile.memory(running).set(reconcile.key, memory);
    return newScan(reconcile, memory, 'start');
  },
});
