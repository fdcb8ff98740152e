import type { Key } from '../../api/key';
import { sameJson } from '../../api/merge-patch';
import { formatDuration } from '../../engine/duration';
import type { Action, Scenario, Step } from '../../scenario/format';
import type { Problem } from '../../scenario/problem';
import { Quiz } from '../course/quiz.svelte';
import { ScenarioDocument, type Place, type Result } from '../document/document.svelte';
import { sameRun, withVariant, type Draft, type Revision } from '../document/revision';
import { Editor } from '../editor/editor.svelte';
import { problemsOf } from '../editor/problems';
import type * as playbackQueries from '../player/playback.query';
import { Player } from '../player/player.svelte';
import { Cancelled, Simulator, type Queries, type Tasks } from '../worker/simulator';
import type { RunSummary, StepSummary } from '../worker/summary';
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

/** An action that was added. It has no outcome if its run failed or was cancelled. */
export interface Acted {
  outcome: StepSummary | undefined;
  retract(): Promise<boolean>;
}

let nextSlot = 0;

const BLANK: Scenario = { format: 1 };

/** The page's whole state: a document, its run and a playhead. Its values are plain, and replaced, never changed. */
export class Session {
  /** Names this session's run in the worker. */
  readonly slot = nextSlot++;
  /** The user's work. It changes at once, and the stage follows. */
  document = $state.raw(ScenarioDocument.of({ scenario: BLANK }, BLANK));
  /** What the stage shows in place of the document. */
  result = $state.raw<Result>();
  /** What the stage shows. The three change together, and `run` is replaced by a longer one while it is `partial`. */
  scenario = $state.raw(BLANK);
  variant = $state<string>();
  run = $state.raw<RunSummary>();
  /** The playhead. Move it with `seek`. */
  moment = $state.raw<Moment>({ atMs: 0, writeCount: 0 });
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
  readonly editor: Editor = new Editor(this);
  /** The document that will take this one's place, as soon as its run can be shown. */
  coming = $state.raw<ScenarioDocument>();
  private selected = $state.raw<{ key?: Key; picked: boolean }>({ picked: false });
  /** The time that the playhead is bound for, while the run has not come so far and the reader has not moved it. */
  private bound = $state.raw<{ atMs: number; from: Moment }>();
  /** Counts requests for a run. Only the latest is carried out. */
  private turn = 0;
  private showing = Promise.resolve(true);

  /** Give a second session the first one's `simulator`, and both runs stay in one worker. */
  constructor(readonly simulator: Simulator = new Simulator()) {}

  get draft(): Draft {
    return { scenario: this.scenario, variant: this.variant };
  }

  /** What the stage is to show. */
  get wanted(): Draft {
    return this.result ?? this.document.current;
  }

  /** The stage does not show the latest change yet. */
  get behind(): boolean {
    return !sameRun(this.wanted, this.draft);
  }

  get canUndo(): boolean {
    return !!this.result || this.document.canUndo;
  }

  get canRedo(): boolean {
    return !this.result && this.document.canRedo;
  }

  get selection(): Key | undefined {
    return this.selected.key;
  }

  set selection(key: Key | undefined) {
    this.selected = { key, picked: true };
  }

  /** The selection, if the reader made it and not a link. */
  get picked(): Key | undefined {
    return this.selected.picked ? this.selected.key : undefined;
  }

  /** Where the reader is, or will be once the run has come so far. */
  get place(): Place {
    const { run, moment, bound, selection, params } = this;
    const boundMs = bound?.from === moment ? bound.atMs : undefined;
    if (!run || this.behind || boundMs !== undefined) return { atMs: boundMs ?? moment.atMs, selection, params };
    const write = moment.writeCount - run.start.writeCount;
    return { atMs: moment.atMs, write, traceHash: run.traceHash, selection, params };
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
   * Opens a scenario as a new document, at `atMs` or else after its setup. `text` is its YAML, if that has comments.
   * Like every edit, it tells whether the scenario ran, as soon as it is shown.
   */
  open(first: Revision, atMs?: number): Promise<boolean> {
    const { view, side, below } = this.params;
    const params = { ...(view === this.pageView && view && { view }), ...(side && { side }), ...(below && { below }) };
    return this.enter(ScenarioDocument.of(first), { atMs, params });
  }

  /** Goes to another document. The one from before stays open until this one's run can be shown. */
  async enter(document: ScenarioDocument, place: Place, result?: Result, onEnter?: () => void): Promise<boolean> {
    const draft = result ?? document.current;
    const { atMs, selection, params } = place;
    const enter = (): void => {
      if (this.run) this.document.update({ place: this.place });
      [this.document, this.result, this.params] = [document, result, params];
      this.selected = { key: selection, picked: false };
      onEnter?.();
    };
    this.coming = document;
    const ready = afterLink(atMs, draft.scenario.category === 'fleet');
    const ran = await this.compute(draft, () => ({
      draft,
      ready,
      adopt: this.adopter(draft, landingAt(place), atMs, enter),
    }));
    if (this.coming !== document) return false;
    this.coming = undefined;
    // The document may have changed meanwhile.
    void this.show();
    return ran;
  }

  /** Changes the scenario or the variant, as one step to undo. The playhead stays, unless told where to go. */
  replace(edit: Partial<Draft> | ((draft: Draft) => Partial<Draft>), landing?: Landing): Promise<boolean> {
    this.edit(edit);
    return this.show(landing);
  }

  /** Puts other steps in the place of one, as one step to undo. The text keeps its comments. */
  replaceStep(index: number, ...steps: Step[]): Promise<boolean> {
    return this.replace(({ scenario }) => ({
      scenario: { ...scenario, steps: scenario.steps?.toSpliced(index, 1, ...steps) },
    }));
  }

  /**
   * Adds an action at the playhead, and plays on from its first write. Without `play`, it waits for the action's end.
   * `retract` takes the action back as if it had never been added.
   */
  async act(action: Omit<Action, 'at'>, { play = true }: { play?: boolean } = {}): Promise<Acted> {
    const { moment } = this;
    const added = { at: formatDuration(moment.atMs), ...action };
    const takeBack = this.edit(({ scenario }) => ({
      scenario: { ...scenario, actions: [...(scenario.actions ?? []), added] },
    }));
    const indexIn = ({ actions = [] }: Scenario): number => actions.indexOf(added);
    const awaited = (): number | undefined => (play ? undefined : indexIn(this.wanted.scenario));
    const ran = await this.show(play ? moment.atMs : moment, afterAction(moment.atMs, awaited));
    if (ran && play && !this.player.atEnd) this.player.play({ rest: true });
    return {
      outcome: this.run?.actions.find(({ index }) => index === indexIn(this.scenario)),
      retract: () => (takeBack() ? this.show() : this.removeAction(added)),
    };
  }

  removeAction(action: Action | undefined): Promise<boolean> {
    return this.replace(({ scenario }) => {
      const index = scenario.actions?.findLastIndex((other) => sameJson(other, action)) ?? -1;
      return index < 0 ? {} : { scenario: { ...scenario, actions: scenario.actions?.toSpliced(index, 1) } };
    });
  }

  undo(): Promise<boolean> {
    if (this.result) return this.leaveResult();
    this.document.undo();
    return this.show();
  }

  redo(): Promise<boolean> {
    if (this.canRedo) this.document.redo();
    return this.show();
  }

  /** Shows another run of the scenario, such as a cell of the matrix. The document stays as it is. */
  lookAt(scenario: Scenario, landing?: Landing): Promise<boolean> {
    this.result = withVariant({ scenario, variant: this.variant, from: this.result?.from ?? this.moment });
    this.document.update({ result: this.result });
    return this.show(landing);
  }

  leaveResult(): Promise<boolean> {
    const from = this.result?.from;
    this.result = undefined;
    return this.show(from);
  }

  /** Brings the stage up to what is wanted. If that run fails or is cancelled, the document returns to the stage's. */
  show(landing?: Landing, ready?: Readiness): Promise<boolean> {
    if (this.coming || !this.run) return Promise.resolve(false);
    if (!this.behind && !this.runner.computing && landing === undefined) return Promise.resolve(true);
    const draft = this.wanted;
    const computed = this.compute(draft, () => {
      if (!this.behind && landing === undefined) return undefined;
      const place = landing ?? this.samePlace();
      const reachMs = typeof place === 'object' ? place.atMs : typeof place === 'number' ? place : undefined;
      return { draft, reachMs, ready: ready ?? afterEdit(reachMs), adopt: this.adopter(draft, place, reachMs) };
    });
    const { turn } = this;
    return (this.showing = computed.then(() => {
      if (turn !== this.turn) return !this.coming && this.showing;
      if (!this.behind) return true;
      const from = this.result?.from ?? this.moment;
      this.result = undefined;
      if (this.behind) this.document.fallBackTo(this.draft, 'Its run failed, or was cancelled.');
      if (this.behind) this.result = { ...this.draft, from };
      return false;
    }));
  }

  /** Waits until the stage shows all that was typed or clicked, as far as it can. */
  async caughtUp(): Promise<void> {
    await this.editor.read();
    await this.showing;
  }

  /** Stops computing. The run that is shown stays, as far as it has come, and an edit that is not shown yet is undone. */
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

  /** Editing a result makes it a document of its own. */
  private edit(edit: Partial<Draft> | ((draft: Draft) => Partial<Draft>)): () => boolean {
    const { scenario, variant } = this.wanted;
    const changes = typeof edit === 'function' ? edit({ scenario, variant }) : edit;
    if (this.result && changes.scenario) {
      this.document.update({ place: this.place });
      this.document = ScenarioDocument.of({ scenario, variant, text: this.document.current.text }, scenario);
    }
    this.result = undefined;
    return this.document.add({ ...this.document.current, ...changes });
  }

  private compute(draft: Draft, makeJob: () => Job | undefined): Promise<boolean> {
    const turn = ++this.turn;
    if (!sameRun(draft, this.draft)) this.player.pause();
    this.runner.abandonFor(draft);
    return this.runner.start(() => (turn === this.turn ? makeJob() : undefined));
  }

  /** A partial run may not reach the landing yet, so each longer one lands again, until the reader moves the playhead. */
  private adopter(draft: Draft, landing: Landing, atMs?: number, onFirst?: () => void): Job['adopt'] {
    let landed: Moment | undefined;
    const unmoved = (): boolean => this.moment === landed && !this.player.playing;
    return async (run, first): Promise<void> => {
      const moment = first || unmoved() ? await this.landed(run, landing) : undefined;
      if (first) {
        onFirst?.();
        [this.scenario, this.variant, this.failure] = [draft.scenario, run.variant, undefined];
      }
      this.run = run;
      if (!moment || !(first || unmoved())) return;
      const { playing } = this.player;
      this.seek(moment);
      landed = this.moment;
      // Play was pressed while the run was on its way.
      if (playing && !this.player.atEnd) this.player.play({ rest: true });
      this.bound = run.partial && atMs !== undefined && atMs > landed.atMs ? { atMs, from: landed } : undefined;
    };
  }

  /** Another run has other writes, so the place is kept by time, or as the opening or the end. */
  private samePlace(): Landing {
    if (!this.run || compareMoments(this.moment, this.run.opening) === 0) return ({ opening }): Moment => opening;
    return this.player.atEnd ? ({ end }): Moment => end : (this.place.atMs ?? 0);
  }

  private async landed(run: RunSummary, landing: Landing): Promise<Moment> {
    const place = typeof landing === 'function' ? landing(run) : landing;
    return typeof place === 'number' ? this.queries<typeof playbackQueries>().momentAt(place) : place;
  }
}

function landingAt({ atMs, write, traceHash }: Place): Landing {
  return (run) => {
    if (atMs === undefined) return run.opening;
    const exact = write !== undefined && (traceHash ?? run.traceHash) === run.traceHash;
    return exact ? { atMs, writeCount: run.start.writeCount + write } : atMs;
  };
}

function within({ start, end }: RunSummary, moment: Moment): Moment {
  return compareMoments(moment, start) < 0 ? start : compareMoments(moment, end) > 0 ? end : moment;
}
