import { sameJson } from '../../api/merge-patch';
import type { Action, Scenario } from '../../scenario/format';
import { startRun, type Advance, type Run } from '../../scenario/simulate';
import { historyOf } from '../stage/model/stager';

/**
 * A second run of the scenario in view, which follows the playhead and stops just short of it. A click adds its
 * action to this one, and so need not wait for all that came before to be simulated again.
 */
export class Spare {
  private readonly advance: Advance;
  private add: (action: Action) => boolean = (): boolean => false;
  private nowMs = (): number => 0;
  private latest: Promise<Run>;

  constructor(
    private readonly scenario: Scenario,
    private readonly variant: string | undefined,
  ) {
    this.advance = startRun(scenario, variant, {
      awaitAction: (add) => (this.add = add),
      observe: ({ engine }) => (this.nowMs = () => engine.clock.nowMs),
    });
    this.latest = this.advance(() => true);
  }

  /** Whether it is of this scenario, and has not yet come to `atMs`. */
  leadsTo(scenario: Scenario, variant: string | undefined, atMs: number): boolean {
    return scenario === this.scenario && variant === this.variant && this.nowMs() < atMs;
  }

  /** Goes on for at most `wallMs` of real time. Tells whether nothing is left before `atMs`. */
  async approach(atMs: number, wallMs: number): Promise<boolean> {
    const deadline = performance.now() + wallMs;
    const arrived = ({ world, partial }: Run): boolean => !partial || world.engine.clock.nextAtMs() >= atMs;
    this.latest = this.latest.then((run) =>
      arrived(run) ? run : this.advance(() => arrived(run) || performance.now() >= deadline),
    );
    const run = await this.latest;
    // Both go on from where they stopped, so the click need not pay for this part.
    run.trace.hash();
    historyOf(run);
    return arrived(run);
  }

  /** Becomes the run of `edited`, if that is its scenario with one more action that it can still take. */
  async become(edited: Scenario, variant: string | undefined): Promise<{ advance: Advance; run: Run } | undefined> {
    const { scenario, advance } = this;
    const action = edited.actions?.at(-1);
    if (!action || variant !== this.variant) return undefined;
    if (!sameJson(edited, { ...scenario, actions: [...(scenario.actions ?? []), action] })) return undefined;
    const run = await this.latest;
    return run.partial && this.add(action) ? { advance, run } : undefined;
  }
}
