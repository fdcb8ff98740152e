import { Bash, InMemoryFs, type BashOptions, type CommandName, type CustomCommand } from 'just-bash/browser';
import { LIMITS } from '../../engine/budget';
import { imageOf } from '../../engine/copy';
import { ALLOWED_BUILT_INS } from '../registry';

const HOME = '/home/user';
const MEGABYTE = 1_000_000;

/** Low enough that an endless loop of `oc` commands ends within seconds. */
export const MOST_LOOP_ROUNDS = 2_000;

/** Every limit is a count, so that the speed of the computer never changes a result. */
const EXECUTION_LIMITS = {
  maxExecutionTimeMs: Infinity,
  maxCommandCount: LIMITS.commands,
  maxLoopIterations: MOST_LOOP_ROUNDS,
  maxStringLength: 64 * MEGABYTE,
  maxHeredocSize: 64 * MEGABYTE,
  maxOutputSize: 128 * MEGABYTE,
  maxFileSystemBytes: 256 * MEGABYTE,
};

function optionsFor(fs: InMemoryFs, customCommands: CustomCommand[], env?: Record<string, string>): BashOptions {
  return {
    cwd: HOME,
    fs,
    env: { HOME, USER: 'user', LC_ALL: 'C', TZ: 'UTC', ...env },
    commands: ALLOWED_BUILT_INS as CommandName[],
    customCommands,
    executionLimits: EXECUTION_LIMITS,
    // It would patch the globals that the simulation uses while a script waits.
    defenseInDepth: false,
  };
}

let installed: (() => InMemoryFs) | undefined;

/** just-bash installs a file for each command, which is most of the cost of a new shell. So that is done once. */
export function fileSystemWith(files: Record<string, string>, commands: CustomCommand[]): InMemoryFs {
  if (!installed) {
    const first = new InMemoryFs({ '/tmp/.keep': '' }, { maxTotalBytes: EXECUTION_LIMITS.maxFileSystemBytes });
    new Bash(optionsFor(first, commands));
    installed = imageOf(first);
  }
  const fs = installed();
  for (const [name, text] of Object.entries(files))
    fs.writeFileSync(name.startsWith('/') ? name : `${HOME}/${name}`, text);
  return fs;
}

/** For a file system that has the commands already. just-bash installs nothing in one without `writeFileSync`. */
export function bashOn(fs: InMemoryFs, commands: CustomCommand[], env: Record<string, string>): Bash {
  Reflect.set(fs, 'writeFileSync', undefined);
  const bash = new Bash(optionsFor(fs, commands, env));
  Reflect.deleteProperty(fs, 'writeFileSync');
  return bash;
}
