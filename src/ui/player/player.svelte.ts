import { compareMoments, type Moment } from '../session/moment';
import type { SessionState } from '../session/state';
import { Pace } from './pace';
import type * as playbackQueries from './playback.query';

export const SPEEDS = [0.5, 1, 2, 4, 16] as const;

/** Above this speed, one change would not end before the next began. */
const FASTEST_FOLLOWED = 2;

/** In a race, words that changed with every frame would be only a blur. */
const GLIMPSE_GAP_MS = 150;

/** A frame after a pause of the tab must not skip what happened. */
const LONGEST_FRAME_MS = 100;

/** How long a replay rests on the moment before its first step, and then on each. */
const REPLAY_REST_MS = { first: 700, step: 2600 };

interface Host extends SessionState {
  readonly turn: { readonly here: { way: readonly Moment[] } | undefined };
  readonly runner: { readonly computing: boolean; resume(): void };
  readonly quiz: { readonly barrier: Moment | undefined; moveOn(): void };
}

/** Moves a session's playhead. */
export class Player {
  playing = $state(false);
  speed = $state(1);
  /** A pointer is dragging the playhead, so drawings should not animate. */
  scrubbing = $state(false);
  /** Steps go write by write, not from one narrated change to the next. */
  fine = $state(false);
  /** While the way to a wrong turn is replayed: which of its steps is shown. */
  replaying = $state.raw<{ step: number; steps: number }>();
  readonly pace: Pace;
  readonly atEnd: boolean;
  /** The playhead, for what is put in words. While `racing`, it moves only a few times a second. */
  readonly glimpsed: Moment;
  private lastGlimpse: { moment: Moment; sinceMs: number } | undefined;
  private frame = 0;
  private replayed: readonly Moment[] | undefined;
  /** Finer than the session's moment, which stands still while playback rests on a keyframe. */
  private reached = $state.raw<{ pace: Pace; position: number; moment: Moment }>();

  constructor(private readonly session: Host) {
    this.pace = $derived(new Pace(session.run?.keyframes ?? []));
    this.atEnd = $derived(this.atLastKnown && !session.run?.partial);
    this.glimpsed = $derived(this.glimpse());
  }

  /** The playhead, in playback time. */
  get position(): number {
    const { reached, session, pace } = this;
    if (reached?.moment !== session.moment) return pace.positionOf(session.moment);
    if (reached.pace === pace) return reached.position;
    // The run has grown, and its pace with it. What has passed of a rest stays passed.
    return pace.positionOf(session.moment) + reached.position - reached.pace.positionOf(session.moment);
  }

  /** The playhead was put where it is, so even a lesser write there is told. */
  get exact(): boolean {
    return !!this.replaying || (!this.playing && !this.scrubbing);
  }

  /** Changes come too fast to be followed one by one. */
  get racing(): boolean {
    return this.playing && this.speed * this.pace.compression > FASTEST_FOLLOWED;
  }

  private get atLastKnown(): boolean {
    const { run, moment } = this.session;
    return !!run && compareMoments(moment, run.end) >= 0;
  }

  /** Whoever presses Play has already read what is on the stage, so it does not `rest` there unless told to. */
  play({ rest = false }: { rest?: boolean } = {}): void {
    const { run, runner } = this.session;
    if (this.playing || !run) return;
    this.session.quiz.moveOn();
    if (this.atEnd) this.session.seek(compareMoments(run.opening, run.end) < 0 ? run.opening : run.start);
    else if (this.atLastKnown) runner.resume();
    const { pace, position } = this;
    this.reached = { pace, position: rest ? position : pace.afterRest(position), moment: this.session.moment };
    this.eachFrame((elapsedMs) => this.playFor(elapsedMs));
  }

  /** Rests on each of a few moments, and stops at the last. */
  replay(way: readonly Moment[]): void {
    const { session } = this;
    const steps = way.length - 1;
    let leftMs = 0;
    const show = (step: number): void => {
      session.seek(way[step] as Moment);
      if (step === steps) return;
      [this.replaying, leftMs] = [{ step, steps }, step === 0 ? REPLAY_REST_MS.first : REPLAY_REST_MS.step];
      this.eachFrame((elapsedMs) => (leftMs -= elapsedMs * this.speed) <= 0 && show(step + 1));
    };
    this.replayed = way;
    show(0);
  }

  pause(): void {
    cancelAnimationFrame(this.frame);
    this.playing = false;
    this.replaying = undefined;
  }

  /** At a wrong turn, the first Play replays the way there, and the next goes on. */
  toggle(): void {
    const way = this.session.turn.here?.way;
    if (this.playing) this.pause();
    else if (way && way !== this.replayed && !this.session.behind) this.replay(way);
    else this.play();
  }

  moveTo(position: number): void {
    const { pace, session } = this;
    const moment = pace.momentAt(position);
    // A playhead between two keyframes must not fall back to the one before.
    const order = compareMoments(moment, session.moment);
    if (this.playing ? order > 0 : order !== 0) session.moment = moment;
    this.reached = { pace, position, moment: session.moment };
  }

  /** To the next or the previous change that is narrated, or if `fine`, write. */
  step(direction: 1 | -1, fine: boolean = this.fine): void {
    this.session.quiz.moveOn();
    if (fine) return void this.stepWrite(direction);
    const { moment } = this.session;
    const beyond = this.pace.keyframes.filter(
      (keyframe) => keyframe.weight === 'major' && compareMoments(keyframe, moment) * direction > 0,
    );
    const keyframe = direction > 0 ? beyond[0] : beyond.at(-1);
    if (keyframe) this.session.seek(keyframe);
  }

  async stepWrite(direction: 1 | -1): Promise<void> {
    const { session } = this;
    this.pause();
    const moment = await session.queries<typeof playbackQueries>().neighbouringWrite(session.moment, direction);
    if (moment) session.seek(moment);
  }

  private glimpse(): Moment {
    const [{ moment }, last, sinceMs] = [this.session, this.lastGlimpse, performance.now()];
    // `reached` changes with every frame, also while the moment rests.
    const waits = this.racing && !!this.reached && sinceMs - (last?.sinceMs ?? 0) < GLIMPSE_GAP_MS;
    if (last && (waits || last.moment === moment)) return last.moment;
    this.lastGlimpse = { moment, sinceMs };
    return moment;
  }

  private eachFrame(reconcile: (elapsedMs: number) => unknown): void {
    this.playing = true;
    let lastMs = performance.now();
    const advance = (): void => {
      const nowMs = performance.now();
      const elapsedMs = Math.min(LONGEST_FRAME_MS, nowMs - lastMs);
      lastMs = nowMs;
      this.frame = requestAnimationFrame(advance);
      reconcile(elapsedMs);
    };
    this.frame = requestAnimationFrame(advance);
  }

  /** At the end of what is computed so far, playback waits for more. */
  private playFor(elapsedMs: number): void {
    const { pace, session } = this;
    const position = this.position + elapsedMs * this.speed * pace.compression;
    const stop = this.stopAhead();
    if (!stop || position < pace.positionOf(stop)) this.moveTo(position);
    else if (stop === session.run?.end && session.runner.computing) this.moveTo(pace.length);
    else session.seek(stop);
  }

  /** The next question or answer, or else the end. */
  private stopAhead(): Moment | undefined {
    const { session } = this;
    const { barrier } = session.quiz;
    return barrier && compareMoments(session.moment, barrier) < 0 ? barrier : session.run?.end;
  }
}
