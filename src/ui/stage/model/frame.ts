import type { Model } from '../../../model/model';
import type { BadgeBoard } from './badges';
import type { Cursor } from './cursor';
import type { History } from './history';
import type { Past } from './past';

/** One moment of a run. It is valid until the next seek. */
export interface Frame {
  model: Model;
  /** The model's snapshot. */
  past: Past;
  cursor: Cursor;
  writeCount: number;
  badges: BadgeBoard;
  history: History;
}
