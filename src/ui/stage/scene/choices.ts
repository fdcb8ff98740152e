import { count, sum } from '../../../engine/order';
import { FLEET_SIZE, type Box, type StageModel } from '../model/types';
import { featuredGroups, type Composition } from './compose';
import type { Size } from './shapes';
import { CARD_WIDTH, NAMED_WIDTH, WORDED_WIDTH } from './tile';

export const NARROW_WIDTH = 560;
/** Below this width, nothing is put beside anything else. */
const BESIDE_WIDTH = 720;
const MOST_FULL_GROUPS = 12;

/** A size to try. It is used for no fewer than `fromCells` cells: a few machines scroll before they get small. */
interface Step {
  scale: number;
  tileWidth: number;
  fromCells: number;
  denseAspect?: number;
  miniature?: boolean;
}

/** One way to draw the stage. */
export type Choice = Step & Pick<Composition, 'headings' | 'aside'>;

function steps(scales: number[], tileWidths: number[], fromCells: number): Step[] {
  return scales.flatMap((scale) => tileWidths.map((tileWidth): Step => ({ scale, tileWidth, fromCells })));
}

const STEPS: readonly Step[] = [
  ...steps([1.8, 1.5, 1.3, 1.15], [148], 0),
  ...steps([1], [176, 148, 130, 114, 104, CARD_WIDTH], 0),
  ...steps([0.88], [114, 100], 0),
  ...steps([1, 0.88], [WORDED_WIDTH], 5),
  ...steps([1], [NAMED_WIDTH], 20),
  ...steps([1], [28, 18, 12], 40),
  ...steps([1], [WORDED_WIDTH, NAMED_WIDTH, 28, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4], 20).flatMap((step) =>
    [6, 3.5, 2].map((denseAspect): Step => ({ ...step, denseAspect })),
  ),
  ...steps([1], [7, 6, 5, 4, 3, 2], 20).map((step): Step => ({ ...step, denseAspect: 1, miniature: true })),
];

function roomOf(box: Box): number {
  return Math.max(box.room, box.tiles.length) + sum(box.children, roomOf);
}

export function tileSize({ tileWidth: width }: Choice, hasPods: boolean): Size {
  if (width < NAMED_WIDTH) return { width, height: width };
  if (width < CARD_WIDTH) return { width, height: (width < WORDED_WIDTH ? 26 : 54) + (hasPods ? 8 : 0) };
  return { width, height: (width >= 130 ? 90 : 84) + (hasPods ? 15 : 0) };
}

/** The ways to draw a model, from the most generous down. */
export function choicesFor(model: StageModel, width: number): Choice[] {
  const groups = featuredGroups(model);
  const cells = sum(groups, ({ boxes }) => sum(boxes, roomOf));
  // A side column must earn its width.
  const sideItems = model.groups.length - groups.length + 2 * count(model.sides, (side) => side.hosted || side.hasPods);
  const asides: Choice['aside'][] = sideItems >= 2 ? ['below', 'right'] : ['below'];
  const pools = groups.some(({ boxes }) => boxes[0]?.tier === 'pool');
  const headings: Choice['headings'][] = pools ? ['top', 'side', 'side-within-pools'] : ['top', 'side'];
  const suits = ({ fromCells, denseAspect, miniature, scale, tileWidth }: Step): boolean => {
    // Only the canvas can be zoomed.
    if (model.machineCount > FLEET_SIZE ? tileWidth > 28 : miniature) return false;
    return groups.length > MOST_FULL_GROUPS
      ? denseAspect !== undefined
      : cells >= fromCells && (width >= NARROW_WIDTH || (scale === 1 && tileWidth <= 148));
  };
  return STEPS.filter(suits).flatMap((step): Choice[] => {
    const wide = width / step.scale >= BESIDE_WIDTH;
    return headings
      .slice(0, wide && !step.denseAspect ? undefined : 1)
      .flatMap((where) =>
        asides.slice(0, wide ? undefined : 1).map((aside): Choice => ({ ...step, headings: where, aside })),
      );
  });
}
