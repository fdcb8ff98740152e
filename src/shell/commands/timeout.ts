import type { Command } from '../command';
import { Failure } from '../failure';
import { TIMED_OUT } from '../invocation';
import { intervalMs } from './sleep';

/** Signals mean nothing here, so the options about them are skipped. */
function withoutOptions(words: string[]): string[] {
  const [first = ''] = words;
  if (['-s', '-k', '--signal', '--kill-after'].includes(first)) return withoutOptions(words.slice(2));
  if (/^(-[sk].|--signal=|--kill-after=|--foreground$)/.test(first)) return withoutOptions(words.slice(1));
  if (first.startsWith('-')) throw new Failure(`timeout: the option ${first} is not supported here`, 125);
  return words;
}

export default {
  names: ['timeout'],
  async run(call, words): Promise<void> {
    const [interval = '', ...command] = withoutOptions(words);
    if (command.length === 0) throw new Failure('timeout: missing operand', 125);
    const { script } = call;
    const outer = script.deadline;
    const atMs = call.world.engine.clock.nowMs + (intervalMs('timeout', interval) || Infinity);
    const abort = new AbortController();
    const own = { atMs, passed: false, abort };
    if (!outer || atMs < outer.atMs) script.deadline = own;
    try {
      const { stdout, stderr, exitCode } = await call.execute(command, { signal: abort.signal });
      call.stdout = stdout;
      call.stderr = abort.signal.aborted ? stderr.replace(/^bash: .*aborted\n/gm, '') : stderr;
      call.exitCode = own.passed ? TIMED_OUT : exitCode;
    } finally {
      script.deadline = outer;
    }
  },
} satisfies Command;
