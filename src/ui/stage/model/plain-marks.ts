import { withTiles } from './transfer';
import type { Chip, StageModel, Tile } from './types';

const MARKED: Chip = { label: 'marked', tone: 'plain', detail: 'It has a delete annotation.' };

/** While a question is open, a tile does not tell whether its set will honour its mark. */
export function withPlainMarks(model: StageModel): StageModel {
  const plain = (tile: Tile): Tile => (tile.flag?.label.startsWith('mark') ? { ...tile, flag: MARKED } : tile);
  return { ...model, groups: model.groups.map((group) => withTiles(group, plain)) };
}
