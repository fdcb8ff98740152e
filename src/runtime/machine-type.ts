import type { MachineContext, StateMachine } from 'xstate';

/** An XState machine with this context. XState's other thirteen parameters differ for each chart. */
/* eslint-disable @typescript-eslint/no-explicit-any */
export type MachineWith<Context extends MachineContext> = StateMachine<
  Context,
  any,
  any,
  any,
  any,
  any,
  any,
  any,
  any,
  any,
  any,
  any,
  any,
  any
>;
/* eslint-enable @typescript-eslint/no-explicit-any */
