import { expectationName } from '../../scenario/expectation-name';
import type { Scenario } from '../../scenario/format';
import { isSurprise, simulate } from '../../scenario/simulate';
import { SWITCHES } from '../../versions/registry';
import type { Versions } from '../../versions/releases';
import type { Position } from '../../versions/switch';
import type { Subject } from '../subject';

/** Which code runs. */
export interface Setting {
  versions: Versions;
  switches: Record<string, Position>;
}

/** How a scenario went on one release. */
export interface Verdicts {
  versions: Required<Versions>;
  broken: string[];
  held: string[];
  /** The steps that could not even run on this release, and the limit that cut it short. */
  failed: string[];
  /** The checks that have findings. */
  findings: string[];
}

export interface Outcome {
  setting: Setting;
  verdicts: Verdicts;
  /** The switches that a pass read. */
  read: Set<string>;
  positions: Map<string, Position>;
}

function onSetting({ scenario, variant }: Subject, setting: Setting): Scenario {
  if (variant === undefined) return { ...scenario, ...setting } as Scenario;
  const own = { ...scenario.variants?.[variant], ...setting };
  return { ...scenario, versions: {}, switches: {}, variants: { [variant]: own } } as Scenario;
}

/** Runs a variant, which must be named if there are any, with other versions and switches than its own. */
export async function outcomeOf(subject: Subject, setting: Setting): Promise<Outcome> {
  const scenario = onSetting(subject, setting);
  const { world, steps, plan, broken, trace, limit } = await simulate(scenario, subject.variant);
  const { profile, hostedProfile } = world.api.installation;
  // Hosted clusters trail the cluster that they are made in, and are what such a scenario is about.
  const deciding = world.api.servers.length > 1 ? hostedProfile : profile;
  const failed = steps
    .filter((step): boolean => step.held === undefined && isSurprise(scenario, plan, step))
    .map(({ command, stderr }): string => stderr.trim().split('\n')[0] || command);
  const read = new Set<string>();
  for (const { path } of trace.passes) for (const { switches } of path) for (const name in switches) read.add(name);
  return {
    setting,
    verdicts: {
      versions: profile.versions,
      broken,
      failed: limit ? [...failed, limit] : failed,
      held: steps.filter(({ held }): boolean => held === true).map(expectationName),
      findings: [...new Set(trace.findings.map(({ check }): string => check))].sort(),
    },
    read,
    positions: new Map(SWITCHES.map((one): [string, Position] => [one.name, deciding.peek(one)])),
  };
}
