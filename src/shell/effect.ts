import type { Write } from '../api/object';
import type { Invocation, Shown } from './invocation';

/** What one command did. */
export interface Effect {
  /** As the shell expanded it. */
  command: string;
  writes: Write[];
  shown: Shown[];
  /** It came to nothing: it failed, printed its help, was a dry run, or found nothing to change. */
  idle: boolean;
}

/** For a command that has just ended. The trace had `firstWrite` writes when it began. */
export function effectOf({ origin, world, shown, purpose, exitCode }: Invocation, firstWrite: number): Effect {
  const { command = '' } = origin;
  const writes = world.engine.trace.writes
    .slice(firstWrite)
    .filter((write) => write.actor === origin.actor && write.command === command);
  return { command, writes, shown, idle: writes.length === 0 && (exitCode !== 0 || purpose !== undefined) };
}
