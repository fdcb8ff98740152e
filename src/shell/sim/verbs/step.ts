import type { Verb } from '../../command';
import { fail } from '../../failure';
import { LONGEST_WAIT_MS } from '../../invocation';
import { runnerNamed } from '../controllers';
import { bareName } from '../machines';

export default {
  name: 'step',
  usage: 'CONTROLLER [NAME]',
  summary: 'Run one whole reconcile of a held controller on a fresh view, for each of its objects or for one.',
  completes: 'controllers',
  async run(call, args): Promise<void> {
    const [controller, name] = args.limited(2);
    const runner = runnerNamed(call, controller);
    call.willWrite();
    if (!runner.process.held) fail(`${controller} is running. Hold it first: sim hold ${controller}`);
    let wakeUp = (): void => undefined;
    if (!runner.stepOnce(name && bareName(name), () => wakeUp())) fail(`${controller} has no object named "${name}".`);
    const ended = await call.waitFor((wake): (() => void) => {
      wakeUp = wake;
      return (): void => undefined;
    }, LONGEST_WAIT_MS);
    if (!ended) fail(`the reconcile of ${controller} had not ended after a simulated hour.`);
  },
} satisfies Verb;
