import { required } from '../../engine/required';
import {
  boundsOf,
  LINE_HEIGHT,
  widthOf,
  wrap,
  type Arrow,
  type Box,
  type DrawnState,
  type Figure,
  type Level,
  type Point,
} from './drawing';

// Each level is laid out once, folded. To unfold a stage, its row makes room: its neighbours step aside, and the arrows
// that pass through the row take a detour. So any set of stages can be open, with no layout engine in the page.

const PADDING = 12;
const DETOUR_GAP = 6;
const STAGE_LETTERS = 60;

function boxesOf({ states, arrows }: Level): Box[] {
  return [...states, ...arrows.flatMap(({ label, start, end }) => [label, start, end].filter((box) => !!box))];
}

function withBoxes(arrow: Arrow, move: <B extends Box>(box: B) => B): Arrow {
  const { label, start, end } = arrow;
  return { ...arrow, label: label && move(label), start: start && move(start), end: end && move(end) };
}

/** The lines above and below a box that cut through no other. */
function rowAround(box: Box, boxes: readonly Box[]): [top: number, bottom: number] {
  const row = boundsOf(boxes.filter(({ y, height }) => y <= box.y + box.height && y + height >= box.y));
  return row.height > box.height ? rowAround(row, boxes) : [row.y - 2.5, row.y + row.height + 2.5];
}

/** Where a segment crosses a line, if it does. */
function crossing(from: Point | undefined, [x, y]: Point, line: number): number | undefined {
  return from && from[1] < line !== y < line ? x : undefined;
}

function grow(level: Level, name: string, width: number, height: number): Level {
  const stage: Box = required(level.states.find((state) => state.name === name));
  const [top, bottom] = rowAround(stage, boxesOf(level));
  const aside = Math.ceil((width - stage.width) / 2);
  const sideOf = (x: number): number => (x < stage.x ? -1 : x > stage.x + stage.width ? 1 : 0);
  /** How many of the arrows that cross a line lie further out than `x`, on its side. */
  const further = (line: number, x: number): number =>
    level.arrows
      .flatMap(({ points }) => points.flatMap((point, index) => crossing(points[index - 1], point, line) ?? []))
      .filter((other) => sideOf(other) === sideOf(x) && (other - x) * sideOf(x) > 0).length;
  const roomAt = (line: number): number =>
    DETOUR_GAP * Math.max(further(line, stage.x - 0.5), further(line, stage.x + stage.width + 0.5));
  const [above, below] = [roomAt(top), roomAt(bottom)];
  const lower = above + Math.max(0, Math.ceil(stage.y + height - bottom + 2.5)) + below;

  const moved = ([x, y]: Point): Point => {
    if (y < top || y > bottom) return [x, y < top ? y : y + lower];
    const leavesStage = sideOf(x) === 0 && y >= stage.y + stage.height - 1;
    return [x + sideOf(x) * aside, y + above + (leavesStage ? height - stage.height : 0)];
  };
  const move = <B extends Box>(box: B): B => {
    if (box === stage) return { ...box, x: box.x - aside, y: box.y + above, width: box.width + 2 * aside, height };
    const [x, y] = moved([box.x + box.width / 2, box.y]);
    return { ...box, x: x - box.width / 2, y };
  };
  const detour = (from: Point | undefined, to: Point): Point[] => {
    const [entry = [], exit = []] = [top, bottom].map((line): Point[] => {
      const x = crossing(from, to, line);
      if (x === undefined || sideOf(x) === 0) return [];
      const offset = DETOUR_GAP * further(line, x);
      const y = line === top ? top + offset : bottom + lower - offset;
      return [
        [x, y],
        [x + sideOf(x) * aside, y],
      ];
    });
    const downwards = [...entry, ...exit.toReversed()];
    return from && from[1] > to[1] ? downwards.toReversed() : downwards;
  };
  return {
    states: level.states.map(move),
    arrows: level.arrows.map((arrow) => ({
      ...withBoxes(arrow, move),
      points: arrow.points.flatMap((point, index) => [...detour(arrow.points[index - 1], point), moved(point)]),
    })),
  };
}

function shifted(
  { states, arrows }: Pick<Figure, 'states' | 'arrows'>,
  dx: number,
  dy: number,
): Pick<Figure, 'states' | 'arrows'> {
  const move = <B extends Box>(box: B): B => ({ ...box, x: box.x + dx, y: box.y + dy });
  return {
    states: states.map(move),
    arrows: arrows.map((arrow) => ({
      ...withBoxes(arrow, move),
      points: arrow.points.map(([x, y]): Point => [x + dx, y + dy]),
    })),
  };
}

export function unfold(folded: Level, isOpen: (stage: string) => boolean): Figure {
  const opened = new Map<string, { figure: Figure; lines: string[]; headHeight: number }>();
  let level = folded;
  for (const { name, about, inside, width } of folded.states) {
    if (!inside || !isOpen(name)) continue;
    const [figure, lines] = [unfold(inside, isOpen), wrap(about, STAGE_LETTERS)];
    const headHeight = 24 + lines.length * LINE_HEIGHT;
    opened.set(name, { figure, lines, headHeight });
    level = grow(level, name, Math.max(width, widthOf(lines) + 2 * PADDING, figure.width), headHeight + figure.height);
  }
  const arrows = [...level.arrows];
  const states = level.states.flatMap((state): DrawnState[] => {
    const stage = opened.get(state.name);
    if (!stage) return [{ ...state, open: false }];
    const within = shifted(stage.figure, state.x + (state.width - stage.figure.width) / 2, state.y + stage.headHeight);
    arrows.push(...within.arrows);
    return [{ ...state, lines: stage.lines, open: true }, ...within.states];
  });
  const corners = level.arrows.flatMap(({ points }) => points.map(([x, y]): Box => ({ x, y, width: 0, height: 0 })));
  const { x, y, width, height } = boundsOf([...boxesOf(level), ...corners]);
  return {
    ...shifted({ states, arrows }, PADDING - x, PADDING - y),
    width: width + 2 * PADDING,
    height: height + 2 * PADDING,
  };
}
