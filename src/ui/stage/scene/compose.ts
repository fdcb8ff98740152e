import type { Group, StageModel } from '../model/types';
import { faultsBlock, pieceBlock, sideBlock, strayNodesBlock, zoneBlock } from './aside';
import { column, flow, type Block } from './block';
import { groupBlock } from './boxes';
import { compactBlock, denseBlock } from './compact';
import type { Look } from './look';
import { MUTED } from './paint';
import { paragraph } from './piece';

const ASIDE_WIDTH = 224;
const SHELF_ITEM_WIDTH = 260;
const GAP = 14;

export interface Composition extends Look {
  /** Where the pods, the faults and the quiet groups go. */
  aside: 'right' | 'below';
  /** Whether each group is only a name and its tiles. */
  dense: boolean;
}

function isBackground({ boxes }: Group): boolean {
  return boxes[0]?.kind === 'Loose' && boxes[0].name === 'Control plane';
}

/** The groups that something happens to, or while there has been none, all the workers. */
export function featuredGroups({ groups, departed }: StageModel): Group[] {
  const active = groups.filter(({ quiet }): boolean => !quiet);
  return active.length > 0 || departed.length > 0 ? active : groups.filter((group): boolean => !isBackground(group));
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
function groupsBlock(groups: readonly Group[], look: Composition, width: number): Block {
  if (look.dense) {
    const blocks = groups.flatMap(({ boxes }): Block[] => boxes.map((box): Block => denseBlock(box, look.tile, width)));
    return flow(blocks, width, 5, false);
  }
  const shares = [1, 2, 3].filter((share): boolean => share === 1 || (share <= groups.length && width / share >= 280));
  const options = shares.map((share): Block => {
    const blocks = groups.map((group): Block => groupBlock(group, look, (width + GAP) / share - GAP));
    return flow(blocks, width, GAP);
  });
  return options.reduce((best, option): Block => (option.height < best.height ? option : best));
}

function mainBlock(model: StageModel, look: Composition, width: number): Block {
  const groups = featuredGroups(model);
  const padding = model.sides.some(({ hosted }): boolean => hosted) ? look.padding - 2 : 0;
  const inner = width - 2 * padding;
  const contents = groups.length > 0 ? groupsBlock(groups, look, inner) : vacancy(model, inner);
  return padding ? zoneBlock('Management cluster', contents, padding) : contents;
}

/** The whole stage: what matters in the middle, and the rest small beside or below it. */
export function compose(model: StageModel, look: Composition, width: number): Block {
  const right = look.aside === 'right';
  const narrow = width < 2 * ASIDE_WIDTH + GAP;
  const [panelWidth, itemWidth] = right
    ? [ASIDE_WIDTH, ASIDE_WIDTH]
    : narrow
      ? [width, width]
      : [ASIDE_WIDTH, SHELF_ITEM_WIDTH];
  const featured = new Set(featuredGroups(model));
  const panels = model.sides
    .filter(({ hosted, hasPods }): boolean => hosted || hasPods)
    .map((side): Block => sideBlock(side, panelWidth));
  const shelf = [
    ...model.groups
      .filter((group): boolean => !featured.has(group))
      .map(({ boxes }): Block => compactBlock(boxes, itemWidth)),
    ...model.sides.flatMap(({ hosted, nodes }): Block[] =>
      hosted || nodes.length === 0 ? [] : [strayNodesBlock(nodes, itemWidth)],
    ),
  ];
  const faults = faultsBlock(model.faults, right ? ASIDE_WIDTH : width, look.nowMs);
  if (right) {
    const alone = shelf.length === 0 && faults.height === 0;
    const aside = alone ? flow(panels, ASIDE_WIDTH, GAP) : column([faults, ...panels, column(shelf, 5)], 8);
    const main = mainBlock(model, look, width - ASIDE_WIDTH - GAP);
    return aside.height > 0 ? flow([main, { ...aside, width: ASIDE_WIDTH }], Infinity, GAP, false) : main;
  }
  const main = mainBlock(model, look, width);
  const shelfWidth = narrow || panels.length === 0 ? width : width - ASIDE_WIDTH - GAP;
  const below = flow(
    [...panels, ...(shelf.length > 0 ? [flow(shelf, shelfWidth, 6, narrow)] : [])],
    width,
    GAP,
    narrow,
  );
  return column([faults, narrow ? main : flow([main], width, 0, false), below], 10);
}
