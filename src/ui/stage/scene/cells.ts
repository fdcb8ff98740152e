import { count } from '../../../engine/order';
import type { Box, Tile } from '../model/types';
import { tagPiece } from './chip';
import { tileLabel } from './labels';
import { BORDER, MUTED, RAISED, SMALL_SLOT, STRONG_BORDER, TRAY } from './paint';
import { podGlyphs } from './pods';
import {
  atOrigin,
  grown,
  path,
  rect,
  shifted,
  text,
  type Glyph,
  type Shape,
  type Point,
  type Rect,
  type Sheet,
  type Size,
} from './shapes';
import { CARD_WIDTH, inkOn, NAMED_WIDTH, WORDED_WIDTH } from './tile';

/** A set that wants more than this has the rest of its shortfall only in its counts. */
const MOST_EMPTY_SLOTS = 2000;

/** Smaller tiles have no tray, and their empty slots are drawn as one shape. */
const TRAYED_WIDTH = 20;

/** Up to this width, tiles have only their trays' room between them. */
const TIGHT_WIDTH = 11;
/** Up to this width, that is one pixel. */
const TINY_WIDTH = 4;

/** One place in a set. A slot with no tile is a shortfall; a tile with no slot is surplus, or on its way out. */
export interface Cell {
  box: Box;
  tile?: Tile;
  /** Which of the box's slots it is. */
  slot?: number;
}

/**
 * Tiles keep their order. Slots go first to machines that stay, and then to those being deleted,
 * if the set replaces a machine only once that is gone.
 * `places` are the orders of a mirrored pair, for a row that must line up with another.
 */
export function cellsOf(box: Box, places?: readonly number[]): Cell[] {
  const { tiles, countsDeleting } = box;
  const wanted = Math.min(box.wanted ?? 0, tiles.length + MOST_EMPTY_SLOTS);
  let forStaying = Math.min(
    wanted,
    count(tiles, ({ deleting }) => !deleting),
  );
  let forLeaving = countsDeleting ? Math.min(wanted, tiles.length) - forStaying : 0;
  let [slots, empty] = [0, wanted - forStaying - forLeaving];
  const byOrder = places && new Map(tiles.map((tile) => [tile.order, tile]));
  const cells = (places?.map((order) => byOrder?.get(order)) ?? tiles).map((tile): Cell => {
    const left = !tile ? empty-- : tile.deleting ? forLeaving-- : forStaying--;
    return { box, tile, slot: left > 0 ? slots++ : undefined };
  });
  while (empty-- > 0) cells.push({ box, slot: slots++ });
  return cells;
}

/** The length of `cellsOf(box)`, for a layout that may never be drawn. */
export function cellCount({ tiles, wanted = 0, countsDeleting }: Box): number {
  const seatable = countsDeleting ? tiles.length : count(tiles, ({ deleting }) => !deleting);
  return tiles.length + Math.max(0, Math.min(wanted, tiles.length + MOST_EMPTY_SLOTS) - seatable);
}

export interface Grid extends Size {
  columns: number;
  rows: number;
  at(corner: Point, index: number): Rect;
}

export function trayWidth(tile: Size): number {
  if (tile.width <= TINY_WIDTH) return 0.5;
  return tile.width >= WORDED_WIDTH ? 4 : tile.width >= TRAYED_WIDTH ? 2 : 1;
}

/** As wide as `room` cells need, in rows of even length, and as tall as `count` need. */
export function gridFor(tile: Size, count: number, room: number, maxWidth: number): Grid {
  const tray = trayWidth(tile);
  const between = tile.width > TIGHT_WIDTH ? tray : 0;
  const gap = { x: between, y: tile.width >= CARD_WIDTH ? 18 : between };
  const step = { x: tile.width + 2 * tray + gap.x, y: tile.height + 2 * tray + gap.y };
  const most = Math.max(1, room, count);
  const columns = Math.ceil(most / Math.ceil(most / Math.max(1, Math.floor((maxWidth + gap.x) / step.x))));
  const rows = Math.ceil(most / columns);
  return {
    columns,
    rows,
    width: columns * step.x - gap.x,
    height: rows * step.y - gap.y,
    at: ({ x, y }, index) => ({
      x: x + tray + (index % columns) * step.x,
      y: y + tray + Math.floor(index / columns) * step.y,
      width: tile.width,
      height: tile.height,
    }),
  };
}

function drawSlot({ box, tile, slot }: Cell, place: Rect, sheet: Sheet): void {
  const tray = grown(place, trayWidth(place));
  const shapes = [
    rect('tray', atOrigin(tray), Math.min(13, tray.width / 5), { fill: TRAY, stroke: tile ? undefined : BORDER }),
  ];
  if (!tile && place.width >= NAMED_WIDTH) {
    const words = place.width >= WORDED_WIDTH ? 'empty slot' : 'empty';
    shapes.push(text('empty', { x: tray.width / 2, y: tray.height / 2 + 4 }, words, { size: 12 }, MUTED, 'middle'));
  }
  sheet.glyphs.push({ id: `${box.uid}/${slot}`, layer: 'slot', ...tray, shapes });
}

/** A class, so that the label costs nothing until it is read: a fleet has a thousand tiles, and reads one. */
class TileGlyph implements Glyph {
  readonly layer = 'tile';
  readonly shapes: Shape[] = [];
  readonly id: string;
  readonly key: Tile['key'];
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;

  constructor(
    readonly tile: Tile,
    private readonly box: Box,
    private readonly surplus: boolean,
    place: Rect,
  ) {
    ({ uid: this.id, key: this.key, name: this.name } = tile);
    ({ x: this.x, y: this.y, width: this.width, height: this.height } = place);
  }

  get label(): string {
    return tileLabel(this.tile, this.box, this.surplus);
  }
}

function drawTile({ box, slot }: Cell, tile: Tile, place: Rect, sheet: Sheet): void {
  const surplus = slot === undefined && !tile.deleting && box.wanted !== undefined;
  sheet.glyphs.push(new TileGlyph(tile, box, surplus, place));
  if (tile.podCount > 0) sheet.glyphs.push(...podGlyphs(tile, place, inkOn(tile)));
  if (!surplus || place.width < CARD_WIDTH || tile.flag) return;
  const tag = tagPiece('surplus', 'surplus', { ink: MUTED, fill: RAISED, stroke: STRONG_BORDER }, place.width);
  sheet.glyphs.push({
    id: `${tile.uid}/surplus`,
    layer: 'mark',
    ...place,
    shapes: shifted(tag.shapes, { x: 6, y: -9 }),
  });
}

export function drawCells(cells: readonly Cell[], grid: Grid, corner: Point, sheet: Sheet): void {
  let empty = '';
  let index = 0;
  for (const cell of cells) {
    const place = grid.at(corner, index++);
    const { x, y, width } = place;
    if (cell.slot !== undefined && width >= TRAYED_WIDTH) drawSlot(cell, place, sheet);
    else if (cell.slot !== undefined && !cell.tile)
      empty += `M${x - corner.x} ${y - corner.y}h${width}v${width}h${-width}z`;
    if (cell.tile) drawTile(cell, cell.tile, place, sheet);
  }
  if (!empty) return;
  const shapes = [path('slots', { x: 0, y: 0 }, empty, { fill: SMALL_SLOT })];
  const { width, height } = grid;
  sheet.glyphs.push({ id: `${cells[0]?.box.uid}/slots`, layer: 'slot', ...corner, width, height, shapes });
}
