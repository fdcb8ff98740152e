import { SWITCHES } from '../../controllers/all-switches';
import type { Position, Switch } from '../../versions/switch';
import type { RunContext } from '../worker/context';

export interface SwitchState extends Switch {
  position: Position;
  /** Where the release has it. */
  released: Position;
  /** A controller read it in this run. */
  consulted: boolean;
}

export function switchStates({ run }: RunContext): SwitchState[] {
  const { profile } = run.world.api.installation;
  const consulted = new Set<string>();
  for (const { path, lastStartMs } of run.trace.passes)
    for (const { switches } of lastStartMs < 0 ? [] : path) for (const name in switches) consulted.add(name);
  return SWITCHES.map((which): SwitchState => ({
    ...which,
    position: profile.peek(which),
    released: profile.releasePosition(which),
    consulted: consulted.has(which.name),
  }));
}
