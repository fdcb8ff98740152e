import type { ReconcileRecord, Write } from '../../api/object';
import type { Note } from '../../engine/rule';
import type { Finding } from '../../engine/trace';
import type { StepResult } from '../../scenario/simulate';
import type { Moment } from '../session/moment';

/** A moment at which playback rests. */
export interface Keyframe extends Moment {
  /** A `major` one is narrated, and a step stops at it. */
  weight: 'major' | 'minor';
  /** At normal speed; a second by default. */
  restMs?: number;
  /** Below 1 where playback hurries: it shortens the rest, and the idle time after it. */
  share?: number;
}

/** What a major keyframe tells of. */
export type NarratedEvent =
  | { type: 'write'; write: Write; alike: readonly Write[] }
  | { type: 'wait'; reconcile: ReconcileRecord; note: Note }
  | { type: 'finding'; finding: Finding }
  | { type: 'step' | 'action' | 'verdict'; step: StepResult };

export interface NarratedKeyframe extends Keyframe {
  restMs: number;
  events: NarratedEvent[];
}
