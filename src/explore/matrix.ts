import type { Scenario, Variant } from '../scenario/format';
import { resolve } from '../scenario/resolve';
import { isSurprise, simulate } from '../scenario/simulate';
import { SWITCHES, switchNamed } from '../versions/registry';
import { OPENSHIFT_RELEASES, type Versions } from '../versions/releases';
import { isHypothetical, type Position } from '../versions/switch';

/** A switch, at the position that makes a difference. */
export interface Flip {
  name: string;
  to: Position;
  means: string;
  /** The upstream commit that moved it between the two positions, as `owner/name@commit`. */
  commit?: string;
}

export interface MatrixRow {
  versions: Required<Versions>;
  broken: string[];
  /** The steps that could not even run on this release. */
  failed: string[];
  /** Where other expectations break than on the row before: the least set of switches that does it. Empty if no switches do. */
  cause?: Flip[];
  /** On the nearest row that differs from the scenario's own variant, if that is no plain release: the least set that leads here from it. */
  causeFromVariant?: Flip[];
}

interface Setting {
  versions: Versions;
  switches: Record<string, Position>;
}

interface Outcome extends Setting, Pick<MatrixRow, 'broken' | 'failed'> {
  resolved: Required<Versions>;
  /** The switches that the run read, and every switch's position. */
  read: Set<string>;
  positions: Map<string, Position>;
}

class Matrix {
  constructor(
    private readonly scenario: Scenario,
    private readonly variant: string | undefined,
  ) {}

  async outcome(setting: Setting): Promise<Outcome> {
    const { scenario, variant } = this;
    const own: Variant = { ...scenario.variants?.[variant ?? ''], versions: {}, switches: {} };
    const variants = variant === undefined ? undefined : { ...scenario.variants, [variant]: own };
    const run = await simulate({ ...scenario, ...setting, variants } as Scenario, variant);
    const { profile } = run.world.api.installation;
    const failed = run.steps.filter((step): boolean => step.held === undefined && isSurprise(scenario, run.plan, step));
    return {
      ...setting,
      resolved: profile.versions,
      broken: run.broken,
      failed: failed.map(({ command, stderr }): string => stderr.trim().split('\n')[0] || command),
      read: new Set(
        run.trace.passes.flatMap(({ path }): string[] =>
          path.flatMap(({ switches }): string[] => Object.keys(switches ?? {})),
        ),
      ),
      positions: new Map(SWITCHES.map((one): [string, Position] => [one.name, profile.position(one)])),
    };
  }

  /** Flips switches of `from` to where `to` has them, and keeps those that are needed for its outcome. */
  async cause(from: Outcome, to: Outcome): Promise<Flip[]> {
    const differing = SWITCHES.map(({ name }): string => name).filter(
      (name): boolean => from.positions.get(name) !== to.positions.get(name),
    );
    const suffices = async (names: readonly string[]): Promise<boolean> => {
      const flipped = Object.fromEntries(names.map((name) => [name, to.positions.get(name) as Position]));
      return sameOutcome(
        await this.outcome({ versions: from.versions, switches: { ...from.switches, ...flipped } }),
        to,
      );
    };
    // Admission and the command line read switches outside any pass, so the ones that passes read are only tried first.
    const read = differing.filter((name): boolean => from.read.has(name) || to.read.has(name));
    let needed = (await suffices(read)) ? read : (await suffices(differing)) ? differing : [];
    for (const name of needed.length > 1 ? needed : []) if (await suffices([name])) return [flipOf(name, from, to)];
    for (const name of needed.length > 2 ? [...needed] : []) {
      const fewer = needed.filter((other): boolean => other !== name);
      if (await suffices(fewer)) needed = fewer;
    }
    return needed.map((name): Flip => flipOf(name, from, to));
  }
}

function sameOutcome(a: Outcome, b: Outcome): boolean {
  return a.broken.join('\n') === b.broken.join('\n');
}

function flipOf(name: string, from: Outcome, to: Outcome): Flip {
  const { positions = [], changes = [] } = switchNamed(name) ?? {};
  const position = to.positions.get(name) as Position;
  const change =
    changes.findLast((one): boolean => one.to === position) ??
    changes.find((one): boolean => one.to === from.positions.get(name));
  return {
    name,
    to: position,
    means: positions.find(({ value }): boolean => value === position)?.means ?? '',
    commit: change && `${change.repo}@${change.commit}`,
  };
}

/** Runs one variant on every release. Its own versions and switches are set aside, but for hypothetical ones. */
export async function releaseMatrix(
  scenario: Scenario,
  wanted?: string,
  onProgress?: (done: number, total: number) => void,
): Promise<MatrixRow[]> {
  const { variant, settings } = resolve(scenario, wanted);
  const matrix = new Matrix(scenario, variant);
  const kept = Object.entries(settings.switches).filter(([name]): boolean =>
    SWITCHES.some((one): boolean => one.name === name && isHypothetical(one)),
  );
  const outcomes: Outcome[] = [];
  const rows: MatrixRow[] = [];
  for (const openshift of OPENSHIFT_RELEASES) {
    const outcome = await matrix.outcome({ versions: { openshift }, switches: Object.fromEntries(kept) });
    const before = outcomes.at(-1);
    const cause = before && !sameOutcome(before, outcome) ? await matrix.cause(before, outcome) : undefined;
    outcomes.push(outcome);
    rows.push({ versions: outcome.resolved, broken: outcome.broken, failed: outcome.failed, cause });
    onProgress?.(rows.length, OPENSHIFT_RELEASES.length);
  }
  if (kept.length === Object.keys(settings.switches).length) return rows;
  const start = await matrix.outcome({ versions: settings.versions, switches: settings.switches });
  const distance = (outcome: Outcome): number =>
    Math.abs(
      outcomes.indexOf(outcome) -
        OPENSHIFT_RELEASES.findIndex((release): boolean => release === start.resolved.openshift),
    );
  const [nearest] = outcomes
    .filter((outcome): boolean => !sameOutcome(start, outcome))
    .sort((a, b): number => distance(a) - distance(b));
  if (nearest) (rows[outcomes.indexOf(nearest)] as MatrixRow).causeFromVariant = await matrix.cause(start, nearest);
  return rows;
}
