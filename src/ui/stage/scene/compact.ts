import { count } from '../../../engine/order';
import type { Box } from '../model/types';
import { column, type Block } from './block';
import { cellsOf, drawCell, gridFor, type Cell } from './cells';
import { apiName, boxLabel } from './labels';
import { BORDER, INK, MUTED, outlineOf } from './paint';
import { atOrigin, rect, text, type Shape, type Size } from './shapes';
import { fitted, widthOf } from './text';

const FONT = { size: 11.5, weight: 500 };
const SMALL_FONT = { size: 10 };
const PADDING = 8;
const LINE_HEIGHT = 26;
const SHELF_TILE: Size = { width: 27, height: 16 };

function leaves(box: Box): Box[] {
  return box.children.length > 0 ? box.children.flatMap(leaves) : [box];
}

function outlined(box: Box, frame: Size): Shape {
  return rect('outline', atOrigin(frame), 8, {
    ...outlineOf(box),
    ...(box.unseen || box.gone ? {} : { stroke: BORDER }),
  });
}

/** A name, and its tiles beside it or, if they are many, beneath it. */
function line(box: Box, name: string, maxWidth: number): Block {
  const cells = leaves(box).flatMap((set): Cell[] => cellsOf(set));
  const nameWidth = widthOf(name, FONT);
  const beside = Math.min(nameWidth, 110) + cells.length * (SHELF_TILE.width + 6) + 2 * PADDING <= maxWidth;
  const tile = cells.length > 16 ? { width: 12, height: 12 } : SHELF_TILE;
  const grid = gridFor(tile, cells.length, 0, maxWidth - 2 * PADDING);
  return {
    width: Math.min(maxWidth, 2 * PADDING + (beside ? nameWidth + 6 + grid.width : Math.max(nameWidth, grid.width))),
    height: LINE_HEIGHT + (beside ? 0 : grid.height + 4),
    draw(frame, sheet): void {
      const words = fitted(name, FONT, frame.width - 2 * PADDING - (beside ? grid.width + 2 : 0), 'middle');
      const shapes = [outlined(box, frame), text('name', { x: PADDING, y: 17 }, words, FONT, MUTED)];
      if (cells.length === 0) shapes.push(text('none', { x: frame.width - PADDING, y: 17 }, '0', FONT, MUTED, 'end'));
      sheet.glyphs.push({
        id: box.uid,
        layer: 'box',
        ...frame,
        shapes,
        key: box.key,
        name: box.name,
        label: boxLabel(box),
      });
      const corner = beside
        ? { x: frame.x + frame.width - grid.width - 4, y: frame.y + 3 }
        : { x: frame.x + PADDING, y: frame.y + LINE_HEIGHT - 2 };
      cells.forEach((cell, index): void => drawCell(cell, grid.at(corner, index), sheet));
    },
  };
}

/** A group that nothing happens to: one line, and one more for its mirror. */
export function compactBlock(boxes: readonly Box[], maxWidth: number): Block {
  const ruler = boxes.find(({ standing }): boolean => standing === 'authoritative') ?? boxes[0];
  const nameOf = (box: Box): string => (box === ruler ? box.name : `its ${apiName(box.api)} mirror`);
  return column(
    boxes.map((box): Block => line(box, nameOf(box), maxWidth)),
    1,
  );
}

/** One of very many groups: its name, how many of its machines run, and all its sets' tiles together. */
export function denseBlock(box: Box, tile: Size, maxWidth: number): Block {
  const sets = leaves(box);
  const cells = sets.flatMap((set): Cell[] => cellsOf(set));
  const room = Math.max(...sets.map((set): number => set.room)) + (box.children.length > 0 ? 1 : 0);
  const wanted = Math.max(92, Math.sqrt(Math.max(room, cells.length) * 6) * (tile.width + 3));
  const grid = gridFor(tile, cells.length, room, Math.min(maxWidth - 10, wanted));
  const running = `${count(cells, (cell) => cell.tile?.phase === 'Running' && !cell.tile.deleting)}/${box.wanted ?? sets.at(-1)?.wanted ?? cells.length}`;
  return {
    width: Math.max(92, grid.width) + 10,
    height: grid.height + 23,
    draw(frame, sheet): void {
      const name = fitted(box.name, SMALL_FONT, frame.width - 16 - widthOf(running, SMALL_FONT), 'middle');
      const shapes = [
        outlined(box, frame),
        text('name', { x: 6, y: 13 }, name, SMALL_FONT, INK),
        text('running', { x: frame.width - 6, y: 13 }, running, SMALL_FONT, MUTED, 'end'),
      ];
      sheet.glyphs.push({
        id: box.uid,
        layer: 'box',
        ...frame,
        shapes,
        key: box.key,
        name: box.name,
        label: boxLabel(box),
      });
      cells.forEach((cell, index): void => drawCell(cell, grid.at({ x: frame.x + 5, y: frame.y + 18 }, index), sheet));
    },
  };
}
