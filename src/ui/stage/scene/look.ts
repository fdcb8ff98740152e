import type { Size } from './shapes';

/** The choices that one drawing of the stage is made with. */
export interface Look {
  tile: Size;
  /** Whether a frame's heading stands above what it holds, or to its left. */
  headings: 'top' | 'side' | 'side-within-pools';
  /** The space inside a box. */
  padding: number;
  /** Whether the two APIs are both on stage, so that each set must say which it is of. */
  bothApis: boolean;
  /** Whether there are buttons on the boxes. */
  interactive: boolean;
  /** When to show what a status reports beside the truth. The room for it is kept either way. */
  reports: 'always' | 'when-wrong' | 'never';
  nowMs: number;
}

/** All of a look that a box's heading depends on. */
export type Wording = Pick<Look, 'bothApis' | 'interactive' | 'reports' | 'nowMs'>;
