import { compareMoments, type Moment } from '../session/moment';
import type { Session } from '../session/session.svelte';
import { Pace } from './pace';
import type * as playbackQueries from './playback.query';

export const SPEEDS = [0.5, 1, 2, 4, 16] as const;

/** A frame after a pause of the tab must not skip what happened. */
const LONGEST_FRAME_MS = 100;

/** Moves a session's playhead. */
export class Player {
  playing = $state(false);
  speed = $state(1);
  /** A pointer is dragging the playhead, so drawings should not animate. */
  scrubbing = $state(false);
  /** Steps go write by write, not from one narrated change to the next. */
  fine = $state(false);
  readonly pace: Pace;
  readonly atEnd: boolean;
  private frame = 0;
  /** Finer than the session's moment, which stands still while playback rests on a beat. */
  private reached = $state.raw<{ position: number; moment: Moment }>();

  constructor(private readonly session: Session) {
    this.pace = $derived(new Pace(session.run?.beats ?? []));
    this.atEnd = $derived(!!session.run && compareMoments(session.moment, session.run.end) >= 0);
  }

  /** The playhead, in playback time. */
  get position(): number {
    const { reached, session } = this;
    return reached?.moment === session.moment ? reached.position : this.pace.positionOf(session.moment);
  }

  play(): void {
    const { run } = this.session;
    if (this.playing || !run) return;
    this.session.quiz.moveOn();
    if (this.atEnd) this.session.seek(compareMoments(run.opening, run.end) < 0 ? run.opening : run.start);
    // Whoever presses Play has already read what is on the stage.
    this.reached = { position: this.pace.afterRest(this.position), moment: this.session.moment };
    this.playing = true;
    let lastMs = performance.now();
    const advance = (): void => {
      const nowMs = performance.now();
      const elapsedMs = Math.min(LONGEST_FRAME_MS, nowMs - lastMs);
      lastMs = nowMs;
      this.frame = requestAnimationFrame(advance);
      const position = this.position + elapsedMs * this.speed * this.pace.compression;
      const stop = this.stopAhead();
      if (stop && position >= this.pace.positionOf(stop)) this.session.seek(stop);
      else this.moveTo(position);
    };
    this.frame = requestAnimationFrame(advance);
  }

  pause(): void {
    cancelAnimationFrame(this.frame);
    this.playing = false;
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  moveTo(position: number): void {
    const moment = this.pace.momentAt(position);
    if (compareMoments(moment, this.session.moment) !== 0) this.session.moment = moment;
    this.reached = { position, moment: this.session.moment };
  }

  /** To the next or the previous change that is narrated, or if `fine`, write. */
  step(direction: 1 | -1, fine: boolean = this.fine): void {
    this.session.quiz.moveOn();
    if (fine) return void this.stepWrite(direction);
    const { moment } = this.session;
    const beyond = this.pace.beats.filter(
      (beat): boolean => beat.weight === 'major' && compareMoments(beat, moment) * direction > 0,
    );
    const beat = direction > 0 ? beyond[0] : beyond.at(-1);
    if (beat) this.session.seek(beat);
  }

  async stepWrite(direction: 1 | -1): Promise<void> {
    const { session } = this;
    this.pause();
    const moment = await session.queries<typeof playbackQueries>().neighbouringWrite(session.moment, direction);
    if (moment) session.seek(moment);
  }

  /** The next question or answer, or else the end. */
  private stopAhead(): Moment | undefined {
    const { session } = this;
    const { barrier } = session.quiz;
    return barrier && compareMoments(session.moment, barrier) < 0 ? barrier : session.run?.end;
  }
}
