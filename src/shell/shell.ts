import type { World } from '../cluster/world';
import type { Coroutine } from '../engine/coroutine';

export interface ShellOptions {
  files: Record<string, string>;
  env: Record<string, string>;
  /** The namespace that `oc` starts in; the starting cluster's by default. */
  project?: string;
}

export interface ScriptResult {
  stdout: string;
  stderr: string;
  exitCode: number;
  /** The ids of the kinds that it read; `*` if any write could change its result. */
  kindsRead: ReadonlySet<string>;
}

/** One shell session. Variables, the directory and files last from one script to the next. */
export class Shell {
  constructor(
    readonly world: World,
    readonly options: ShellOptions,
  ) {}

  /** Runs a script under `set -e`. One that is `readOnly` may neither write nor let time pass. */
  async run(script: string, coroutine: Coroutine, mode: { readOnly?: boolean } = {}): Promise<ScriptResult> {
    throw new Error(`The shell cannot yet run ${script} at ${coroutine.clock.nowMs} (${mode.readOnly})`);
  }
}
