import { addTo } from '../../../engine/grouping';
import type { Box, BoxGroup } from '../model/types';
import { column, flow, type Block } from './block';
import { cellsOf, drawCells, gridFor, type Cell, type Grid } from './cells';
import { compactBlock } from './compact';
import { heading, headingWidth } from './heading';
import { boxGlyph } from './labels';
import type { Look } from './look';
import { MUTED, outlineOf } from './paint';
import { atOrigin, path, rect, shifted, text, type Rect, type Sheet } from './shapes';

const SIDE_HEADING_WIDTH = 226;
const PAIR_HEADING_WIDTH = 320;
const PAIR_GAP = 6;

/** Where a box's heading is. Beside its contents, it has the given width. */
type Placement = 'top' | 'bottom' | number;

/** The width left for a box's contents. */
function within(maxWidth: number, placement: Placement, { padding }: Look): number {
  return maxWidth - 2 * padding - (typeof placement === 'number' ? placement + padding : 0);
}

function framed(box: Box, contents: Block, placement: Placement, look: Look, maxWidth: number): Block {
  const { padding } = look;
  const beside = typeof placement === 'number' ? placement : 0;
  const inner = beside
    ? beside + padding + contents.width
    : Math.max(contents.width, Math.min(headingWidth(box, look), maxWidth - 2 * padding));
  const headingHeight = heading(box, look, beside || inner).height;
  const gap = contents.height > 0 ? 10 : 0;
  return {
    width: inner + 2 * padding,
    height: 2 * padding + (beside ? Math.max(headingHeight, contents.height) : headingHeight + gap + contents.height),
    draw(frame, sheet): void {
      const [width, height] = [frame.width - 2 * padding, frame.height - 2 * padding];
      const head = heading(box, look, beside || width);
      const at = { x: padding, y: padding + (placement === 'bottom' ? height - head.height : 0) };
      const shapes = [rect('outline', atOrigin(frame), 14, outlineOf(box)), ...shifted(head.shapes, at)];
      sheet.glyphs.push(boxGlyph(box, frame, shapes));
      sheet.controls.push(...shifted(head.controls ?? [], { x: frame.x + at.x, y: frame.y + at.y }));
      const [left, taken] = beside ? [beside + padding, 0] : [0, head.height + gap];
      const y = frame.y + padding + (placement === 'top' ? taken : 0);
      contents.draw({ x: frame.x + padding + left, y, width: width - left, height: height - taken }, sheet);
    },
  };
}

/** `onPlace` hears where each cell is drawn. */
function cellsBlock(
  box: Box,
  cells: readonly Cell[],
  grid: Grid,
  beside: boolean,
  onPlace?: (cell: Cell, place: Rect) => void,
): Block {
  return {
    width: grid.width,
    height: cells.length > 0 || box.room > 0 ? grid.height : Math.min(grid.height, 28),
    draw(frame, sheet): void {
      const corner = { x: frame.x, y: frame.y + (beside ? (frame.height - grid.height) / 2 : 0) };
      drawCells(cells, grid, corner, sheet);
      if (onPlace) cells.forEach((cell, index) => onPlace(cell, grid.at(corner, index)));
      if (cells.length > 0 || grid.height < 20) return;
      const words = text(
        'none',
        { x: frame.width / 2, y: frame.height / 2 + 4 },
        'No machines',
        { size: 12.5 },
        MUTED,
        'middle',
      );
      sheet.glyphs.push({ id: `${box.uid}/none`, layer: 'slot', ...frame, shapes: [words] });
    },
  };
}

function setBlock(box: Box, look: Look, maxWidth: number, placement: Placement): Block {
  const cells = cellsOf(box);
  const grid = gridFor(look.tile, cells.length, box.room, within(maxWidth, placement, look));
  return framed(box, cellsBlock(box, cells, grid, placement !== 'top'), placement, look, maxWidth);
}

/** Of the sets that are empty for good, only the newest keeps a whole box. Two sets in use share a row. */
function childBlocks({ children }: Box, look: Look, width: number): Block[] {
  const retired = children.filter(({ kind, room }) => kind === 'MachineSet' && room === 0).slice(0, -1);
  const rest = children.filter((child) => !retired.includes(child));
  const blocksAt = (share: number): Block[] => rest.map((child) => boxBlock(child, look, share, true));
  const whole = blocksAt(width);
  const shared = rest.length === 2 && width > 560 ? blocksAt((width - look.padding) / 2) : whole;
  const heightOf = (blocks: Block[]): number => flow(blocks, width, look.padding).height;
  const shelved = column(
    retired.map((set) => compactBlock([set], Math.min(width, 190))),
    4,
  );
  return [...(retired.length > 0 ? [shelved] : []), ...(heightOf(shared) < heightOf(whole) ? shared : whole)];
}

function boxBlock(box: Box, look: Look, maxWidth: number, nested: boolean): Block {
  const isSet = box.tier === 'set';
  const beside = (box.tier === 'pool' ? look.headings === 'side' : look.headings !== 'top') && !(isSet && nested);
  const placement = beside ? SIDE_HEADING_WIDTH : 'top';
  if (isSet) return setBlock(box, look, maxWidth, placement);
  const width = within(maxWidth, placement, look);
  return framed(box, flow(childBlocks(box, look, width), width, look.padding), placement, look, maxWidth);
}

/** A line between a Machine and its mirror, with its arrow pointing away from the authoritative one. */
function drawJoin(upper: Cell, from: Rect, to: Rect, sheet: Sheet): void {
  const { tile } = upper;
  const place = {
    x: from.x + from.width / 2,
    y: from.y + from.height + 1,
    width: 0,
    height: to.y - from.y - from.height - 2,
  };
  const style = { stroke: MUTED, strokeWidth: 1.75 };
  const shapes = [
    path('line', { x: 0, y: 0 }, `M0 0v${place.height}`, {
      ...style,
      dash: tile?.authority === 'migrating' ? [2, 4] : undefined,
    }),
  ];
  if (tile?.authority === 'authoritative')
    shapes.push(path('arrow', { x: 0, y: place.height }, 'M-5-6 0 0 5-6', style));
  if (tile?.authority === 'paused') shapes.push(path('arrow', { x: 0, y: 0 }, 'M-5 6 0 0 5 6', style));
  sheet.glyphs.push({ id: `${tile?.uid}/join`, layer: 'slot', ...place, shapes });
}

/** The Machine API's row above Cluster API's, with each Machine and its mirror in one column. */
function pairBlock(boxes: readonly Box[], look: Look, maxWidth: number): Block {
  const orders = new Set(boxes.flatMap(({ tiles }) => tiles.map(({ order }) => order)));
  const rows = boxes.map((box) =>
    cellsOf(
      box,
      [...orders].sort((a, b) => a - b),
    ),
  );
  const placements: Placement[] =
    look.headings === 'side' ? [PAIR_HEADING_WIDTH, PAIR_HEADING_WIDTH] : ['top', 'bottom'];
  const count = Math.max(...rows.map(({ length }) => length));
  const room = Math.max(...boxes.map((box) => box.room));
  const grid = gridFor(look.tile, count, room, within(maxWidth, placements[0] ?? 'top', look));
  const joins = new Map<number, [Cell, Rect][]>();
  const blocks = boxes.map((box, index): Block => {
    const onPlace = (cell: Cell, place: Rect): void => void (cell.tile && addTo(joins, cell.tile.order, [cell, place]));
    return framed(
      box,
      cellsBlock(box, rows[index] ?? [], grid, look.headings === 'side', onPlace),
      placements[index] ?? 'top',
      look,
      maxWidth,
    );
  });
  const both = column(blocks, PAIR_GAP);
  return {
    ...both,
    draw(frame, sheet): void {
      both.draw(frame, sheet);
      if (grid.rows > 1) return;
      for (const [upper, lower] of joins.values()) if (upper && lower) drawJoin(upper[0], upper[1], lower[1], sheet);
    },
  };
}

export function groupBlock({ boxes }: BoxGroup, look: Look, maxWidth: number): Block {
  const [only] = boxes;
  return only && boxes.length === 1 ? boxBlock(only, look, maxWidth, false) : pairBlock(boxes, look, maxWidth);
}
