import { count, sum } from '../../../engine/order';
import { FLEET_SIZE, type Box, type StageModel } from '../model/types';
import type { Block } from './block';
import { compose, featuredGroups, type Composition } from './compose';
import type { Sheet, Size } from './shapes';
import { CARD_WIDTH, NAMED_WIDTH, WORDED_WIDTH } from './tile';

const MARGIN = 12;
const NARROW_WIDTH = 560;
/** What a stage that may be of any height aims for. */
const FREE_HEIGHT = 620;
const MOST_FULL_GROUPS = 12;

export interface Viewport {
  width: number;
  /** Absent where the page lets the stage be as tall as it likes. */
  height?: number;
  /** The page's text size, as a multiple of the usual. */
  textScale: number;
  interactive: boolean;
}

/** A size to try, from the most generous down. It is used for no fewer than `fromCells` cells. */
interface Step {
  scale: number;
  tileWidth: number;
  fromCells: number;
  dense?: boolean;
}

const STEPS: readonly Step[] = [
  ...[1.8, 1.5, 1.3, 1.15].map((scale): Step => ({ scale, tileWidth: 148, fromCells: 0 })),
  ...[176, 148, 130, 114, 104, CARD_WIDTH].map((tileWidth): Step => ({ scale: 1, tileWidth, fromCells: 0 })),
  { scale: 0.88, tileWidth: 104, fromCells: 0 },
  { scale: 1, tileWidth: WORDED_WIDTH, fromCells: 9 },
  { scale: 0.88, tileWidth: WORDED_WIDTH, fromCells: 9 },
  { scale: 1, tileWidth: NAMED_WIDTH, fromCells: 20 },
  ...[28, 18, 12].map((tileWidth): Step => ({ scale: 1, tileWidth, fromCells: 40 })),
  ...[WORDED_WIDTH, NAMED_WIDTH, 28, 20, 14, 11, 9, 7, 5].map((tileWidth): Step => ({
    scale: 1,
    tileWidth,
    fromCells: 20,
    dense: true,
  })),
];

export interface Choice extends Step, Pick<Composition, 'headings' | 'aside'> {
  /** Names what it was chosen for. It is kept while that stays the same and it still fits, so the stage keeps still. */
  occasion: string;
  /** Nothing fitted, and this was the least tall. */
  scrolls?: boolean;
}

export interface Scene extends Sheet, Size {
  /** Pixels to a unit of the scene. */
  scale: number;
  choice: Choice;
}

function roomOf(box: Box): number {
  return Math.max(box.room, box.tiles.length) + sum(box.children, roomOf);
}

function shapeOf(box: Box): string {
  return `${box.uid}:${box.room}(${box.children.map(shapeOf).join()})`;
}

function tileSize({ tileWidth: width }: Step, hasPods: boolean): Size {
  if (width < NAMED_WIDTH) return { width, height: width };
  if (width < CARD_WIDTH) return { width, height: (width < WORDED_WIDTH ? 26 : 42) + (hasPods ? 8 : 0) };
  return { width, height: (width >= 130 ? 90 : 84) + (hasPods ? 15 : 0) };
}

function choicesFor(model: StageModel, { width }: Viewport, occasion: string): Choice[] {
  const groups = featuredGroups(model);
  const cells = sum(groups, ({ boxes }): number => sum(boxes, roomOf));
  // A side column must earn its width.
  const sideItems = model.groups.length - groups.length + 2 * count(model.sides, (side) => side.hosted || side.hasPods);
  const asides = sideItems >= 2 ? (['below', 'right'] as const) : (['below'] as const);
  const crowded = groups.length > MOST_FULL_GROUPS;
  const steps = STEPS.filter(({ fromCells, dense, scale, tileWidth }): boolean => {
    if (crowded || (model.machineCount > FLEET_SIZE && tileWidth > 28)) return dense ?? false;
    return cells >= fromCells && (width >= NARROW_WIDTH || scale === 1);
  });
  return steps.flatMap((step): Choice[] =>
    (['top', 'side'] as const).flatMap((headings): Choice[] =>
      asides
        .filter((aside): boolean => width / step.scale >= 760 || (headings === 'top' && aside === 'below'))
        .filter((): boolean => headings === 'top' || !step.dense)
        .map((aside): Choice => ({ ...step, headings, aside, occasion })),
    ),
  );
}

/** Lays the model out at the most generous size that fits; if none does, at the least tall, to be scrolled. */
export function arrange(model: StageModel, viewport: Viewport, nowMs: number, previous?: Choice): Scene {
  const { textScale, interactive } = viewport;
  const [width, height] = [viewport.width / textScale, (viewport.height ?? FREE_HEIGHT) / textScale];
  const boxes = model.groups.flatMap((group): Box[] => group.boxes);
  const bothApis = new Set(boxes.flatMap(({ kind, api }) => (kind === 'NodePool' ? [] : api))).size > 1;
  const hasPods = model.sides.some((side): boolean => side.hasPods);
  const margin = width < NARROW_WIDTH ? 6 : MARGIN;
  const tried = (choice: Choice): { choice: Choice; block: Block; overflow: number } => {
    const { headings, aside, dense = false, scale } = choice;
    const padding = width < NARROW_WIDTH ? 8 : 12;
    const look = { tile: tileSize(choice, hasPods), headings, aside, dense, padding, bothApis, interactive, nowMs };
    const block = compose(model, look, width / scale - 2 * margin);
    const tooWide = (block.width + 2 * margin) * scale > width + 1;
    return { choice, block, overflow: (block.height + 2 * margin) * scale - height + (tooWide ? 10_000 : 0) };
  };
  const featured = featuredGroups(model).flatMap((group): string[] => group.boxes.map(shapeOf));
  const occasion = [width, height, boxes.length, hasPods, ...featured].join();
  const kept = previous?.occasion === occasion ? [previous] : [];
  let best: ReturnType<typeof tried> | undefined;
  for (const choice of [...kept, ...choicesFor(model, { ...viewport, width }, occasion)]) {
    const next = tried(choice);
    if (!best || next.overflow < best.overflow - 8 || next.overflow <= 0) best = next;
    if (next.overflow <= 0 || choice.scrolls) break;
  }
  const { block, overflow, ...chosen } = best as ReturnType<typeof tried>;
  const choice = { ...chosen.choice, scrolls: overflow > 0 };
  const needed = block.height + 2 * margin;
  const size = {
    width: width / choice.scale,
    height: viewport.height ? Math.max(height / choice.scale, needed) : needed,
  };
  const drawnWidth = width < NARROW_WIDTH ? size.width - 2 * margin : block.width;
  const sheet: Sheet = { glyphs: [], controls: [] };
  block.draw(
    { x: (size.width - drawnWidth) / 2, y: (size.height - block.height) / 2, width: drawnWidth, height: block.height },
    sheet,
  );
  return { ...sheet, ...size, scale: choice.scale * textScale, choice };
}
