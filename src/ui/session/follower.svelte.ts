import { opensAtWrongTurn } from '../../scenario/wrong-opening';
import type { Place } from '../document/document.svelte';
import { sameRun, type Draft } from '../document/revision';
import type * as playbackQueries from '../player/playback.query';
import type { Player } from '../player/player.svelte';
import type { Turn } from '../story/turn.svelte';
import type { RunSummary } from '../worker/summary';
import { compareMoments, type Moment } from './moment';
import { afterEdit, afterLink, type Readiness } from './readiness';
import type { Job, Runner } from './runner.svelte';
import type { SessionState } from './state';

/** Where the playhead goes once a run is computed: a moment, a millisecond, or a choice made from the run. */
export type Landing = Moment | number | ((run: RunSummary) => Moment | number);

interface Host extends SessionState {
  readonly runner: Runner;
  readonly player: Player;
  readonly turn: Turn;
  setParam(name: string, value: string | undefined): void;
}

/** Brings a session's stage up to its document. Of several requests, only the latest is carried out. */
export class Follower {
  /** Another document will take the open one's place, as soon as its run can be shown. */
  leaving = $state(false);
  /** Tells whether the latest change came to be shown. */
  done = Promise.resolve(true);
  private bound = $state.raw<{ atMs: number; from: Moment }>();
  private turn = 0;

  constructor(private readonly session: Host) {}

  /** The time that the playhead is bound for, while the run has not come so far and the reader has not moved it. */
  get boundMs(): number | undefined {
    return this.bound?.from === this.session.moment ? this.bound.atMs : undefined;
  }

  /** If the run fails or is cancelled, the document returns to what the stage shows. */
  follow(landing?: Landing, ready?: Readiness): Promise<boolean> {
    const { session } = this;
    if (this.leaving || !session.run) return Promise.resolve(false);
    const draft = session.wanted;
    const computed = this.compute(draft, () => {
      if (!session.behind && landing === undefined) return undefined;
      const place = landing ?? this.samePlace();
      const reachMs = typeof place === 'object' ? place.atMs : typeof place === 'number' ? place : undefined;
      return { draft, reachMs, ready: ready ?? afterEdit(reachMs), adopt: this.adopter(draft, place, reachMs) };
    });
    const { turn } = this;
    return (this.done = computed.then(() => {
      if (turn !== this.turn) return !this.leaving && this.done;
      if (!session.behind) return true;
      this.fallBack();
      return false;
    }));
  }

  /** Runs the draft of another document. `enter` is called just as its run is first shown. */
  async leaveFor(draft: Draft, place: Place, enter: () => void): Promise<boolean> {
    this.leaving = true;
    const ready = afterLink(place.atMs, draft.scenario.category);
    const adopt = this.opener(draft, place, enter);
    const computed = this.compute(draft, () => ({ draft, ready, adopt }));
    const { turn } = this;
    const ran = await computed;
    if (turn !== this.turn) return false;
    this.leaving = false;
    // The open document may have changed meanwhile.
    void this.follow();
    return ran;
  }

  cancel(): void {
    const { session } = this;
    session.runner.stop(() => {
      // Only ending the worker stops a slice, and then the run that is shown must be computed again.
      session.simulator.end();
      const { run, draft, moment } = session;
      if (!run) return void (session.failure = { title: 'The simulation was cancelled', problems: [] });
      const reachMs = run.partial ? run.end.atMs : Infinity;
      const ready: Readiness = ({ nowMs }) => nowMs >= reachMs;
      void session.runner.start(() => ({ draft, reachMs, halts: true, ready, adopt: this.adopter(draft, moment) }));
    });
  }

  private compute(draft: Draft, makeJob: () => Job | undefined): Promise<boolean> {
    const { session } = this;
    const turn = ++this.turn;
    if (!sameRun(draft, session.draft)) session.player.pause();
    session.runner.abandonFor(draft);
    return session.runner.start(() => (turn === this.turn ? makeJob() : undefined));
  }

  private fallBack(): void {
    const { session } = this;
    const from = session.result?.from ?? session.moment;
    session.result = undefined;
    if (session.behind) session.document.fallBackTo(session.draft, 'Its run failed, or was cancelled.');
    // What is shown and is no revision of the document can only be a result.
    if (session.behind) session.result = { ...session.draft, from };
  }

  /** A bug is shown where it broke, and then at its wrong turn, which takes a little longer to find. */
  private opener(draft: Draft, place: Place, enter: () => void): Job['adopt'] {
    const { session } = this;
    const free = place.atMs === undefined && place.params.from !== 'start';
    const brokeAt = ({ steps, obstacles, partial }: RunSummary): Moment | undefined =>
      free && !partial && obstacles.length === 0 && opensAtWrongTurn(draft.scenario, steps)
        ? steps.find(({ held }) => held === false)?.decision
        : undefined;
    const adopt = this.adopter(draft, (run) => brokeAt(run) ?? landingAt(place, run), place.atMs, enter);
    return async (run, first): Promise<void> => {
      await adopt(run, first);
      const broke = brokeAt(run);
      if (!broke || compareMoments(broke, session.moment) !== 0) return;
      if (draft.scenario.steps?.some(({ predict }) => predict)) session.setParam('predict', 'off');
      void session.turn.visit();
    };
  }

  /** A partial run may not reach the landing yet, so each longer one lands again, until the reader moves the playhead. */
  private adopter(draft: Draft, landing: Landing, atMs?: number, onFirst?: () => void): Job['adopt'] {
    const { session } = this;
    const { player } = session;
    let landed: Moment | undefined;
    const unmoved = (): boolean => session.moment === landed && !player.playing;
    return async (run, first): Promise<void> => {
      const moment = first || unmoved() ? await this.landed(run, landing) : undefined;
      if (first) {
        onFirst?.();
        [session.scenario, session.variant, session.failure] = [draft.scenario, run.variant, undefined];
      }
      session.run = run;
      if (!moment || !(first || unmoved())) return;
      const { playing } = player;
      session.seek(moment);
      landed = session.moment;
      this.bound = run.partial && atMs !== undefined && atMs > landed.atMs ? { atMs, from: landed } : undefined;
      // Play was pressed while the run was on its way.
      if (playing && !onFirst && !player.atEnd) player.play({ rest: true });
    };
  }

  /** Another run has other writes, so the place is kept by time, or as the opening or the end. */
  private samePlace(): Landing {
    const { run, moment, player } = this.session;
    if (!run || compareMoments(moment, run.opening) === 0) return ({ opening }): Moment => opening;
    return player.atEnd ? ({ end }) => end : (this.boundMs ?? moment.atMs);
  }

  private async landed(run: RunSummary, landing: Landing): Promise<Moment> {
    const place = typeof landing === 'function' ? landing(run) : landing;
    return typeof place === 'number' ? this.session.queries<typeof playbackQueries>().momentAt(place) : place;
  }
}

function landingAt({ atMs, write, traceHash }: Place, run: RunSummary): Moment | number {
  if (atMs === undefined) return run.opening;
  const exact = write !== undefined && (traceHash ?? run.traceHash) === run.traceHash;
  return exact ? { atMs, writeCount: run.start.writeCount + write } : atMs;
}
