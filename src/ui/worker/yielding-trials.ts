import { Trials, type Flips } from '../../explore/turn/trials';
import type { Run } from '../../scenario/simulate';
import type { RunContext } from './context';

/** Long enough for a round of the page's queries. */
const PAUSE_MS = 30;

/** Lets the worker answer the page before each trial, and makes no more once the page shows another run. */
export class YieldingTrials extends Trials {
  constructor(private readonly context: RunContext) {
    super(context);
  }

  override async flipped(switches: Flips): Promise<Run | undefined> {
    return (await this.stillWanted()) ? super.flipped(switches) : undefined;
  }

  override async variant(name: string): Promise<Run | undefined> {
    return (await this.stillWanted()) ? super.variant(name) : undefined;
  }

  private async stillWanted(): Promise<boolean> {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const { runs } = this.context;
    return runs.size === 0 || [...runs.values()].includes(this.context);
  }
}
