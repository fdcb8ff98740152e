import { bundledScenario, bundledNames, bundledText } from './bundled';
import { sameJson } from '../api/merge-patch';
import { FORMAT, type Scenario } from './format';
import { pack, unpack } from './packing';
import { checkScenario } from './parse';
import { BadInput } from './problem';
import { resolve } from './resolve';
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
  return bundledNames()
    .filter((name): boolean => words.length > 0 && words.every((word) => bundledText(name)?.includes(word)))
    .find((name): boolean => sameJson(bundledScenario(name), scenario));
}

export function isLink(text: string): boolean {
  return /^(?:[a-z]+:\/\/[^\s#]*)?#\S*$/.test(text.trim());
}

/** Reads a whole URL or its fragment. Throws `BadInput` if the link is damaged. */
export async function readLink(url: string): Promise<Link> {
  const parameters = new URLSearchParams(url.slice(url.indexOf('#') + 1).replace(/\s+/g, ''));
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
  const variant = parameter('variant');
  resolve(scenario, variant);
  const extra = Object.fromEntries([...parameters].filter(([name]): boolean => !OWN_PARAMETERS.includes(name)));
  return {
    scenario,
    bundled,
    variant,
    playheadMs: at === undefined ? undefined : Number(at),
    traceHash: parameter('hash'),
    extra,
  };
}

/** Where a link to a run opens: where its first broken expectation began, or else at the end. */
export function openingMs(run: Pick<Run, 'steps' | 'endMs'>): number {
  return run.steps.find(({ held }): boolean => held === false)?.atMs ?? run.endMs;
}

async function scenarioOf(bundled: string | undefined, data: string | undefined): Promise<Scenario> {
  if (bundled !== undefined) {
    const scenario = bundledScenario(bundled);
    if (!scenario) throw new BadInput(`This link names the scenario "${bundled}", which this release does not have.`);
    return scenario;
  }
  if (data === undefined) throw new BadInput('This link is damaged: it holds no scenario. It may have been cut short.');
  return checkScenario(await unpack(data));
}

export function withExplicitVersions(scenario: Scenario): Scenario {
  return { ...scenario, versions: { openshift: 'main', ...scenario.versions } };
}
