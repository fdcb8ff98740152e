import type { Shown } from '../shown/shown';
import type { TicketStep, Typed } from '../steps/step';

/** A command whose output the ticket shows. */
export interface Look {
  type: 'look';
  command: Typed;
  script: string;
  shown: Shown;
  /** It is among the outputs that show what the ticket complains of. */
  symptom: boolean;
}

export interface Write {
  type: 'write';
  script: string;
  /** It makes machines, which its author will have waited for. */
  grows?: boolean;
}

/**
 * One thing to do in the trial. Its script still has the ticket's names of machines. `run` neither changes
 * the cluster nor is compared; `clock` is the time that a log gives the next command.
 */
export type OperationBody =
  | Look
  | Write
  | { type: 'run'; script: string; waits?: boolean }
  | { type: 'wait' | 'clock'; ms: number }
  | { type: 'settle' | 'at-once' }
  | { type: 'todo'; text: string; gap: string };

export type Operation = OperationBody & { step: TicketStep };

/** A `grep` that finds nothing has printed nothing, and has not failed. */
export function findingNothing(script: string): string {
  return /\| *e?grep [^|]*$/.test(script) ? `${script} || true` : script;
}
