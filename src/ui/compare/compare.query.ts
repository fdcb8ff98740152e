import { compareRuns, type RunComparison } from '../../explore/compare';
import { overridden } from '../../explore/turn/trials';
import { BadInput } from '../../scenario/problem';
import { SWITCHES } from '../../controllers/all-switches';
import { COMPONENTS } from '../../versions/releases';
import { isHypothetical } from '../../versions/switch';
import type { Keyframe } from '../player/keyframe';
import type { Moment } from '../session/moment';
import type { Draft } from '../session/session.svelte';
import type { RunContext } from '../worker/context';
import { YieldingTrials } from '../worker/yielding-trials';
import { variantTitle } from './variant-title';

/** Something to compare the open run with. Its id is part of links. */
export interface Rival {
  id: string;
  group: string;
  title: string;
}

function allRivals({ scenario, run }: RunContext): (Rival & { draft: Draft; offered: boolean })[] {
  const { variant } = run.plan;
  const { profile } = run.world.api.installation;
  const visits = run.trace.reconciles.flatMap(({ path }) => path.filter(({ switches }) => switches));
  const read = Object.fromEntries(visits.flatMap(({ switches = {} }) => Object.entries(switches)));
  const changed = (more: Parameters<typeof overridden>[2]): Draft => ({
    scenario: overridden(scenario, variant, more),
    variant,
  });
  const variants = Object.entries(scenario.variants ?? {}).map(([name, own]) => {
    return {
      id: `variant:${name}`,
      group: 'Variants',
      title: variantTitle(name, own),
      draft: { scenario, variant: name },
      offered: name !== variant,
    };
  });
  const releases = COMPONENTS.flatMap(({ component, title, releases: all }) =>
    all.toReversed().map((release) => ({
      id: `${component}:${release}`,
      group: `${title} releases`,
      title: `${title} ${release}`,
      draft: changed({ versions: { [component]: release } }),
      offered: release !== profile.versions[component],
    })),
  );
  const flips = SWITCHES.flatMap((which) =>
    which.values.map(({ value }) => ({
      id: `${which.name}:${value}`,
      group: 'One switch flipped',
      title: `${which.name}: ${value}${isHypothetical(which) ? ' (hypothetical)' : ''}`,
      draft: changed({ switches: { [which.name]: value } }),
      offered: which.name in read && read[which.name] !== value,
    })),
  );
  const ofClusterApi = (id: string): number =>
    Number(run.plan.settings.cluster === 'cluster-api' && id.startsWith('capi:'));
  return [...variants, ...releases.toSorted((a, b) => ofClusterApi(b.id) - ofClusterApi(a.id)), ...flips];
}

/** The choices, and the one that `id` names, or else the first. */
export function rivalsOf(
  context: RunContext,
  id: string | undefined,
): { rivals: Rival[]; chosen: Rival; draft: Draft } {
  const rivals = context.cached(allRivals).filter((rival) => rival.offered || rival.id === id);
  const chosen = rivals.find((rival) => id === undefined || rival.id === id);
  if (!chosen) throw new BadInput(`There is no variant, release or switch "${id}" to compare with.`);
  const plain = ({ id: own, group, title }: Rival): Rival => ({ id: own, group, title });
  return { rivals: rivals.map(plain), chosen: plain(chosen), draft: chosen.draft };
}

export interface Pairing extends RunComparison {
  /** The other run's keyframes, its end and the parting, as moments of this run. */
  keyframes: Keyframe[];
  parted?: Moment;
  /** When each run changes something. */
  changes: Moment[][];
}

/** `theirKeyframes` are those of the run in `slot`. */
export async function pairWith(
  context: RunContext,
  slot: number,
  theirKeyframes: Keyframe[],
): Promise<Pairing | undefined> {
  const other = context.runs.get(slot);
  if (!other) return undefined;
  const comparison = await compareRuns(
    context,
    other,
    (side) => new YieldingTrials(side === context ? context : other),
  );
  const keyframes = theirKeyframes.map((keyframe): Keyframe => ({ ...keyframe, ...context.momentAt(keyframe.atMs) }));
  const changes = [context, other].map(({ run: { trace } }) =>
    trace.writes
      .slice(trace.firstWrite)
      .filter(({ note, actor }) => actor === 'user' || note?.rule.effect === 'acts')
      .map(({ atMs }) => context.momentAt(atMs)),
  );
  if (!comparison.parting) return { ...comparison, keyframes, changes };
  const parted = context.momentAt(comparison.parting.shownMs);
  return { ...comparison, parted, changes, keyframes: [...keyframes, { ...parted, weight: 'major' }] };
}
