import type { Citation, Comparison, SwitchRead } from '../../cluster/why/reason';

export interface PathStep {
  state: string;
  /** False for a step that the playhead has not come to. */
  reached: boolean;
  /** Its call failed. */
  failed: boolean;
  comparisons: Comparison[];
  switches: SwitchRead[];
  notes: { text: string; citation: Citation }[];
}

/** One pass, as far as the playhead has come. */
export interface LitPath {
  /** Of the object that it reconciled. */
  name: string;
  startMs: number;
  repeats: number;
  woken: string;
  /** The sentence of its last decision that was more than bookkeeping. */
  decision?: string;
  error?: string;
  /** Where the chart is at the playhead. */
  state: string;
  /** The state to bring into view. */
  focus: string;
  visited: string[];
  /** By `arrowId`. */
  arrows: Record<string, 'taken' | 'refused' | 'ahead'>;
  steps: PathStep[];
  current: number;
  stepsBefore: number;
  stepsAfter: number;
}

export interface ChartMoment {
  chart?: string;
  /** The charts that make a pass in this run. */
  running: string[];
  /** The switches that each state reads in this run. */
  switches: Record<string, string[]>;
  path?: LitPath;
  previous?: { number: number; endMs: number };
  next?: { number: number; endMs: number };
}

export function arrowId(from: string, event: string | undefined, guard: string | undefined): string {
  return `${from} ${event ?? ''} ${guard ?? ''}`;
}

export interface ChartChoice {
  /** Without it, whichever chart acted last. */
  chart?: string;
  selection?: string;
  /** Picks a pass by its number. */
  pinned?: number;
}
