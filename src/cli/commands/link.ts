import type { Command } from 'commander';
import { Secrets } from '../../api/kinds/core';
import { linkFragment, openingMs } from '../../scenario/link';
import { simulate } from '../../scenario/simulate';
import { opensAtWrongTurn } from '../../scenario/wrong-opening';
import { baseOption, linkBase, noteIfLoopback } from '../address';
import { readInput } from '../input';

async function printLink(name: string, options: { variant?: string; base?: string }): Promise<void> {
  const base = linkBase(options.base);
  const { scenario, variant } = await readInput(name);
  const run = await simulate(scenario, options.variant ?? variant);
  const holdsSecret = run.trace.writes.some(
    ({ actor, kind, object }) =>
      actor === 'user' && kind === Secrets.id && ('data' in object || 'stringData' in object),
  );
  if (holdsSecret)
    console.error('Warning: the scenario creates a Secret, and anyone who has the link can read its data.');
  const fragment = await linkFragment({
    scenario,
    variant: run.plan.variant,
    playheadMs: opensAtWrongTurn(scenario, run.steps) ? undefined : openingMs(run),
    traceHash: run.trace.hash(),
  });
  console.log(base + fragment);
  noteIfLoopback(base);
}

export default function register(program: Command): void {
  program
    .command('link')
    .description('print a link that opens where the run went wrong, or else at the end')
    .argument('<SCENARIO>')
    .option('--variant <name>', 'the variant to open; the first by default')
    .addOption(baseOption())
    .action(printLink);
}
