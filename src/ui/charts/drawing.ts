/** A chart, laid out. `scripts/chart-layouts.ts` makes these from the running charts when the page is built. */
export interface Drawing extends Figure {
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

export interface Figure {
  width: number;
  height: number;
  /** Each before those within it. */
  states: DrawnState[];
  arrows: Arrow[];
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface DrawnState extends Box {
  /** Its path, such as `syncReplicas.deleteMachine`. */
  name: string;
  about: string;
  lines: string[];
  compound: boolean;
  /** Whether it calls a server or sleeps, so that others can act before it goes on. */
  calls: boolean;
}

export interface Arrow {
  /** The `arrowId` of each transition that lights it. One between two stages stands for all that leave the first. */
  lights: string[];
  /** Absent for an arrow between stages, and for the one to a stage's first state. */
  transition?: { from: string; to: string; event?: string; guard?: string };
  path: string;
  label?: Box & { lines: string[] };
  /** An arrow from a stage to a state within it begins at a dot. */
  start?: Box;
  /** An arrow out of its stage ends at a mark with the target's name. The mark for the resting state has none. */
  end?: Box & { text?: string };
}

export const LINE_HEIGHT = 14;

/** The last part of a state's path. */
export function lastName(state: string): string {
  return state.slice(state.lastIndexOf('.') + 1);
}

/** The paths of the states around a state, outermost first, and then its own. */
export function pathsTo(state: string): string[] {
  return state.split('.').map((_, index, names) => names.slice(0, index + 1).join('.'));
}
