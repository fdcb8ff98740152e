import type { Scenario } from '../../scenario/format';
import { simulate, type Run } from '../../scenario/simulate';
import type { SwitchValue } from '../../versions/switch';

export interface Side {
  scenario: Scenario;
  run: Run;
}

export type Flips = Record<string, SwitchValue>;

/** Each trial is a whole simulation. Together they may make about this many writes. */
const WRITE_BUDGET = 60_000;
const MAX_TRIALS = 24;

/** A scenario in which one variant has further overrides. */
export function overridden(
  scenario: Scenario,
  variant: string | undefined,
  more: Pick<Scenario, 'versions' | 'switches'>,
): Scenario {
  const merged = <T extends Pick<Scenario, 'versions' | 'switches'>>(own: T): T => ({
    ...own,
    versions: { ...own.versions, ...more.versions },
    switches: { ...own.switches, ...more.switches },
  });
  const own = scenario.variants?.[variant ?? ''];
  return own && variant
    ? { ...scenario, variants: { ...scenario.variants, [variant]: merged(own) } }
    : merged(scenario);
}

/** Runs that differ from one run in little. None is made twice, and none once the budget is spent. */
export class Trials {
  /** How many runs it has made. */
  made = 0;
  private readonly runs = new Map<string, Promise<Run>>();
  private readonly allowed: number;

  /** `known` are runs of the scenario's other variants that are at hand. */
  constructor(
    readonly side: Side,
    known: readonly Run[] = [],
  ) {
    this.allowed = Math.min(MAX_TRIALS, Math.floor(WRITE_BUDGET / side.run.trace.writes.length));
    for (const run of known) this.runs.set(`variant ${run.plan.variant}`, Promise.resolve(run));
  }

  get spent(): boolean {
    return this.made >= this.allowed;
  }

  flipped(switches: Flips): Promise<Run | undefined> {
    const { scenario, run } = this.side;
    const { variant } = run.plan;
    const id = JSON.stringify(switches, Object.keys(switches).sort());
    return this.once(id, overridden(scenario, variant, { switches }), variant);
  }

  variant(name: string): Promise<Run | undefined> {
    return this.once(`variant ${name}`, this.side.scenario, name);
  }

  protected simulate(scenario: Scenario, variant: string | undefined): Promise<Run> {
    return simulate(scenario, variant);
  }

  private async once(id: string, scenario: Scenario, variant: string | undefined): Promise<Run | undefined> {
    if (!this.runs.has(id) && !this.spent) {
      this.made++;
      this.runs.set(id, this.simulate(scenario, variant));
    }
    return this.runs.get(id);
  }
}
