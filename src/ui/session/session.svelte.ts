import type { Key } from '../../api/key';
import { formatDuration } from '../../engine/duration';
import type { Action, Scenario } from '../../scenario/format';
import type { Problem } from '../../scenario/problem';
import { Quiz } from '../course/quiz.svelte';
import { problemsOf } from '../editor/problems';
import type * as playbackQueries from '../player/playback.query';
import { Player } from '../player/player.svelte';
import { Cancelled, Simulator, type Queries, type Tasks } from '../worker/simulator';
import type { RunSummary } from '../worker/summary';
import type { Draft } from './computation.svelte';
import { compareMoments, type Moment } from './moment';
import { afterAction, afterEdit, afterLink, type Readiness } from './readiness';
import { Runner, type Job } from './runner.svelte';
import { watchQuery, type Watched } from './watch.svelte';

export type { Draft };

/** Where the playhead goes once a run is computed: a moment, a millisecond, or a choice made from the run. */
export type Landing = Moment | number | ((run: RunSummary) => Moment | number);

/** Something that went wrong, for the page to show. */
export interface Failure {
  title: string;
  problems: readonly Problem[];
}

let nextSlot = 0;

/** The page's whole state: a scenario, a variant and a playhead. Its values are plain, and replaced, never changed. */
export class Session {
  /** Names this session's run in the worker. */
  readonly slot = nextSlot++;
  /** `scenario`, `variant` and `run` change together. `run` is replaced by a longer one while it is `partial`. */
  scenario = $state.raw<Scenario>({ format: 1 });
  variant = $state<string>();
  run = $state.raw<RunSummary>();
  /** The playhead. Move it with `seek`. */
  moment = $state.raw<Moment>({ atMs: 0, writeCount: 0 });
  selection = $state<Key>();
  /** Names of objects that the reader points at, to be lit on the stage. */
  highlighted = $state.raw<readonly string[]>([]);
  /** Further link parameters, such as the open view. Set them with `setParam`. */
  params = $state.raw<Readonly<Record<string, string>>>({});
  /** The whole view that is open, also while a dialog over it has taken the `view` parameter. */
  pageView = $state<string>();
  failure = $state.raw<Failure>();
  readonly player: Player = new Player(this);
  readonly quiz: Quiz = new Quiz(this);
  readonly runner: Runner = new Runner(this);
  private past = $state.raw<readonly Draft[]>([]);
  private future = $state.raw<readonly Draft[]>([]);

  /** Give a second session the first one's `simulator`, and both runs stay in one worker. */
  constructor(readonly simulator: Simulator = new Simulator()) {}

  get draft(): Draft {
    return { scenario: this.scenario, variant: this.variant };
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** The exports of a `*.query.ts` module, run on this session's run. Import the module as a type only. */
  queries<Module>(): Queries<Module> {
    return this.simulator.queries<Module>(this.slot);
  }

  tasks<Module>(): Tasks<Module> {
    return this.simulator.tasks<Module>();
  }

  /** Keeps a query's answer fresh as its arguments and the run change. Call it while a component is set up. */
  watch<Query extends (...args: never) => Promise<unknown>, const Args extends Readonly<Parameters<Query>>>(
    query: Query,
    args: () => Args | undefined,
  ): Watched<Awaited<ReturnType<Query>>> {
    return watchQuery(query, () => this.run && args());
  }

  setParam(name: string, value: string | undefined): void {
    if (this.params[name] === value) return;
    const others = Object.entries(this.params).filter(([other]): boolean => other !== name);
    this.params = Object.fromEntries(value === undefined ? others : [...others, [name, value]]);
  }

  /** Pauses, and moves the playhead. */
  seek({ atMs, writeCount }: Moment): void {
    this.player.pause();
    this.moment = this.run ? within(this.run, { atMs, writeCount }) : this.moment;
  }

  /** Seeks to just after every write of a millisecond. */
  async seekMs(atMs: number): Promise<void> {
    this.seek(await this.queries<typeof playbackQueries>().momentAt(Math.round(atMs)));
  }

  /**
   * Starts afresh with another scenario. Like every edit, it tells whether the scenario ran, as soon as it is shown.
   * `nearMs` says where a landing that is a function will be, if not at the opening.
   */
  open(draft: Draft, landing: Landing = ({ opening }): Moment => opening, nearMs?: number): Promise<boolean> {
    this.runner.abandon();
    const forget = (): void => {
      [this.past, this.future, this.selection] = [[], [], undefined];
      this.quiz.forget();
    };
    return this.change(() => draft, landing, forget, afterLink(nearMs, draft.scenario.category === 'fleet'));
  }

  /** Changes the scenario or the variant, as one step to undo. The playhead stays, unless told where to go. */
  replace(
    edit: Partial<Draft> | ((draft: Draft) => Partial<Draft>),
    landing?: Landing,
    ready?: Readiness,
  ): Promise<boolean> {
    return this.change(
      () => ({ ...this.draft, ...(typeof edit === 'function' ? edit(this.draft) : edit) }),
      landing,
      (before): void => {
        [this.past, this.future] = [before ? [...this.past, before] : [], []];
      },
      ready,
    );
  }

  /** Adds an action at the playhead, and plays on from its first write. Without `play`, it waits for the action's end. */
  async act(action: Omit<Action, 'at'>, { play = true }: { play?: boolean } = {}): Promise<boolean> {
    const { moment } = this;
    const added = { at: formatDuration(moment.atMs), ...action };
    let index = 0;
    const ran = await this.replace(
      ({ scenario }) => {
        index = scenario.actions?.length ?? 0;
        return { scenario: { ...scenario, actions: [...(scenario.actions ?? []), added] } };
      },
      play ? moment.atMs : moment,
      afterAction(moment.atMs, () => (play ? undefined : index)),
    );
    if (ran && play && !this.player.atEnd) this.player.play({ rest: true });
    return ran;
  }

  undo(): Promise<boolean> {
    return this.change(
      () => this.past.at(-1),
      undefined,
      (before): void => {
        [this.past, this.future] = [this.past.slice(0, -1), before ? [...this.future, before] : this.future];
      },
    );
  }

  /** Undoes the last edit, and leaves nothing to redo. */
  async retract(): Promise<void> {
    if (await this.undo()) this.future = [];
  }

  redo(): Promise<boolean> {
    return this.change(
      () => this.future.at(-1),
      undefined,
      (before): void => {
        [this.past, this.future] = [before ? [...this.past, before] : this.past, this.future.slice(0, -1)];
      },
    );
  }

  /** Stops computing. The run that is shown stays, as far as it has come, and an edit that is not shown yet is dropped. */
  cancel(): void {
    this.runner.stop((): void => {
      // Only ending the worker stops a slice, and then the run that is shown must be computed again.
      this.simulator.end();
      const { run, draft, moment } = this;
      if (!run) return void (this.failure = { title: 'The simulation was cancelled', problems: [] });
      const reachMs = run.partial ? run.end.atMs : Infinity;
      const ready: Readiness = ({ nowMs }) => nowMs >= reachMs;
      void this.runner.start(() => ({ draft, reachMs, halts: true, ready, adopt: this.adopter(draft, moment) }));
    });
  }

  /** Frees a second session's run. */
  dispose(): void {
    this.player.pause();
    this.runner.dispose();
  }

  fail(title: string, error: unknown): void {
    if (!(error instanceof Cancelled)) this.failure = { title, problems: problemsOf(error) };
  }

  private change(
    next: () => Draft | undefined,
    landing: Landing | undefined,
    record: (before: Draft | undefined) => void,
    ready?: Readiness,
  ): Promise<boolean> {
    this.player.pause();
    return this.runner.start((): Job | undefined => {
      const draft = next();
      const place = landing ?? this.samePlace();
      const reachMs = typeof place === 'object' ? place.atMs : typeof place === 'number' ? place : undefined;
      return draft && { draft, reachMs, ready: ready ?? afterEdit(reachMs), adopt: this.adopter(draft, place, record) };
    });
  }

  /** A partial run may not reach the landing yet, so each longer one lands again, until the reader moves the playhead. */
  private adopter(draft: Draft, landing: Landing, record?: (before: Draft | undefined) => void): Job['adopt'] {
    let landed: Moment | undefined;
    const unmoved = (): boolean => this.moment === landed && !this.player.playing;
    return async (run, first): Promise<void> => {
      const moment = first || unmoved() ? await this.landed(run, landing) : undefined;
      if (first) {
        record?.(this.run && this.draft);
        [this.scenario, this.variant, this.failure] = [draft.scenario, run.variant, undefined];
      }
      this.run = run;
      if (!moment || !(first || unmoved())) return;
      this.seek(moment);
      landed = this.moment;
    };
  }

  /** Another run has other writes, so the place is kept by time, or as the opening or the end. */
  private samePlace(): Landing {
    if (!this.run || compareMoments(this.moment, this.run.opening) === 0) return ({ opening }): Moment => opening;
    return this.player.atEnd ? ({ end }): Moment => end : this.moment.atMs;
  }

  private async landed(run: RunSummary, landing: Landing): Promise<Moment> {
    const place = typeof landing === 'function' ? landing(run) : landing;
    return typeof place === 'number' ? this.queries<typeof playbackQueries>().momentAt(place) : place;
  }
}

function within({ start, end }: RunSummary, moment: Moment): Moment {
  return compareMoments(moment, start) < 0 ? start : compareMoments(moment, end) > 0 ? end : moment;
}
