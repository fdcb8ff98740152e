import type { Runner } from '../../runtime/runner';
import { fail, failUnknown } from '../failure';
import type { Flags } from '../flags';
import type { Invocation } from '../invocation';

export const FOR_FLAG: Flags = { for: { type: 'span', help: 'How long it lasts; until sim clear by default.' } };
export const HOLD_SLOT = 'hold';

export function runnerNamed({ world }: Invocation, name: string | undefined): Runner {
  const names = [...world.runners.keys()].sort();
  if (name === undefined) return fail(`name a controller: ${names.join(', ')}.`);
  return world.runners.get(name) ?? failUnknown('controller', name, names);
}

/** Reads `CONTROLLER…|all`. */
export function runnersNamed(call: Invocation, names: readonly string[]): Runner[] {
  if (names.includes('all')) return [...call.world.runners.values()];
  return (names.length > 0 ? names : [undefined]).map((name) => runnerNamed(call, name));
}

/** Where a controller's faults show. */
export function subjectOf({ controller }: Runner): string {
  return `controller/${controller.name}`;
}
