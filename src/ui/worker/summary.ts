import type { Key } from '../../api/key';
import type { Write } from '../../api/object';
import type { Finding } from '../../engine/trace';
import { isSurprise, type StepResult } from '../../scenario/simulate';
import { obstaclesOf } from '../../scenario/standing';
import type { Versions } from '../../versions/releases';
import type { Keyframe } from '../player/keyframe';
import { findKeyframes } from '../player/keyframes';
import { decisionOf, openingOf, startOf } from '../player/landmarks';
import { releaseName, variantReleases, type ReleaseName } from '../release/release-name';
import type { Moment } from '../session/moment';
import { comparisonOf, type Comparison } from '../story/comparison';
import type { RunContext } from './context';

export interface StepSummary extends StepResult {
  /** Just before its first write. */
  start: Moment;
  /** When its verdict is known, or else its end. */
  decision: Moment;
  /** It went otherwise than the scenario says. */
  surprise: boolean;
  /** For an expectation. */
  compared?: Comparison;
}

/** What the page holds of a run. For anything else it asks a query. */
export interface RunSummary {
  variant: string | undefined;
  versions: Required<Versions>;
  release: ReleaseName;
  /** For each variant that has no title: what it runs, and the others do not. */
  variantReleases: Record<string, string>;
  /** Where `oc` starts. */
  namespace: string;
  ok: boolean;
  /** Why it did not go as written. If there is a reason, no expectation is a verdict. */
  obstacles: string[];
  /** It is computed only up to `end`, and so has no hash. */
  partial: boolean;
  traceHash: string | undefined;
  start: Moment;
  /** After the leading `setup` steps. */
  opening: Moment;
  end: Moment;
  steps: StepSummary[];
  actions: StepSummary[];
  findings: (Finding & { moment: Moment })[];
  notices: string[];
  limit: string | undefined;
  keyframes: Keyframe[];
  /** The key of each machine, set and pool, by its name. */
  keys: Map<string, Key>;
}

export function traceHashOf({ run }: RunContext): string | undefined {
  return run.partial ? undefined : run.trace.hash();
}

function isNamedInProse({ verb, object }: Write): boolean {
  return verb === 'create' && ['Machine', 'MachineSet', 'MachineDeployment', 'NodePool'].includes(object.kind);
}

export function summarize(context: RunContext): RunSummary {
  const { scenario, run } = context;
  const { trace, plan, world } = run;
  const steps = run.steps.map((step): StepSummary => ({
    ...step,
    start: startOf(context, step),
    decision: decisionOf(context, step),
    surprise: isSurprise(scenario, plan, step),
    printed: undefined,
    compared:
      step.held === undefined ? undefined : comparisonOf(step, scenario.steps?.[step.index] ?? {}, trace.writes),
  }));
  const start = { atMs: 0, writeCount: trace.firstWrite };
  const end = context.momentAt(run.endMs);
  const { lacking, failed } = obstaclesOf(scenario, run);

  return {
    variant: plan.variant,
    versions: world.api.installation.profile.versions,
    release: releaseName(scenario, plan.variant),
    variantReleases: variantReleases(scenario),
    namespace: world.cluster.namespace,
    ok: run.ok,
    obstacles: [...lacking, ...failed.map((error) => (error === run.limit ? error : `A step failed. ${error}`))],
    partial: !!run.partial,
    traceHash: context.cached(traceHashOf),
    start,
    opening: openingOf(context),
    end,
    steps,
    actions: run.actions.map((action): StepSummary => ({
      ...action,
      start: startOf(context, action),
      decision: decisionOf(context, action),
      surprise: action.exitCode !== 0,
    })),
    findings: trace.findings.map((finding) => ({ ...finding, moment: context.momentAt(finding.atMs) })),
    notices: [...trace.notices],
    limit: run.limit,
    keys: new Map(trace.writes.filter(isNamedInProse).map(({ object, key }) => [object.metadata.name, key])),
    keyframes: context
      .cached(findKeyframes)
      .map(({ atMs, writeCount, weight, restMs, share }): Keyframe => ({ atMs, writeCount, weight, restMs, share })),
  };
}
