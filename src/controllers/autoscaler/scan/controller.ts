import { autoscalerContainer } from '../../../api/autoscaling/deployment';
import { Deployments } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { defineController } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
import { lackingFlags, readSettings } from '../flags';
import { groupChart } from '../group/chart';
import { deletionChart } from '../node-deletion/chart';
import { defaultOptions, type Options } from '../options';
import { chart } from './chart';
import { sleepUntilDue } from './lifecycle';
import { noCounts } from './readiness';
import { Snapshot } from './snapshot';
import { ScanTime } from './timing';
import { Voice } from './voice';
import { running, watches } from './wake';
import { freshMemory, type Memory, type Scan } from './work';

function newScan(pass: Pass, memory: Memory, occasion: Scan['occasion']): Scan {
  const { options } = memory;
  return {
    occasion,
    memory,
    options,
    provider: { view: pass.view, catalog: pass.catalog, options, switches: pass },
    nodeView: pass.viewOf(memory.nodeServer),
    time: occasion === 'scan' ? memory.loop.begin(pass.clock.nowMs) : new ScanTime(pass.clock.nowMs),
    voice: new Voice(pass, memory),
    progressed: false,
    groups: [],
    nodes: [],
    members: new Map(),
    snapshot: new Snapshot(),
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
    minimumsTried: false,
    scaledDown: false,
    taintChanges: [],
  };
}

/** As when its pod ends: every timer, backoff and half-done removal is lost. */
function erase(pass: Pass, memory: Memory): void {
  for (const companion of [...memory.lives.values(), ...memory.deletions.values()]) companion.forget();
  new Voice(pass, memory).finish();
  pass.memory(running).delete(pass.key);
}

function noticeRivals(pass: Pass, { nodeServer, options }: Memory): void {
  const others = [...pass.memory(running).values()];
  if (!others.some((other): boolean => other.nodeServer === nodeServer && other.options.apiGroup === options.apiGroup))
    return;
  pass.notice(
    `Two autoscalers run on ${options.apiGroup}. Unlike real ones, they share the deadline and backoff of a group that both see.`,
  );
}

function resume(pass: Pass, memory: Memory): Scan | undefined {
  if (pass.record.trigger === 'step') memory.hosts.clear();
  else if (pass.clock.nowMs < memory.loop.next().atMs) return void sleepUntilDue(memory, pass);
  for (const [name, deletion] of memory.deletions) {
    if (deletion.busy) continue;
    deletion.forget();
    memory.deletions.delete(name);
    memory.loop.changes++;
  }
  return newScan(pass, memory, 'scan');
}

export default defineController<Scan>({
  name: 'autoscaler',
  title: 'Cluster autoscaler',
  about: 'Adds Nodes for pods that fit nowhere, and removes Nodes that are not needed or never arrived.',
  chart,
  companions: [groupChart, deletionChart],
  watches,
  begin(pass: Pass): Scan | undefined {
    const deployment = pass.own(Deployments);
    const wanted = deployment && deployment.spec.replicas !== 0 && !isDeleting(deployment);
    const container = wanted ? autoscalerContainer(deployment) : undefined;
    const revision = `${deployment?.metadata.uid} ${pass.nodeServer} ${JSON.stringify(deployment?.spec.template)}`;
    const known = pass.memory(running).get(pass.key);
    if (container && known?.revision === revision) return resume(pass, known);
    if (known) erase(pass, known);
    if (!container) return known && newScan(pass, known, 'stop');
    const fresh = (options: Options): Memory => freshMemory(revision, options, pass.nodeServer, pass.clock);
    const settings = readSettings(container, pass);
    if (settings.error !== undefined)
      return { ...newScan(pass, fresh(defaultOptions(pass)), 'crash'), startError: settings.error };
    // An operator's own flags are not the user's to be told about.
    if (pass.record.cause?.actor === 'user') {
      for (const notice of settings.notices) pass.notice(notice);
      for (const notice of lackingFlags(container, pass.installation.profile)) pass.noticeLacking(notice);
    }
    const memory = fresh(settings.options);
    noticeRivals(pass, memory);
    pass.memory(running).set(pass.key, memory);
    return newScan(pass, memory, 'start');
  },
});
