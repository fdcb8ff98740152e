import type { Model } from '../../../model/model';
import type { BadgeBoard } from './badges';
import type { History } from './history';

/** One moment of a run. It is valid until the next seek. */
export interface Frame {
  model: Model;
  writeCount: number;
  badges: BadgeBoard;
  history: History;
}
