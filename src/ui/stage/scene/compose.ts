import type { BoxGroup, StageModel } from '../model/types';
import { faultsBlock, pieceBlock, sideBlock, strayNodesBlock, zoneBlock } from './aside';
import { column, flow, type Block } from './block';
import { groupBlock } from './boxes';
import { compactBlock, DENSE_GAP, denseBlock } from './compact';
import type { Look } from './look';
import { MUTED } from './paint';
import { paragraph } from './piece';

const ASIDE_WIDTH = 224;
const SHELF_ITEM_WIDTH = 260;
const LEAST_STRIP_WIDTH = 480;
const GAP = 14;
const MINIATURE_UNIT = 0.3;

export interface Composition extends Look {
  /** Where the pods, the faults and the quiet groups go. */
  aside: 'right' | 'below';
  /** If each group is only a name and its tiles: about how many times as wide as tall those are. */
  denseAspect?: number;
  /** Even those names are too small to read without zooming in. */
  miniature?: boolean;
}

function isBackground({ boxes }: BoxGroup): boolean {
  return boxes[0]?.controlPlane ?? false;
}

/** The groups that something happens to, or while there has been none, all the workers. */
export function featuredGroups({ groups, departed }: StageModel): BoxGroup[] {
  const active = groups.filter(({ quiet }) => !quiet);
  return active.length > 0 || departed.length > 0 ? active : groups.filter((group) => !isBackground(group));
}

function vacancy({ departed }: StageModel, width: number): Block {
  const words =
    departed.length > 0 ? `${departed.join(', ')} ${departed.length > 1 ? 'are' : 'is'} gone.` : 'No machines yet.';
  const piece = paragraph('words', words, { size: 15 }, MUTED, width);
  return {
    ...pieceBlock('vacancy', piece, words),
    width: Math.min(width, Math.max(piece.width, 320)),
    height: piece.height + 90,
  };
}

/** Groups at their full width, or sharing rows if that is less tall. */
function groupsBlock(groups: readonly BoxGroup[], look: Composition, width: number): Block {
  if (look.denseAspect) {
    const boxes = groups.flatMap((group) => group.boxes);
    const unit = look.miniature ? MINIATURE_UNIT : 1;
    const density = { tile: look.tile, aspect: look.denseAspect, unit, rowWidth: width, boxCount: boxes.length };
    return flow(
      boxes.map((box) => denseBlock(box, density)),
      width,
      DENSE_GAP * unit,
      'left',
    );
  }
  const shares = [1, 2, 3].filter((share) => share === 1 || (share <= groups.length && width / share >= 280));
  const options = shares.map((share): Block => {
    const blocks = groups.map((group) => groupBlock(group, look, (width + GAP) / share - GAP));
    return flow(blocks, width, GAP);
  });
  return options.reduce((best, option) => (option.height < best.height ? option : best));
}

function mainBlock(model: StageModel, look: Composition, width: number): Block {
  const groups = featuredGroups(model);
  const padding = model.sides.some(({ hosted }) => hosted) ? look.padding - 2 : 0;
  const inner = width - 2 * padding;
  const contents = groups.length > 0 ? groupsBlock(groups, look, inner) : vacancy(model, inner);
  return padding ? zoneBlock('Management cluster', contents, padding) : contents;
}

function panelsOf({ sides }: StageModel, width: number): Block[] {
  return sides.filter(({ hosted, hasPods }) => hosted || hasPods).map((side) => sideBlock(side, width));
}

function shelfOf(model: StageModel, itemWidth: number): Block[] {
  const featured = new Set(featuredGroups(model));
  const quiet = model.groups.filter((group) => !featured.has(group));
  const strays = model.sides.filter(({ hosted, nodes }) => !hosted && nodes.length > 0);
  return [
    ...quiet.map(({ boxes }) => compactBlock(boxes, itemWidth)),
    ...strays.map(({ nodes }) => strayNodesBlock(nodes, itemWidth)),
  ];
}

function withAsideRight(model: StageModel, look: Composition, width: number): Block {
  const faults = faultsBlock(model.faults, ASIDE_WIDTH, look.nowMs);
  const aside = column([faults, ...panelsOf(model, ASIDE_WIDTH), column(shelfOf(model, ASIDE_WIDTH), 5)], 8);
  return flow(
    [mainBlock(model, look, width - ASIDE_WIDTH - GAP), { ...aside, width: ASIDE_WIDTH }],
    Infinity,
    GAP,
    'centred',
  );
}

function withAsideBelow(model: StageModel, look: Composition, width: number): Block {
  const narrow = width < 2 * SHELF_ITEM_WIDTH;
  const main = mainBlock(model, look, width);
  const stripWidth = narrow ? width : Math.max(main.width, Math.min(width, LEAST_STRIP_WIDTH));
  const stack = column([main, ...panelsOf(model, stripWidth)], 10);
  const shelf = flow(shelfOf(model, narrow ? width : SHELF_ITEM_WIDTH), width, 6, narrow ? 'justified' : 'centred');
  return column(
    [faultsBlock(model.faults, width, look.nowMs), narrow ? stack : flow([stack], width, 0, 'centred'), shelf],
    10,
  );
}

/** The whole stage: what matters in the middle, and the rest small beside or below it. */
export function compose(model: StageModel, look: Composition, width: number): Block {
  return (look.aside === 'right' ? withAsideRight : withAsideBelow)(model, look, width);
}
