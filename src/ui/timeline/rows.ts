import type { Key } from '../../api/key';
import type { Moment } from '../session/moment';

export interface Stretch {
  phase: string;
  fromMs: number;
  toMs: number;
}

export interface Lifeline {
  key: Key;
  name: string;
  /** Its template revision, as on the stage. */
  hue?: number;
  /** Its name is also a Machine's in the other API. */
  mirrored: boolean;
  stretches: Stretch[];
}

/** A write. It `acts` if it changes machines or counts. */
export interface Mark extends Moment {
  acts: boolean;
}

export interface Lane {
  actor: string;
  title: string;
  chart?: string;
  writes: number;
  /** Of very many writes, only as many as can be told apart. */
  marks: Mark[];
}

/** The write that a finding goes back to. */
export interface FindingCause extends Moment {
  actor: string;
  who: string;
  text: string;
}

export interface TimelineRows {
  lifelines: Lifeline[];
  /** How many machines nothing happens to. They have no lifeline. */
  untouched: number;
  lanes: Lane[];
  /** When something changed. */
  times: number[];
}
