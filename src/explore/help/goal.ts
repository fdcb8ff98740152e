import { keyOf, type Key } from '../../api/key';
import { Pods } from '../../api/kinds/workloads';
import { isUp, waitingPods } from '../../cluster/why/blockers';
import { STUCK_MS } from '../../cluster/why/lasted';
import { listed, plural } from '../../engine/rule';
import type { Model } from '../../model/model';
import type { Scenario } from '../../scenario/format';
import type { Run } from '../../scenario/simulate';
import { obstaclesOf } from '../../scenario/standing';

/** What a remedy must bring about. */
export interface Goal {
  kind: 'expectations' | 'progress' | 'findings';
  /** What is wrong, as a sentence. */
  problem: string;
  /** For `progress`: what is stuck. */
  stuck: Key[];
}

/** What is under way at the end of a run: groups that are short or outdated, machines that do not run, and pods with no Node. */
function unfinishedIn(model: Model): { groups: Key[]; machines: Key[]; pods: Key[] } {
  const obeyed = <T extends Parameters<Model['authorityOf']>[0]>(all: T[]): T[] =>
    all.filter((one) => !model.mirrorOf(one) || model.authorityOf(one) !== 'paused');
  const groups = obeyed(model.groups()).filter(
    (group) =>
      group.deleting ||
      group.reportsUpdating ||
      model.authorityOf(group) === 'migrating' ||
      (!model.parentOf(group) && model.sizeOf(group) !== (group.desired ?? model.sizeOf(group))) ||
      model.outdatedOf(group).length > 0,
  );
  return {
    groups: groups
      .filter((group) => !groups.some(({ key }) => key === model.parentOf(group)?.key))
      .map(({ key }) => key),
    machines: obeyed(model.machines()).flatMap((machine) => (isUp(machine) ? [] : machine.key)),
    pods: model.api.servers.flatMap((server) => waitingPods(model, server).map((pod) => keyOf(Pods, pod, server))),
  };
}

/** A run that has not settled may only have been cut off while machines came or went. */
function hasStalled({ steps, actions, endMs, plan, trace }: Run): boolean {
  const lastCommandMs = Math.max(0, ...[...steps, ...actions].map((step) => step.endMs));
  const lastActMs =
    trace.writes.findLast(({ actor, note }) => actor === 'user' || note?.rule.effect === 'acts')?.atMs ?? 0;
  return endMs - lastCommandMs < plan.settings.settleMs || endMs - Math.min(lastCommandMs, lastActMs) >= STUCK_MS;
}

/** Undefined if nothing is wrong with a run. */
export function goalOf(run: Run): Goal | undefined {
  if (run.partial) return undefined;
  if (run.broken.length > 0)
    return {
      kind: 'expectations',
      problem: `${plural(run.broken.length, 'expectation breaks', 'expectations break')}.`,
      stuck: [],
    };
  const { groups, machines, pods } = unfinishedIn(run.world.model);
  const stuck = [...groups, ...machines, ...pods];
  if (stuck.length > 0 && hasStalled(run)) {
    const counts: [Key[], string][] = [
      [groups, 'group'],
      [machines, 'machine'],
      [pods, 'pod'],
    ];
    const left = counts.flatMap(([keys, noun]) => (keys.length > 0 ? plural(keys.length, noun) : []));
    return {
      kind: 'progress',
      problem: `${listed(left, '')} ${stuck.length === 1 ? 'is' : 'are'} stuck at the end.`,
      stuck,
    };
  }
  const { length } = run.trace.findings;
  return length > 0 ? { kind: 'findings', problem: `It has ${plural(length, 'finding')}.`, stuck: [] } : undefined;
}

/** A run that did not go as written, or in which the remedy's own command failed, shows nothing. */
export function meets({ kind }: Goal, scenario: Scenario, run: Run, before: Run): boolean {
  const { failed, lacking } = obstaclesOf(scenario, run);
  const failures = ({ actions }: Run): number => actions.filter(({ exitCode }) => exitCode !== 0).length;
  if (failed.length + lacking.length + run.broken.length > 0 || failures(run) > failures(before)) return false;
  if (kind === 'progress') return Object.values(unfinishedIn(run.world.model)).flat().length === 0;
  return kind === 'expectations' || run.trace.findings.length === 0;
}
