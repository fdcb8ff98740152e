/** A chart, laid out. `scripts/chart-layouts.ts` makes these from the running charts when the page is built. */
export interface Drawing {
  id: string;
  title: string;
  /** The name and title of the controller that runs it. */
  controller: string;
  controllerTitle: string;
  about: string;
  companion: boolean;
  initial: string;
  width: number;
  height: number;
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
  name: string;
  about: string;
  lines: string[];
  /** Whether it calls a server or sleeps, so that others can act before it goes on. */
  calls: boolean;
}

export interface Arrow {
  from: string;
  to: string;
  /** Absent for an eventless transition. */
  event?: string;
  guard?: string;
  path: string;
  label?: Box & { lines: string[] };
  /** An arrow back to the resting state ends at a mark of its own, here, instead of crossing the chart. */
  end?: Box;
}

export const LINE_HEIGHT = 14;
