import type { Printed } from '../shell/shell';

/** What one step or action did. */
export interface StepResult {
  /** Its place in the scenario's `steps` or `actions`. */
  index: number;
  command: string;
  name?: string;
  atMs: number;
  endMs: number;
  stdout: string;
  stderr: string;
  exitCode: number;
  /** For an expectation: whether it held, and when that was decided. */
  held?: boolean;
  decidedAtMs?: number;
  /** @internal For an expectation: the keys that it asked for. One without a name stands for a list. */
  keysRead?: string[];
  /** @internal For an expectation: what its commands printed, in the test that decided. */
  printed?: Printed[];
  /** For a step that is still to be written: its text. */
  todo?: string;
}

/** The steps, or the actions, that have ended and that are under way. */
export interface Results {
  ended: StepResult[];
  begun: Set<Pick<StepResult, 'index' | 'command' | 'name' | 'atMs'>>;
}
