import type { Key } from '../../api/key';
import { formatDuration } from '../../engine/duration';
import type { Action, Scenario } from '../../scenario/format';
import { BadInput, type Problem } from '../../scenario/problem';
import { Quiz } from '../course/quiz.svelte';
import type * as playbackQueries from '../player/playback.query';
import { Player } from '../player/player.svelte';
import { Cancelled, Simulator, type Queries, type Tasks } from '../worker/simulator';
import type { RunSummary } from '../worker/summary';
import { compareMoments, type Moment } from './moment';
import { watchQuery, type Watched } from './watch.svelte';

/** All that decides a run. */
export interface Draft {
  scenario: Scenario;
  variant?: string;
}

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
  /** `scenario`, `variant` and `run` change together, when a simulation has ended. */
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
  /** While a simulation is under way: how far it has come. */
  progressMs = $state<number>();
  failure = $state.raw<Failure>();
  readonly player: Player = new Player(this);
  readonly quiz: Quiz = new Quiz(this);
  private past = $state.raw<readonly Draft[]>([]);
  private future = $state.raw<readonly Draft[]>([]);
  /** Edits run in turn, each on the result of the one before. */
  private queue: Promise<unknown> = Promise.resolve();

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

  /** Starts afresh with another scenario. Like every edit, it tells whether the scenario ran. */
  open(draft: Draft, landing: Landing = ({ opening }): Moment => opening): Promise<boolean> {
    return this.change(
      () => draft,
      landing,
      (): void => {
        [this.past, this.future, this.selection] = [[], [], undefined];
        this.quiz.forget();
      },
    );
  }

  /** Changes the scenario or the variant, as one step to undo. The playhead stays, unless told where to go. */
  replace(edit: Partial<Draft> | ((draft: Draft) => Partial<Draft>), landing?: Landing): Promise<boolean> {
    return this.change(
      () => ({ ...this.draft, ...(typeof edit === 'function' ? edit(this.draft) : edit) }),
      landing,
      (before): void => {
        [this.past, this.future] = [before ? [...this.past, before] : [], []];
      },
    );
  }

  /** Adds an action at the playhead, and plays on from there unless `play` is false. */
  async act(action: Omit<Action, 'at'>, { play = true }: { play?: boolean } = {}): Promise<boolean> {
    const { moment } = this;
    const added = { at: formatDuration(moment.atMs), ...action };
    const ran = await this.replace(
      ({ scenario }) => ({ scenario: { ...scenario, actions: [...(scenario.actions ?? []), added] } }),
      moment,
    );
    if (ran && play && !this.player.atEnd) this.player.play();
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

  /** Ends the worker, and goes back to the last scenario that ran. */
  cancel(): void {
    this.simulator.end();
    if (!this.run) this.failure = { title: 'The simulation was cancelled', problems: [] };
    void this.change(() => this.run && this.draft, this.moment);
  }

  /** Frees a second session's run. */
  dispose(): void {
    this.player.pause();
    this.simulator.release(this.slot);
  }

  fail(title: string, error: unknown): void {
    if (error instanceof Cancelled) return;
    const problems = error instanceof BadInput ? error.problems : [{ message: (error as Error).message }];
    this.failure = { title, problems };
  }

  private change(
    next: () => Draft | undefined,
    landing: Landing | undefined,
    record?: (before: Draft | undefined) => void,
  ): Promise<boolean> {
    this.player.pause();
    const changed = this.queue.then(async (): Promise<boolean> => {
      const draft = next();
      if (!draft) return false;
      try {
        const onProgress = (nowMs: number): void => void (this.progressMs &&= nowMs);
        this.progressMs = 1;
        const run = await this.simulator.simulate(this.slot, draft.scenario, draft.variant, onProgress);
        const moment = await this.landed(run, landing ?? this.samePlace());
        record?.(this.run && this.draft);
        [this.scenario, this.variant, this.run, this.failure] = [draft.scenario, run.variant, run, undefined];
        this.seek(moment);
        return true;
      } catch (error) {
        this.fail('This scenario could not be run', error);
        return false;
      } finally {
        this.progressMs = undefined;
      }
    });
    this.queue = changed;
    return changed;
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
