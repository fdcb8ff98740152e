/** A chart, laid out. `scripts/chart-layouts.ts` makes these from the running charts when the page is built. */
export interface Drawing {
  root: Level;
  id: string;
  title: string;
  /** The name and title of the controller that runs it. */
  controller: string;
  controllerTitle: string;
  about: string;
  companion: boolean;
  initial: string;
  /** As XState's editor imports it. */
  source: string;
}

/** The children of one compound state, each of them folded, with the arrows among them. */
export interface Level {
  states: LaidState[];
  arrows: Arrow[];
}

/** A chart with some of its stages unfolded. */
export interface Figure {
  width: number;
  height: number;
  /** Each before those within it. */
  states: DrawnState[];
  arrows: Arrow[];
}

export type Point = [x: number, y: number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface LaidState extends Box {
  /** Its path, such as `syncReplicas.deleteMachine`. */
  name: string;
  about: string;
  lines: string[];
  inside?: Level;
  /** Whether it calls a server or sleeps, so that others can act before it goes on. */
  calls: boolean;
}

export interface DrawnState extends LaidState {
  /** It is a stage, and its states are drawn within it. */
  open: boolean;
}

export interface Arrow {
  /** The `arrowId` of each transition that lights it. One between two stages stands for all that leave the first. */
  lights: string[];
  /** Absent for an arrow between stages, and for the one to a stage's first state. */
  transition?: { from: string; to: string; event?: string; guard?: string };
  points: Point[];
  label?: Box & { lines: string[] };
  /** An arrow from a stage to a state within it begins at a dot. */
  start?: Box;
  /** An arrow out of its stage ends at a mark with the target's name. The mark for the resting state has none. */
  end?: Box & { text?: string };
}

export const LINE_HEIGHT = 14;
// No font is at hand during the build, so text is measured by its length.
const LETTER_WIDTH = 5.9;

export function wrap(text: string, letters: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && joined.length <= letters) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

export function widthOf(lines: string[]): number {
  return Math.ceil(Math.max(0, ...lines.map(({ length }) => length)) * LETTER_WIDTH);
}

export function pathData({ points }: Arrow): string {
  return `M${points.join('L')}`;
}

/** A level and all within it. */
export function levelsIn(level: Level): Level[] {
  return [level, ...level.states.flatMap(({ inside }) => (inside ? levelsIn(inside) : []))];
}

export function boundsOf(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** The last part of a state's path. */
export function lastName(state: string): string {
  return state.slice(state.lastIndexOf('.') + 1);
}

/** The paths of the states around a state, outermost first, and then its own. */
export function pathsTo(state: string): string[] {
  return state.split('.').map((_, index, names) => names.slice(0, index + 1).join('.'));
}
