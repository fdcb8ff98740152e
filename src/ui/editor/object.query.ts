import { parseDocument } from 'yaml';
import { isJsonObject, patchBetween } from '../../api/merge-patch';
import { formatDuration } from '../../engine/duration';
import type { Action } from '../../scenario/format';
import { BadInput } from '../../scenario/problem';
import { simulate } from '../../scenario/simulate';
import { asTyped } from '../../shell/typing';
import type { RunContext } from '../worker/context';

/** What an action would print, tried on a copy of the run. Throws `BadInput` with its error if it would fail. */
export async function tryAction(
  { scenario, run }: RunContext,
  atMs: number,
  action: Omit<Action, 'at'>,
): Promise<string> {
  const actions = [...(scenario.actions ?? []), { ...action, at: formatDuration(atMs) }];
  const tried = await simulate({ ...scenario, actions }, run.plan.variant);
  const result = tried.actions.find(({ index }) => index === actions.length - 1);
  if (result?.exitCode !== 0) throw new BadInput(result?.stderr.trim() || tried.limit || 'The command failed.');
  return result.stdout;
}

function readObject(text: string): object {
  const document = parseDocument(asTyped(text), { version: '1.1' });
  const [error] = document.errors;
  if (error) {
    const { line, col } = error.linePos?.[0] ?? {};
    throw new BadInput([{ message: error.message.replace(/ at line \d.*/s, ''), line, column: col }]);
  }
  const value: unknown = JSON.parse(JSON.stringify(document.toJS() ?? null));
  if (!isJsonObject(value)) throw new BadInput('An object is a YAML mapping, with apiVersion, kind and metadata.');
  return value;
}

/** The merge patch for an edit, as kubectl sends one; undefined if nothing changed. */
export function editPatch(_: RunContext, original: string, edited: string): string | undefined {
  const patch = patchBetween(readObject(original), readObject(edited));
  if (patch && ('kind' in patch || 'apiVersion' in patch)) throw new BadInput('apiVersion and kind cannot be changed.');
  return patch && JSON.stringify(patch);
}
