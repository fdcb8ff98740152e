import { Trials } from '../../explore/turn/trials';
import type { Scenario } from '../../scenario/format';
import { startRun, type Run } from '../../scenario/simulate';
import type { RunContext } from './context';

const SLICE_MS = 40;

/** Computes each trial in slices, so that the worker goes on answering the page. It gives up once the page shows another run. */
export class YieldingTrials extends Trials {
  constructor(private readonly context: RunContext) {
    super(context);
  }

  protected override async simulate(scenario: Scenario, variant: string | undefined): Promise<Run> {
    const { runs } = this.context;
    const advance = startRun(scenario, variant);
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve));
      if (runs.size > 0 && ![...runs.values()].includes(this.context)) throw new Error('Another run is shown.');
      const deadline = performance.now() + SLICE_MS;
      const run = await advance(() => performance.now() >= deadline);
      if (!run.partial) return run;
    }
  }
}
