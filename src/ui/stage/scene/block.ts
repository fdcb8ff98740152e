import { sum } from '../../../engine/order';
import { rowsOf, tallest } from './piece';
import type { Rect, Sheet, Size } from './shapes';

/** A part of the stage that knows the least room it needs, and can be drawn in that much or more. */
export interface Block extends Size {
  draw(frame: Rect, sheet: Sheet): void;
}

function rowWidth(row: readonly Block[], gap: number): number {
  return sum(row, ({ width }) => width + gap) - gap;
}

/** Rows of blocks. A justified row is stretched to the frame's width. */
export function flow(
  blocks: readonly Block[],
  maxWidth: number,
  gap: number,
  align: 'justified' | 'centred' | 'left' = 'justified',
): Block {
  const justified = align === 'justified';
  const rows = rowsOf(blocks, maxWidth, gap);
  const height = Math.max(0, sum(rows, (row) => tallest(row) + gap) - gap);
  return {
    width: Math.max(0, ...rows.map((row) => rowWidth(row, gap))),
    height,
    draw(frame, sheet): void {
      let { y } = frame;
      for (const row of rows) {
        const spare = frame.width - rowWidth(row, gap);
        const rowHeight = tallest(row) + (justified ? (frame.height - height) / rows.length : 0);
        let x = frame.x + (align === 'centred' ? spare / 2 : 0);
        for (const block of row) {
          const width = block.width + (justified ? spare / row.length : 0);
          block.draw({ x, y, width, height: rowHeight }, sheet);
          x += width + gap;
        }
        y += rowHeight + gap;
      }
    },
  };
}

/** One above another, each at its own height. */
export function column(all: readonly Block[], gap: number): Block {
  const blocks = all.filter(({ height }) => height > 0);
  return {
    width: Math.max(0, ...blocks.map(({ width }) => width)),
    height: Math.max(0, sum(blocks, ({ height }) => height + gap) - gap),
    draw({ x, y, width }, sheet): void {
      for (const block of blocks) {
        block.draw({ x, y, width, height: block.height }, sheet);
        y += block.height + gap;
      }
    },
  };
}
