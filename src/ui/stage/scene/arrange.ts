import type { Box, StageModel } from '../model/types';
import type { Block } from './block';
import { choicesFor, NARROW_WIDTH, tileSize, type Choice } from './choices';
import { compose, featuredGroups } from './compose';
import type { Look } from './look';
import type { Sheet, Size } from './shapes';
import { CARD_WIDTH } from './tile';

/** What a stage that may be of any height aims for. */
const FREE_HEIGHT = 480;
/** A drawing that is too tall by no more than this factor is shrunk to fit, not scrolled or laid out anew. */
const MOST_SQUEEZE = 1.14;

/** The narration beneath may take a line more or less, which is no reason for a new layout. */
const HEIGHT_STEP = 80;

export interface Viewport {
  width: number;
  /** Absent where the page lets the stage be as tall as it likes. */
  height?: number;
  /** The page's text size, as a multiple of the usual. */
  textScale: number;
  interactive: boolean;
  reports?: Look['reports'];
}

/** What one layout hands to the next, so that the stage keeps still. */
export interface Habit {
  choice: Choice;
  /** Name the viewport and subject, and the boxes, that it was chosen for. */
  setting: string;
  cast: string;
  /** Nothing fitted, and this was the least tall. */
  scrolls: boolean;
}

export interface Scene extends Sheet, Size {
  /** Pixels to a unit of the scene. */
  scale: number;
  habit: Habit;
}

interface Attempt {
  choice: Choice;
  block: Block;
  /** The height that it needs, over the height that there is. */
  fullness: number;
}

function castOf(box: Box): string {
  return `${box.uid}:${box.room}:${box.peak}(${box.children.map(castOf).join()})`;
}

/** The first that fits, or else the least tall. */
function bestOf(choices: readonly Choice[], attempt: (choice: Choice) => Attempt): Attempt {
  let best: Attempt | undefined;
  for (const choice of choices) {
    const next = attempt(choice);
    if (next.fullness <= 1) return next;
    if (!best || next.fullness < best.fullness - 0.02) best = next;
  }
  return best as Attempt;
}

/** When boxes come or go, tiles may change size, but things move to other places only if they must. */
function preferring(before: Choice | undefined, choices: readonly Choice[]): Choice[] {
  const alike = ({ headings, aside, tileWidth, scale }: Choice): boolean =>
    headings === before?.headings && aside === before.aside && tileWidth >= CARD_WIDTH && scale >= 1;
  return [...choices.filter(alike), ...choices.filter((choice) => !alike(choice))];
}

/** Lays the model out at the most generous size that fits; if none does, at the least tall, to be scrolled. */
export function arrange(model: StageModel, viewport: Viewport, nowMs: number, before?: Habit): Scene {
  const { textScale, interactive, reports = 'always' } = viewport;
  const [width, height] = [viewport.width / textScale, (viewport.height ?? FREE_HEIGHT) / textScale];
  const boxes = model.groups.flatMap((group) => group.boxes);
  const bothApis = new Set(boxes.flatMap(({ kind, api }) => (kind === 'NodePool' ? [] : api))).size > 1;
  const hasPods = model.sides.some((side) => side.hasPods);
  const narrow = width < NARROW_WIDTH;
  const [margin, padding] = narrow ? [{ x: 6, y: 10 }, 8] : [{ x: 12, y: 10 }, 12];
  const attempt = (choice: Choice): Attempt => {
    const look = { ...choice, tile: tileSize(choice, hasPods), padding, bothApis, interactive, reports, nowMs };
    const block = compose(model, look, width / choice.scale - 2 * margin.x);
    const tooWide = (block.width + 2 * margin.x) * choice.scale > width + 1;
    return { choice, block, fullness: ((block.height + 2 * margin.y) * choice.scale) / height + (tooWide ? 1000 : 0) };
  };
  const featured = featuredGroups(model);
  const setting = [width, featured[0]?.id].join();
  const cast = [
    Math.round(height / HEIGHT_STEP),
    boxes.length,
    hasPods,
    ...featured.flatMap((group) => group.boxes.map(castOf)),
  ].join();
  const known = before?.setting === setting ? before : undefined;
  const again = known?.cast === cast ? attempt(known.choice) : undefined;
  const { choice, block, fullness } =
    again && again.fullness <= (known?.scrolls ? 1000 : MOST_SQUEEZE)
      ? again
      : bestOf(preferring(known?.choice, choicesFor(model, width)), attempt);

  const scale = choice.scale / (viewport.height && fullness > 1 && fullness <= MOST_SQUEEZE ? fullness : 1);
  const size = {
    width: width / scale,
    height: Math.max(viewport.height ? height / scale : 0, block.height + 2 * margin.y),
  };
  const drawn = { width: narrow ? size.width - 2 * margin.x : block.width, height: block.height };
  const sheet: Sheet = { glyphs: [], controls: [] };
  block.draw({ x: (size.width - drawn.width) / 2, y: (size.height - drawn.height) / 2, ...drawn }, sheet);
  return {
    ...sheet,
    ...size,
    scale: scale * textScale,
    habit: { choice, setting, cast, scrolls: fullness > MOST_SQUEEZE },
  };
}
