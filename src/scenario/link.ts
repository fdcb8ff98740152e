import { bundledScenario, scenarioNames, bundledText } from './bundled';
import { sameJson } from '../api/merge-patch';
import { FORMAT, type Scenario } from './format';
import { fragmentOf } from './link-text';
import { pack, unpack } from './packing';
import { checkScenario } from './parse';
import { BadInput } from './problem';
import { resolve, variantNames } from './resolve';
import type { Run } from './simulate';

/** All that a link carries. */
export interface Link {
  scenario: Scenario;
  /** Set on reading, if the link names a bundled scenario. */
  bundled?: string;
  variant?: string;
  playheadMs?: number;
  traceHash?: string;
  /** Further parameters, which belong to the page: its view, a comparison. */
  extra?: Record<string, string>;
}

const CUT = 'It may have been cut short when it was copied.';
/** The ends that no whole link has: half a parameter, or half the trace hash that `linkFragment` wrote. */
const LOOSE_END =
  /^format$|&\w+$|(?:^|&)(?:format|scenario|data|at|hash)=$|^format=.*&at=\d+&hash=\w{1,15}$|…$|%E2%80%A6$/i;
const OWN_PARAMETERS = ['format', 'scenario', 'data', 'variant', 'at', 'hash'];

/** The URL fragment, with its `#`. An unedited bundled scenario goes by name; any other is packed whole. */
export async function linkFragment({ scenario, variant, playheadMs, traceHash, extra }: Link): Promise<string> {
  const bundled = bundledNameOf(scenario);
  const parameters = new URLSearchParams({ format: String(FORMAT), ...(bundled && { scenario: bundled }) });
  if (variant !== undefined) parameters.set('variant', variant);
  if (playheadMs !== undefined) parameters.set('at', String(playheadMs));
  if (traceHash) parameters.set('hash', traceHash);
  for (const [name, value] of Object.entries(extra ?? {})) parameters.set(name, value);
  // Last, so that a link which is cut short fails to unpack instead of opening as something else.
  if (!bundled) parameters.set('data', await pack(JSON.stringify(withExplicitVersions(scenario))));
  return `#${parameters.toString()}`;
}

/** Parsing every file would take long, so those that lack a word of the title are passed over. */
function bundledNameOf(scenario: Scenario): string | undefined {
  const words = scenario.title?.match(/\w+/g) ?? [];
  return scenarioNames()
    .filter((name) => words.length > 0 && words.every((word) => bundledText(name)?.includes(word)))
    .find((name) => sameJson(bundledScenario(name), scenario));
}

/** Reads a whole URL or its fragment, also as a chat tool leaves it. Throws `BadInput` if the link is damaged. */
export async function readLink(url: string): Promise<Link> {
  const fragment = fragmentOf(url);
  if (LOOSE_END.test(fragment)) throw new BadInput(`This link is damaged: it ends in the middle. ${CUT}`);
  const parameters = new URLSearchParams(fragment);
  const parameter = (name: string): string | undefined => parameters.get(name) ?? undefined;
  const format = parameter('format') ?? String(FORMAT);
  if (format !== String(FORMAT))
    throw new BadInput(
      `This link has format "${format}", but this release reads format ${FORMAT}. It may come from a newer one.`,
    );
  const bundled = parameter('scenario');
  const scenario = await scenarioOf(bundled, parameter('data'));
  const at = parameter('at');
  if (at !== undefined && !/^\d{1,15}$/.test(at))
    throw new BadInput(`This link is damaged: its playhead "${at}" is not a number of milliseconds.`);
  const variant = variantOf(scenario, parameter('variant'));
  const extra = Object.fromEntries([...parameters].filter(([name]) => !OWN_PARAMETERS.includes(name)));
  return {
    scenario,
    bundled,
    variant,
    playheadMs: at === undefined ? undefined : Number(at),
    traceHash: parameter('hash'),
    extra,
  };
}

/** A moment to link to: where a run's first broken expectation began, or else its end. */
export function openingMs(run: Pick<Run, 'steps' | 'endMs'>): number {
  return run.steps.find(({ held }) => held === false)?.atMs ?? run.endMs;
}

function requireWhole(noun: string, name: string, names: readonly string[]): void {
  if (names.some((other) => other.startsWith(name)))
    throw new BadInput(`This link is damaged: "${name}" is only the start of a ${noun}'s name. ${CUT}`);
}

async function scenarioOf(bundled: string | undefined, data: string | undefined): Promise<Scenario> {
  if (bundled !== undefined) {
    const scenario = bundledScenario(bundled);
    if (scenario) return scenario;
    requireWhole('scenario', bundled, scenarioNames());
    throw new BadInput(`This link names the scenario "${bundled}", which this release does not have.`);
  }
  if (data === undefined) throw new BadInput(`This link is damaged: it holds no scenario. ${CUT}`);
  return checkScenario(await unpack(/^[\w-]*/.exec(data)?.[0] ?? ''));
}

/** Mending a link takes spaces and closing punctuation out of a name that had them. */
function variantOf(scenario: Scenario, given: string | undefined): string | undefined {
  const names = variantNames(scenario);
  if (given === undefined || names.includes(given)) return given;
  const bare = (name: string): string => name.replace(/\s|[.*>"`]+$/g, '');
  const mended = names.find((name) => bare(name) === bare(given));
  if (mended !== undefined) return mended;
  requireWhole('variant', given, names);
  return resolve(scenario, given).variant;
}

export function withExplicitVersions(scenario: Scenario): Scenario {
  return { ...scenario, versions: { openshift: 'main', ...scenario.versions } };
}
