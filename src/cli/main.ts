import { Command, CommanderError } from 'commander';
import { BadInput } from '../scenario/problem';
import { EXIT } from './exit';

/** The default export of each file in `commands/` adds one command. */
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'default' });

const program = new Command('machine-playground')
  .description('A playground for the controllers that create and delete Kubernetes machines.')
  .addHelpText(
    'after',
    "\nA SCENARIO is a file, a link, a bundled scenario's name, or - for standard input.\nExit status: 0 ok, 1 not ok, 2 bad input.",
  )
  .exitOverride();
for (const register of Object.values(commands)) register(program);

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  else if (error instanceof BadInput) {
    console.error(error.message);
    process.exitCode = EXIT.badInput;
  } else throw error;
}
