import type { Command } from '../command';

/** A transcript is no screen, so there is nothing to clear. */
export default { names: ['clear'], local: true, run: () => undefined } satisfies Command;
