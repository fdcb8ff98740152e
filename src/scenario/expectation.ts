import { RE2JS } from 're2js';
import type { World } from '../cluster/world';
import type { Coroutine } from '../engine/coroutine';
import type { ScriptResult, Shell } from '../shell/shell';
import type { Step } from './format';
import { durationMs } from './resolve';

export interface Judgement {
  held: boolean;
  /** The test that decided: the first success of a `within`, the first failure of a `throughout`, or else the last. */
  result: ScriptResult;
  decidedAtMs: number;
}

/** Tests an `expect` step at once, and again after every write to a kind that it reads. */
export async function judge(step: Step, shell: Shell, world: World, coroutine: Coroutine): Promise<Judgement> {
  const { clock } = world.engine;
  const pattern = step.matches === undefined ? undefined : RE2JS.compile(step.matches);
  const watched = new Set<string>();
  const test = async (): Promise<Judgement> => {
    const result = await shell.run(step.expect ?? '', coroutine, { readOnly: true });
    for (const kind of result.kindsRead) watched.add(kind);
    const output = result.stdout.trim();
    const fits =
      (step.equals === undefined || output === step.equals.trim()) && (pattern?.matcher(output).find() ?? true);
    return { held: result.exitCode === 0 && fits, result, decidedAtMs: clock.nowMs };
  };
  const windowMs = durationMs(step.throughout, durationMs(step.within));
  const endMs = clock.nowMs + windowMs;
  const onChange = (wake: () => void): (() => void) =>
    world.api.onWrite(({ kind }) => (watched.has(kind) || watched.has('*') ? wake() : undefined));

  let judgement = await test();
  const undecided = (): boolean => (step.throughout === undefined ? !judgement.held : judgement.held);
  for (let woken = windowMs > 0; woken && undecided();) {
    woken = await coroutine.waitFor(onChange, endMs - clock.nowMs);
    judgement = await test();
  }
  if (step.throughout !== undefined && clock.nowMs < endMs) await coroutine.sleep(endMs - clock.nowMs);
  return judgement;
}
