import { count, sum } from '../../../engine/order';
import type { Box } from '../model/types';
import { column, type Block } from './block';
import { cellCount, cellsOf, drawCells, gridFor, trayWidth, type Cell } from './cells';
import { boxGlyph } from './labels';
import { BORDER, INK, MUTED, outlineOf } from './paint';
import { atOrigin, rect, text, type Shape, type Size } from './shapes';
import { fitted, widthOf } from './text';

const FONT = { size: 11.5, weight: 500 };
const DENSE_FONT_SIZE = 10;
const PADDING = 8;
const LINE_HEIGHT = 26;
const LEAST_DENSE_WIDTH = 78;
export const DENSE_GAP = 4;
const SHELF_TILE: Size = { width: 27, height: 16 };

function leaves(box: Box): Box[] {
  return box.children.length > 0 ? ([] as Box[]).concat(...box.children.map(leaves)) : [box];
}

/** A fleet's every layout asks, and `flatMap` takes several times as long. */
function cellsIn(sets: readonly Box[]): Cell[] {
  return ([] as Cell[]).concat(...sets.map((set) => cellsOf(set)));
}

function outlined(box: Box, frame: Size, radius: number): Shape {
  return rect('outline', atOrigin(frame), radius, {
    ...outlineOf(box),
    ...(box.unseen || box.gone ? {} : { stroke: BORDER }),
  });
}

/** A name, and its tiles beside it or, if they are many, beneath it. */
function line(box: Box, name: string, maxWidth: number): Block {
  const cells = cellsIn(leaves(box));
  const nameWidth = widthOf(name, FONT);
  const beside = Math.min(nameWidth, 110) + cells.length * (SHELF_TILE.width + 6) + 2 * PADDING <= maxWidth;
  const tile = cells.length > 16 ? { width: 12, height: 12 } : SHELF_TILE;
  const grid = gridFor(tile, cells.length, 0, maxWidth - 2 * PADDING);
  return {
    width: Math.min(maxWidth, 2 * PADDING + (beside ? nameWidth + 6 + grid.width : Math.max(nameWidth, grid.width))),
    height: LINE_HEIGHT + (beside ? 0 : grid.height + 4),
    draw(frame, sheet): void {
      const words = fitted(name, FONT, frame.width - 2 * PADDING - (beside ? grid.width + 2 : 0), 'middle');
      const shapes = [outlined(box, frame, 8), text('name', { x: PADDING, y: 17 }, words, FONT, MUTED)];
      if (cells.length === 0) shapes.push(text('none', { x: frame.width - PADDING, y: 17 }, '0', FONT, MUTED, 'end'));
      sheet.glyphs.push(boxGlyph(box, frame, shapes));
      const corner = beside
        ? { x: frame.x + frame.width - grid.width - 4, y: frame.y + 3 }
        : { x: frame.x + PADDING, y: frame.y + LINE_HEIGHT - 2 };
      drawCells(cells, grid, corner, sheet);
    },
  };
}

/** The shelf shows no kinds, and a control plane's name need not say what it is. */
function shelfName({ controlPlane, name }: Box): string {
  return controlPlane && !name.includes('control-plane') ? 'Control plane' : name;
}

/** A group that nothing happens to: one line, and one more for its mirror. */
export function compactBlock(boxes: readonly Box[], maxWidth: number): Block {
  const authoritative = boxes.find(({ authority }) => authority === 'authoritative') ?? boxes[0];
  const nameOf = (box: Box): string => (box === authoritative ? shelfName(box) : `its ${box.apiName} mirror`);
  return column(
    boxes.map((box) => line(box, nameOf(box), maxWidth)),
    1,
  );
}

/** How the dense boxes of one stage are shaped. */
export interface Density {
  tile: Size;
  /** About how many times as wide as tall each grid of tiles is. */
  aspect: number;
  /** The size of the words and margins, as a multiple of the usual. */
  unit: number;
  rowWidth: number;
  boxCount: number;
}

/**
 * One of very many groups: its name, how many of its machines run, and all its sets' tiles together.
 * It takes a whole fraction of a row, so that groups of one size form a table.
 */
export function denseBlock(box: Box, { tile, aspect, unit, rowWidth, boxCount }: Density): Block {
  const sets = leaves(box);
  const [gap, margin, font] = [DENSE_GAP * unit, 4 * unit, { size: DENSE_FONT_SIZE * unit }];
  const room = Math.max(box.peak, sum(sets, cellCount));
  const step = tile.width + Math.min(2, 2 * trayWidth(tile));
  const wanted = Math.max(LEAST_DENSE_WIDTH * unit, Math.sqrt(room * aspect) * step + 2 * margin);
  const inRow = Math.max(1, Math.min(boxCount, Math.floor((rowWidth + gap) / (wanted + gap))));
  const width = Math.min((rowWidth + gap) / inRow - gap, 2 * wanted);
  const grid = gridFor(tile, room, room, width - 2 * margin);
  return {
    width,
    height: grid.height + 19 * unit,
    draw(frame, sheet): void {
      const cells = cellsIn(sets);
      const running = count(cells, ({ tile: one }) => one?.phase === 'Running' && !one.deleting);
      const share = `${running}/${box.wanted ?? sets.at(-1)?.wanted ?? cells.length}`;
      const name = fitted(box.name, font, frame.width - 13 * unit - widthOf(share, font), 'middle');
      const shapes = [
        outlined(box, frame, 5 * unit),
        text('name', { x: 5 * unit, y: 12 * unit }, name, font, INK),
        text('running', { x: frame.width - 5 * unit, y: 12 * unit }, share, font, MUTED, 'end'),
      ];
      sheet.glyphs.push(boxGlyph(box, frame, shapes));
      drawCells(cells, grid, { x: frame.x + margin, y: frame.y + 15 * unit }, sheet);
    },
  };
}
