import type { Key } from '../../api/key';
import { sameJson } from '../../api/merge-patch';
import { formatDuration } from '../../engine/duration';
import type { Action, Scenario, Step } from '../../scenario/format';
import { Quiz } from '../course/quiz.svelte';
import { ScenarioDocument, type Place, type Result } from '../document/document.svelte';
import { sameRun, withVariant, type Draft, type Revision } from '../document/revision';
import { Editor } from '../editor/editor.svelte';
import { problemsOf } from '../editor/problems';
import type * as playbackQueries from '../player/playback.query';
import { Player } from '../player/player.svelte';
import { Turn } from '../story/turn.svelte';
import { Cancelled, Simulator, type Queries, type Tasks } from '../worker/simulator';
import type { RunSummary, StepSummary } from '../worker/summary';
import { Follower, type Landing } from './follower.svelte';
import { compareMoments, type Moment } from './moment';
import { afterAction } from './readiness';
import { Runner } from './runner.svelte';
import type { Failure, SessionState } from './state';
import { watchQuery, type Watched } from './watch.svelte';

export type { Draft };

/** An action that was added. It has no outcome if its run failed or was cancelled. */
export interface Acted {
  outcome: StepSummary | undefined;
  retract(): Promise<void>;
}

let nextSlot = 0;

const BLANK: Scenario = { format: 1 };

/** The page's whole state: a document, its run and a playhead. Its values are plain, and replaced, never changed. */
export class Session implements SessionState {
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
  readonly turn: Turn = new Turn(this);
  readonly runner: Runner = new Runner(this);
  readonly editor: Editor = new Editor(this);
  readonly follower: Follower = new Follower(this);
  private selected = $state.raw<{ key?: Key; picked: boolean }>({ picked: false });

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
    const { run, moment, selection, params } = this;
    const { boundMs } = this.follower;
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
    const others = Object.entries(this.params).filter(([other]) => other !== name);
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
   * Opens a scenario as a new document, at `atMs`, or else at its wrong turn or after its setup. `text` is its YAML, if that has comments.
   * Like every edit, it tells whether the scenario ran, as soon as it is shown.
   */
  open(first: Revision, atMs?: number): Promise<boolean> {
    const params = Object.fromEntries(Object.entries(this.params).filter(([name]) => ['side', 'below'].includes(name)));
    return this.enter(ScenarioDocument.of(first), { atMs, params });
  }

  /** Goes to another document. The one from before stays open until this one's run can be shown. */
  enter(document: ScenarioDocument, place: Place, result?: Result): Promise<boolean> {
    return this.follower.leaveFor(result ?? document.current, place, () => {
      if (this.run) this.document.update({ place: this.place });
      [this.document, this.result, this.params, this.pageView] = [document, result, place.params, place.pageView];
      this.selected = { key: place.selection, picked: false };
    });
  }

  /** Changes the scenario or the variant, as one step to undo. The playhead stays, unless told where to go. */
  replace(edit: Partial<Draft> | ((draft: Draft) => Partial<Draft>), landing?: Landing): Promise<boolean> {
    this.edit(edit);
    return this.follower.follow(landing);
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
    const { document } = this;
    const awaited = (): number | undefined => (play ? undefined : indexOfAction(this.wanted.scenario, added));
    const ran = await this.follower.follow(play ? moment.atMs : moment, afterAction(moment.atMs, awaited));
    if (ran && play && !this.player.atEnd) this.player.play({ rest: true });
    const index = ran ? indexOfAction(this.scenario, added) : -1;
    const retract = async (): Promise<void> => {
      if (document !== this.document || this.follower.leaving) return;
      await (takeBack() ? this.follower.follow() : this.removeAction(added));
    };
    return { outcome: this.run?.actions.find((one) => one.index === index), retract };
  }

  async removeAction(action: Action | undefined): Promise<void> {
    const { scenario } = this.wanted;
    const index = indexOfAction(scenario, action);
    if (index >= 0) await this.replace({ scenario: { ...scenario, actions: scenario.actions?.toSpliced(index, 1) } });
  }

  undo(): Promise<boolean> {
    if (this.result) return this.leaveResult();
    this.document.undo();
    return this.follower.follow();
  }

  redo(): Promise<boolean> {
    if (this.canRedo) this.document.redo();
    return this.follower.follow();
  }

  /** Shows another run of the scenario, such as a cell of the matrix. The document stays as it is. */
  lookAt(scenario: Scenario, landing?: Landing): Promise<boolean> {
    this.result = withVariant({ scenario, variant: this.variant, from: this.result?.from ?? this.moment });
    this.document.update({ result: this.result });
    return this.follower.follow(landing);
  }

  leaveResult(): Promise<boolean> {
    const from = this.result?.from;
    this.result = undefined;
    return this.follower.follow(from);
  }

  /** Waits until the stage shows all that was typed or clicked, as far as it can. */
  async caughtUp(): Promise<void> {
    await this.editor.read();
    await this.follower.done;
  }

  /** Stops computing. The run that is shown stays, as far as it has come, and an edit that is not shown yet is undone. */
  cancel(): void {
    this.follower.cancel();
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
}

/** Reading the editor's text makes every action anew, so one is known by what it says. */
function indexOfAction({ actions = [] }: Scenario, action: Action | undefined): number {
  return actions.findLastIndex((other) => sameJson(other, action));
}

function within({ start, end }: RunSummary, moment: Moment): Moment {
  return compareMoments(moment, start) < 0 ? start : compareMoments(moment, end) > 0 ? end : moment;
}
