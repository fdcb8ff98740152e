import type { Citation, Comparison, SwitchRead } from '../../cluster/why/reason';
import type { Transition } from '../../engine/trace';
import type { Arrow } from './drawing';

type Light = 'taken' | 'refused' | 'ahead';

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

/** One reconcile, as far as the playhead has come. */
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
  /** The state in which it went wrong. */
  wrongTurn?: string;
  /** With the stages around them. */
  visited: string[];
  /** By `arrowId`. */
  arrows: Record<string, Light>;
  steps: PathStep[];
  current: number;
  stepsBefore: number;
  stepsAfter: number;
}

export interface ChartMoment {
  chart?: string;
  /** The charts that make a reconcile in this run. */
  running: string[];
  /** The charts that run for the selection, its lifecycle first. */
  selected: string[];
  /** The switches that each state reads in this run. */
  switches: Record<string, string[]>;
  path?: LitPath;
  previous?: { number: number; endMs: number };
  next?: { number: number; endMs: number };
}

export function arrowId({ from, event, guard }: Transition): string {
  return `${from} ${event ?? ''} ${guard ?? ''}`;
}

/** An arrow that stands for several transitions shows only that one of them is taken. */
export function lightOf({ lights, transition }: Arrow, path: LitPath | undefined): Light | 'unlit' {
  const shown: Light[] = transition ? ['taken', 'ahead', 'refused'] : ['taken', 'ahead'];
  return shown.find((light) => lights.some((id) => path?.arrows[id] === light)) ?? 'unlit';
}

export interface ChartChoice {
  /** Without it, the selection's lifecycle, or else the chart that the narration is about. */
  chart?: string;
  selection?: string;
  /** Picks a reconcile by its number. */
  pinned?: number;
  /** As for the narration: a playhead that stands on a lesser write is about that write. */
  exact?: boolean;
  /** The wrong turn that the playhead stands on: its reconcile, by its index in the trace, and its state. */
  turn?: { reconcile: number; stage?: string; decision?: string; wrong: boolean };
}
