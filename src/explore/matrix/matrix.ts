import { required } from '../../engine/required';
import { resolve } from '../../scenario/resolve';
import { switchNamed } from '../../controllers/all-switches';
import {
  AUTOSCALER_RELEASES,
  CAPI_RELEASES,
  OPENSHIFT_RELEASES,
  minorOf,
  type Versions,
} from '../../versions/releases';
import { isHypothetical } from '../../versions/switch';
import type * as jobs from '../jobs';
import type { Pool } from '../pool';
import type { Subject } from '../subject';
import { causeOf, sameOutcome, type Flip } from './cause';
import type { Outcome, Setting, Verdicts } from './outcome';
import { raceIn, spansOf, type Race } from './race';
import { obstacleOf, verdictOf, type Verdict } from './verdict';

/** Whose releases a matrix goes through. */
export type Axis = keyof Versions;

export const AXIS_NAMES: readonly Axis[] = ['openshift', 'capi', 'autoscaler'];

export const AXES: Record<Axis, { title: string; releases: readonly string[] }> = {
  openshift: { title: 'OpenShift', releases: OPENSHIFT_RELEASES },
  capi: { title: 'Cluster API', releases: CAPI_RELEASES },
  autoscaler: { title: 'Autoscaler', releases: AUTOSCALER_RELEASES },
};

export interface MatrixRow extends Verdicts {
  verdict: Verdict;
  /** Only where other seeds and delays give another verdict. */
  race?: Race;
  /** Where other expectations break than on the row before, and both ran as written: the least set of switches that does it. Empty if no switches do. */
  cause?: Flip[];
  /** On the nearest row that differs from the scenario's own variant, if that is no plain release: the least set that leads here from it. */
  causeFromVariant?: Flip[];
}

/** The component whose version a variant names for itself, or else OpenShift. */
export function ownAxis({ scenario, variant }: Subject): Axis {
  const { capi, autoscaler } = resolve(scenario, variant).settings.versions;
  return autoscaler ? 'autoscaler' : capi ? 'capi' : 'openshift';
}

/**
 * What is run for each release. The variant's own switches are set aside, but for hypothetical ones.
 * An OpenShift release brings its own components; a component's release leaves the other versions as they are.
 */
export function settingsAlong({ scenario, variant }: Subject, axis: Axis): Setting[] {
  const own = resolve(scenario, variant).settings;
  const hypothetical = Object.entries(own.switches).filter(([name]) => {
    const which = switchNamed(name);
    return which !== undefined && isHypothetical(which);
  });
  return AXES[axis].releases.map((release): Setting => ({
    versions: { ...(axis !== 'openshift' && own.versions), [axis]: release },
    switches: Object.fromEntries(hypothetical),
  }));
}

/** An action that fails on every release is a typing mistake. One that works on another counts as a failed step. */
function withRefusals({ verdicts, refused }: Outcome, all: readonly Outcome[]): Verdicts {
  const own = [...refused].filter(([action]) => all.some((other) => !other.refused.has(action)));
  return { ...verdicts, failed: [...verdicts.failed, ...own.map(([, error]) => error)] };
}

/** Runs one variant on every release, and then finds what makes each difference. `onRows` hears of each row as it grows. */
export async function releaseMatrix(
  pool: Pool<typeof jobs>,
  { scenario, variant: wanted }: Subject,
  axis: Axis = 'openshift',
  onRows?: (rows: (MatrixRow | undefined)[]) => void,
): Promise<MatrixRow[]> {
  const { variant, settings: own } = resolve(scenario, wanted);
  const subject = { scenario, variant };
  const settings = settingsAlong(subject, axis);
  const rows = settings.map((): MatrixRow | undefined => undefined);
  const show = (index: number, row: MatrixRow): void => {
    rows[index] = row;
    onRows?.([...rows]);
  };
  const tell = (index: number, more: Partial<MatrixRow>): void => show(index, { ...required(rows[index]), ...more });
  const outcomes = await Promise.all(
    settings.map(async (setting, index): Promise<Outcome> => {
      const outcome = await pool.run((thread) => thread.outcomeOf(subject, setting));
      show(index, { ...outcome.verdicts, verdict: verdictOf(outcome.verdicts, []) });
      return outcome;
    }),
  );
  const compared = outcomes.map((outcome) => withRefusals(outcome, outcomes));
  for (const [index, row] of compared.entries()) tell(index, { ...row, verdict: verdictOf(row, compared) });
  const judged = outcomes.filter((_, index) => rows[index]?.verdict !== 'unknown');

  const explainChange = async (outcome: Outcome, index: number): Promise<void> => {
    const before = outcomes[index - 1];
    if (before && judged.includes(before) && judged.includes(outcome) && !sameOutcome(before, outcome))
      tell(index, { cause: await causeOf(pool, subject, before, outcome) });
  };
  const explainVariant = async (): Promise<void> => {
    const hasOwnSwitches = Object.keys(own.switches).some((name) => !(name in (settings[0]?.switches ?? {})));
    const isDated = !!own.versions[axis] && !AXES[axis].releases.includes(own.versions[axis]);
    if (!hasOwnSwitches && !isDated && (axis !== 'openshift' || ownAxis(subject) === axis)) return;
    const start = await pool.run((thread) =>
      thread.outcomeOf(subject, { versions: own.versions, switches: own.switches }),
    );
    if (obstacleOf(start.verdicts)) return;
    const place = AXES[axis].releases.indexOf(minorOf(start.verdicts.versions[axis]));
    const distance = (outcome: Outcome): number => Math.abs(outcomes.indexOf(outcome) - place);
    const [nearest] = judged
      .filter((outcome) => !sameOutcome(start, outcome))
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) tell(outcomes.indexOf(nearest), { causeFromVariant: await causeOf(pool, subject, start, nearest) });
  };
  const isRace = async (outcome: Outcome): Promise<boolean> => {
    const race = await raceIn(pool, subject, outcome);
    if (race) tell(outcomes.indexOf(outcome), { race });
    return !!race;
  };
  // The newest of a span speaks for the others, unless it is a race.
  const findRaces = async (span: Outcome[]): Promise<void> => {
    const [newest, ...older] = span.toReversed();
    if (newest && (await isRace(newest))) await Promise.all(older.map(isRace));
  };
  await Promise.all([...outcomes.map(explainChange), ...spansOf(judged).map(findRaces)]);
  await explainVariant();
  return rows.map(required);
}
