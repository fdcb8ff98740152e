import { expectationLabels, expectationName } from '../../scenario/expectation-name';
import type { Scenario } from '../../scenario/format';
import { resolve } from '../../scenario/resolve';
import { simulate } from '../../scenario/simulate';
import { failureText, obstaclesOf, type Obstacles } from '../../scenario/standing';
import type { World } from '../../cluster/world';
import { SWITCHES } from '../../controllers/all-switches';
import { rankOf, type Versions } from '../../versions/releases';
import type { SwitchValue } from '../../versions/switch';
import type { Subject } from '../subject';
import { unmodelledIn, type Unmodelled } from './unmodelled';

/** Which code runs. */
export interface Setting {
  versions: Versions;
  switches: Record<string, SwitchValue>;
  /** From 1: the run is made with another seed, and with each controller's calls a little slower. */
  jitter?: number;
}

/** How a scenario went on one release. */
export interface Verdicts extends Obstacles {
  versions: Required<Versions>;
  broken: string[];
  held: string[];
  /** The same, told apart where two have one name. `step` is the index in `steps`. */
  expectations: { step: number; label: string; held: boolean }[];
  /** The checks that have findings. */
  findings: string[];
  /** The upstream fixes that this release lacks, that no switch models, and that touch a stage of this run. */
  unmodelled: Unmodelled[];
}

export interface Outcome {
  setting: Setting;
  verdicts: Verdicts;
  /** The error of each action that failed, by its index. */
  refused: Map<number, string>;
  /** The switches that a reconcile read. */
  read: Set<string>;
  values: Map<string, SwitchValue>;
}

/** Real controllers differ by some milliseconds a call, where these all take the same. */
const MOST_JITTER_MS = 8;

function slowControllers({ runners, engine }: World, jitter: number): void {
  for (const [name, { process }] of runners)
    process.slowMs = engine.random.below(`jitter/${jitter}/${name}`, MOST_JITTER_MS + 1);
}

function onSetting({ scenario, variant }: Subject, { versions, switches, jitter }: Setting): Scenario {
  const setting = { versions, switches, ...(jitter && { seed: resolve(scenario, variant).settings.seed + jitter }) };
  if (variant === undefined) return { ...scenario, ...setting };
  const own = { ...scenario.variants?.[variant], ...setting };
  return { ...scenario, versions: {}, switches: {}, variants: { [variant]: own } };
}

/** The release images that suit the scenario as it is written, and that an older control plane must refuse. */
function laterImages({ scenario, variant }: Subject, openshift: string): string[] {
  const { settings, steps, actions, files, env } = resolve(scenario, variant);
  const named = JSON.stringify([steps, actions, files, env]).matchAll(/ocp-release:(\d+\.\d+)\./g);
  return [...new Set([...named].map(([, minor = '']) => minor))]
    .filter(
      (minor) => rankOf(minor) > rankOf(openshift) && rankOf(minor) <= rankOf(settings.versions.openshift ?? 'main'),
    )
    .map((minor) => `The scenario names a release image of ${minor}, which is newer than this cluster.`);
}

/** Runs a variant, which must be named if there are any, with other versions and switches than its own. */
export async function outcomeOf(subject: Subject, setting: Setting): Promise<Outcome> {
  const { jitter } = setting;
  const scenario = onSetting(subject, setting);
  const run = await simulate(scenario, subject.variant, {
    observe: (world) => jitter && slowControllers(world, jitter),
  });
  const { world, steps, actions, plan, broken, trace } = run;
  const { profile, hostedProfile } = world.api.installation;
  // Hosted clusters trail the cluster that they are made in, and are what such a scenario is about.
  const deciding = world.api.servers.length > 1 ? hostedProfile : profile;
  const obstacles = obstaclesOf(scenario, run);
  const labels = expectationLabels(plan.steps);
  const read = new Set<string>();
  for (const { path } of trace.reconciles) for (const { switches } of path) for (const name in switches) read.add(name);
  return {
    setting,
    verdicts: {
      versions: profile.versions,
      broken,
      ...obstacles,
      lacking: [...obstacles.lacking, ...laterImages(subject, profile.versions.openshift)],
      held: steps.filter(({ held }) => held === true).map(expectationName),
      expectations: steps.flatMap(({ index, held }) =>
        held === undefined ? [] : { step: index, label: labels.get(index) ?? '', held },
      ),
      findings: [...new Set(trace.findings.map(({ check }) => check))].sort(),
      unmodelled: await unmodelledIn(trace, deciding),
    },
    refused: new Map(actions.filter(({ exitCode }) => exitCode !== 0).map((one) => [one.index, failureText(one)])),
    read,
    values: new Map(SWITCHES.map((one): [string, SwitchValue] => [one.name, deciding.peek(one)])),
  };
}
