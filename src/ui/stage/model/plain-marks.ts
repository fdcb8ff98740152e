import { withTiles } from './transfer';
import type { Chip, StageModel } from './types';

const MARKED: Chip = { label: 'marked', tone: 'plain', detail: 'It has a delete annotation.' };

/** While a question is open, a tile does not tell whether its set will honour its mark. */
export function withPlainMarks(model: StageModel): StageModel {
  return withTiles(model, (tile) => (tile.flag?.label.startsWith('mark') ? { ...tile, flag: MARKED } : tile));
}
