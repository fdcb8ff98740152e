import { formatDuration } from '../engine/duration';
import type { Plan } from '../scenario/resolve';
import { mapPair, type Pair } from './fork';

/** Something other than the code that two runs are given differently. */
export interface Difference {
  what: 'variable' | 'step' | 'action' | 'timing' | 'seed';
  /** Such as `$TIMEOUT`, `step 3` or `boot time`. */
  name: string;
  /** Undefined where a run does not have it. */
  values: Pair<string | undefined>;
}

type Given = Record<string, string | undefined>;

const SORTS: Difference['what'][] = ['variable', 'step', 'action', 'timing', 'seed'];

const GIVEN: Record<Difference['what'], (plan: Plan) => Given> = {
  variable: ({ env }) => Object.fromEntries(Object.entries(env).map(([name, value]) => [`$${name}`, value])),
  step: ({ steps }) => Object.fromEntries(steps.map(({ index, run }) => [`step ${index + 1}`, run?.trim()])),
  action: ({ actions }) => Object.fromEntries(actions.map(({ index, run }) => [`action ${index + 1}`, run.trim()])),
  timing: ({ settings: { timing } }) => ({
    'launch time': formatDuration(timing.launchMs),
    'boot time': formatDuration(timing.bootMs),
    'termination time': formatDuration(timing.terminateMs),
  }),
  seed: ({ settings: { seed } }) => ({ seed: String(seed) }),
};

const SCRIPTS = ['step', 'action'];

export function differencesOf(plans: Pair<Plan>): Difference[] {
  return SORTS.flatMap((what) => {
    const [left, right] = mapPair(plans, GIVEN[what]);
    // Variants may have a step each that differ only in their narration.
    const shared = (script: string | undefined): boolean =>
      [left, right].every((own) => Object.values(own).includes(script));
    return Object.keys({ ...left, ...right })
      .filter((name) => left[name] !== right[name] && !(SCRIPTS.includes(what) && shared(left[name] ?? right[name])))
      .map((name): Difference => ({ what, name, values: [left[name], right[name]] }));
  });
}
