import { MEBIBYTE, parseQuantity } from '../api/quantity';
import { DEFAULT_TIMING } from '../cloud/instance';
import type { InstanceType } from '../platforms/platform';
import type { WorldSettings } from '../cluster/world';
import { MINUTE, parseDuration } from '../engine/duration';
import { DEFAULT_PLATFORM } from '../platforms';
import type { Action, Scenario, Step, Variant } from './format';
import { BadInput } from './problem';

export const DEFAULT_START = '2026-01-01T00:00:00Z';
const DEFAULT_SETTLE_MS = 30 * MINUTE;

/** One variant of a scenario, with every default filled in. Steps and actions keep their index in the scenario. */
export interface Plan {
  /** Undefined if the scenario has no variants. */
  variant: string | undefined;
  settings: WorldSettings;
  env: Record<string, string>;
  files: Record<string, string>;
  breaks: readonly string[];
  steps: (Step & { index: number })[];
  actions: (Action & { index: number })[];
}

/** For a duration that the format has already checked. */
export function durationMs(text: string | undefined, otherwise: number = 0): number {
  return parseDuration(text ?? '') ?? otherwise;
}

export function variantNames({ variants = {} }: Scenario): string[] {
  return Object.keys(variants);
}

export function resolve(scenario: Scenario, wanted?: string): Plan {
  const names = variantNames(scenario);
  if (wanted !== undefined && !names.includes(wanted)) {
    throw new BadInput(
      `There is no variant "${wanted}". ${names.length > 0 ? `There are: ${names.join(', ')}.` : 'The scenario has none.'}`,
    );
  }
  const variant = wanted ?? names[0];
  const own: Variant = (variant === undefined ? undefined : scenario.variants?.[variant]) ?? {};
  const applying = <T extends { only?: string[] }>(items: T[] = []): (T & { index: number })[] =>
    items.map((item, index) => ({ ...item, index })).filter(({ only }) => !only || only.includes(variant ?? ''));
  return {
    variant,
    settings: settingsOf(scenario, own),
    env: { ...scenario.env, ...own.env },
    files: scenario.files ?? {},
    breaks: own.breaks ?? scenario.breaks ?? [],
    steps: applying(scenario.steps),
    actions: applying(scenario.actions),
  };
}

function settingsOf(scenario: Scenario, variant: Variant): WorldSettings {
  const timing = { ...scenario.timing, ...variant.timing };
  const types = Object.entries(scenario.instanceTypes ?? {}).map(
    ([name, { cpu, memory, gpu = 0, arch = 'amd64', boot }]): [string, InstanceType] => [
      name,
      {
        cpu,
        memoryMiB: Math.floor((parseQuantity(memory) ?? 0) / MEBIBYTE),
        gpu,
        arch,
        bootMs: parseDuration(boot ?? ''),
      },
    ],
  );
  return {
    cluster: scenario.cluster ?? 'openshift',
    bare: scenario.bare ?? false,
    platform: scenario.platform ?? DEFAULT_PLATFORM,
    versions: { ...scenario.versions, ...variant.versions },
    switches: Object.fromEntries(
      Object.entries({ ...scenario.switches, ...variant.switches }).flatMap(([name, value]) =>
        value === undefined ? [] : [[name, value] as const],
      ),
    ),
    seed: variant.seed ?? scenario.seed ?? 1,
    epochMs: Date.parse(scenario.start ?? DEFAULT_START),
    timing: {
      launchMs: durationMs(timing.launch, DEFAULT_TIMING.launchMs),
      bootMs: durationMs(timing.boot, DEFAULT_TIMING.bootMs),
      terminateMs: durationMs(timing.terminate, DEFAULT_TIMING.terminateMs),
    },
    instanceTypes: new Map(types),
    settleMs: durationMs(scenario.settle, DEFAULT_SETTLE_MS),
  };
}
