import { MAIN_SERVER, parseKey } from '../../api/key';
import { isA } from '../../api/kind';
import { Events } from '../../api/kinds/core';
import { Nodes, readiness, ROLE_LABEL_PREFIX } from '../../api/kinds/node';
import { REQUEST_MS } from '../../api/latency';
import type { Trace, Write } from '../../api/object';
import { formatDuration, MINUTE } from '../../engine/duration';
import { addTo } from '../../engine/grouping';
import { required } from '../../engine/required';
import { simulate, type Run } from '../../scenario/simulate';
import { obstaclesOf } from '../../scenario/standing';
import type { Subject } from '../subject';
import type { Baseline } from './trial';

/** A large run is sampled, so that a survey stays small. */
const MOST_WRITES_OF_A_DECISION = 40;
const MOST_NODES = 12;

const AFTERMATH_MS = 30 * MINUTE;

const CONTROL_PLANE_LABELS = ['master', 'control-plane'].map((role) => ROLE_LABEL_PREFIX + role);

export interface NodeName {
  node: string;
  context?: string;
}

/** A write of the undisturbed run, for a fault to aim at. */
export interface Target {
  controller: string;
  /** Writes that carry out the same decision share this number. */
  decision: number;
  atMs: number;
  /** When the write that woke the reconcile was made. */
  wokenAtMs: number;
  /** The kinds whose lag may matter: the one written, the one that woke the reconcile, and others that wake its controller. */
  kinds: string[];
  /** Whether the scenario leaves the controller alone. A second hold or lag would end the scenario's own. */
  canSlow: boolean;
  /** Workers that are ready, and that the scenario leaves alone. */
  nodes: NodeName[];
}

/** What a search needs to know of the undisturbed run. */
export interface Survey {
  baseline: Baseline;
  /** The first expectation that breaks with no fault, though `breaks` does not name it. */
  unforeseen?: string;
  limit?: string;
  obstacle: string | undefined;
  /** In order of time. */
  targets: Target[];
}

function sample<T>(items: readonly T[], most: number): T[] {
  const count = Math.min(items.length, most);
  return Array.from({ length: count }, (_, index) => required(items[Math.floor((index * items.length) / count)]));
}

/** The controllers' writes after the leading setup steps, which are not what the scenario is about. */
function writesByDecision({ trace, world, plan, steps }: Run): Write[][] {
  const fromMs = steps.find((_, index) => !plan.steps[index]?.setup)?.atMs ?? 0;
  const byDecision = new Map<string, Write[]>();
  for (const write of trace.writes) {
    const { atMs, kind, actor, reconcile, note } = write;
    if (
      atMs <= fromMs + REQUEST_MS ||
      kind === Events.id ||
      reconcile?.controller !== actor ||
      !world.runners.has(actor)
    )
      continue;
    const decision = `${actor} ${kind} ${note?.rule.id}`;
    addTo(byDecision, decision, write);
  }
  return [...byDecision.values()];
}

function kindsThatWake({ reconciles }: Trace): Map<string, Set<string>> {
  const kinds = new Map<string, Set<string>>();
  for (const { controller, cause } of reconciles)
    if (cause) kinds.set(controller, (kinds.get(controller) ?? new Set<string>()).add(cause.kind));
  return kinds;
}

function isReadyWorker({ verb, object }: Write): boolean {
  const { labels = {} } = object.metadata;
  const isWorker = !CONTROL_PLANE_LABELS.some((label) => label in labels);
  return verb !== 'delete' && isWorker && isA(Nodes, object) && readiness(object) === 'True';
}

function nodeNameOf(key: string): NodeName {
  const { server, name } = parseKey(key);
  return server === MAIN_SERVER ? { node: name } : { node: name, context: server };
}

function targetsOf(run: Run): Target[] {
  const { trace } = run;
  const decisionOf = new Map(
    writesByDecision(run).flatMap((writes, decision) =>
      sample(writes, MOST_WRITES_OF_A_DECISION).map((write): [Write, number] => [write, decision]),
    ),
  );
  const waking = kindsThatWake(trace);
  const faulted = new Set(
    trace.badges.filter(({ slot }) => /^(hold|lag|readiness)\b/.test(slot)).map(({ subject }) => subject),
  );
  const ready = new Set<string>();
  return trace.writes.flatMap((write): Target[] => {
    const { actor: controller, atMs, kind, key, reconcile } = write;
    if (kind === Nodes.id) ready[isReadyWorker(write) && !faulted.has(key) ? 'add' : 'delete'](key);
    const decision = decisionOf.get(write);
    if (decision === undefined) return [];
    return [
      {
        controller,
        decision,
        atMs,
        wokenAtMs: reconcile?.cause?.atMs ?? atMs,
        kinds: [kind, reconcile?.cause?.kind ?? kind, ...(waking.get(controller) ?? [])],
        canSlow: !faulted.has(`controller/${controller}`),
        nodes: sample([...ready], MOST_NODES).map(nodeNameOf),
      },
    ];
  });
}

export async function survey({ scenario, variant }: Subject): Promise<Survey> {
  const run = await simulate(scenario, variant);
  // A fault can make a run last longer, and a finding that comes with time alone is not its doing.
  const actions = [...(scenario.actions ?? []), { at: formatDuration(run.endMs + AFTERMATH_MS), run: 'true' }];
  const { lacking, failed } = obstaclesOf(scenario, run);
  let effort = 0;
  const { trace } = await simulate({ ...scenario, actions }, variant, { onProgress: () => void effort++ });
  return {
    baseline: {
      effort,
      failedSteps: run.steps.filter(({ exitCode }) => exitCode !== 0).map(({ index }) => index),
      checks: [...new Set(trace.findings.map(({ check }) => check))],
    },
    unforeseen: run.broken.find((name) => !run.plan.breaks.includes(name)),
    limit: run.limit,
    obstacle: lacking[0] ?? failed[0],
    targets: targetsOf(run),
  };
}
