import { SWITCHES } from '../../controllers/all-switches';
import type { SwitchValue, Switch } from '../../versions/switch';
import type { RunContext } from '../worker/context';

export interface SwitchState extends Switch {
  switchValue: SwitchValue;
  /** Where the release has it. */
  released: SwitchValue;
  /** A controller read it in this run. */
  consulted: boolean;
}

export function switchStates({ run }: RunContext): SwitchState[] {
  const { profile } = run.world.api.installation;
  const consulted = new Set<string>();
  for (const { path, lastStartMs } of run.trace.reconciles)
    for (const { switches } of lastStartMs < 0 ? [] : path) for (const name in switches) consulted.add(name);
  return SWITCHES.map((which): SwitchState => ({
    ...which,
    switchValue: profile.peek(which),
    released: profile.releaseValue(which),
    consulted: consulted.has(which.name),
  }));
}
