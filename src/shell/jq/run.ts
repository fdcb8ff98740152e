import type { Invocation } from '../invocation';
import { JqMachine, type JqResult } from './machine';

let machine: JqMachine | undefined;

/** Runs jq on the shell's files, variables and clock. It is loaded when it is first needed. */
export async function runJq(call: Invocation, args: readonly string[], stdin: Uint8Array): Promise<JqResult> {
  // Its system calls cannot wait, so whatever could be a file is read beforehand.
  const files = new Map([['/dev/stdin', stdin]]);
  for (const word of args.filter((arg) => !files.has(arg))) {
    const content = await call.bash.fs.readFileBuffer(call.pathOf(word)).catch(() => undefined);
    if (content) files.set(word, content);
  }
  const { clock } = call.world.engine;
  const nowMs = (): number => {
    call.reads('*');
    return clock.epochMs + clock.nowMs;
  };
  machine ??= await JqMachine.load();
  return machine.run({ args, env: call.exported, stdin, files, nowMs });
}
