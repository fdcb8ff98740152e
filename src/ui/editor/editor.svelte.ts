import type { Scenario } from '../../scenario/format';
import type { Problem } from '../../scenario/problem';
import { Keeper } from '../drafts/keeper.svelte';
import type { SavedDraft } from '../drafts/store';
import type { Session } from '../session/session.svelte';
import { Cancelled, type Tasks } from '../worker/simulator';
import type * as editorTasks from './editor.task';
import { problemsOf } from './problems';

const QUIET_MS = 400;
/** A run that has taken this long is ended for newer text. A shorter one is cheaper to wait for. */
const PATIENCE_MS = 1500;

const editors = new WeakMap<Session, Editor>();

function wasReloaded(): boolean {
  return (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined)?.type === 'reload';
}

/** Keeps a text and the session's scenario in step, both ways. It outlives its panel. */
export class Editor {
  /** Undefined until the first scenario has been written out. */
  text = $state<string>();
  problems = $state.raw<readonly Problem[]>([]);
  /** `stale` is text that has not run: it has problems, or its run was stopped. */
  state = $state<'current' | 'running' | 'stale'>('current');
  /** The text came from a draft that the user did not ask for. */
  recalled = $state(false);
  readonly keeper = new Keeper();
  /** The scenario that the text was last in step with. */
  private base: { scenario: Scenario; fingerprint: string } | undefined;
  /** So that undo brings back comments too. */
  private readonly texts = new WeakMap<Scenario, string>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts changes, so that an answer to an earlier one is dropped. */
  private turn = 0;
  /** What was on the stage when the text failed to run. */
  private staleBeside: Scenario | undefined;
  private simulating: Scenario | undefined;

  private constructor(private readonly session: Session) {}

  static of(session: Session): Editor {
    const editor = editors.get(session) ?? new Editor(session);
    editors.set(session, editor);
    return editor;
  }

  get tasks(): Tasks<typeof editorTasks> {
    return this.session.tasks<typeof editorTasks>();
  }

  type(text: string): void {
    [this.text, this.state, this.recalled] = [text, 'running', false];
    const turn = ++this.turn;
    this.save();
    clearTimeout(this.timer);
    this.timer = setTimeout((): void => void this.run(turn), QUIET_MS);
  }

  /** Opens another text in the editor and on the stage. Unless it is a saved draft, it becomes one. */
  async start(text: string, draft?: SavedDraft): Promise<void> {
    if (!draft || draft.id !== this.keeper.own?.id) this.keeper.turnPage();
    [this.text, this.state, this.recalled] = [text, 'running', false];
    if (!draft) this.save();
    this.session.setParam('side', 'editor');
    await this.run(++this.turn, true);
  }

  /** Follows a change that was made elsewhere. `watched` says that no other scenario can have come between. */
  async follow(scenario: Scenario, watched: boolean): Promise<void> {
    const { base, session, texts } = this;
    if (this.state === 'running' || scenario === base?.scenario) return;
    // Text that has not run gives way only to a newly opened scenario, and only if it is saved.
    const opened = !session.canUndo && !session.canRedo && scenario !== this.staleBeside;
    if (this.state === 'stale' && (!opened || this.keeper.trouble)) return;
    const turn = ++this.turn;
    const sameSteps = !!scenario.steps && scenario.steps === base?.scenario.steps;
    const grown = base && session.canUndo && scenario.title === base.scenario.title && (watched || sameSteps);
    const earlier = texts.get(scenario) ?? (grown ? this.text : undefined);
    const { text, fingerprint } = await this.tasks.textOfScenario(scenario, earlier);
    if (turn !== this.turn) return;
    const draft = earlier === undefined ? this.keeper.recall(fingerprint, !base && wasReloaded()) : undefined;
    // An undo to another scenario leaves the draft as it was.
    if (texts.has(scenario) && !grown) this.keeper.turnPage();
    [this.text, this.base, this.problems, this.recalled] = [
      draft?.text ?? text,
      { scenario, fingerprint },
      [],
      !!draft,
    ];
    if (draft) return this.run(turn);
    this.state = 'current';
    texts.set(scenario, text);
    if (this.keeper.own) this.save();
  }

  /** Shows the text of what is on the stage. A draft stays among the drafts. */
  async revert(): Promise<void> {
    const { scenario } = this.session;
    this.turn++;
    const { text, fingerprint } = await this.tasks.textOfScenario(scenario, this.texts.get(scenario));
    this.keeper.turnPage();
    [this.text, this.base, this.problems, this.state, this.recalled] = [
      text,
      { scenario, fingerprint },
      [],
      'current',
      false,
    ];
  }

  private save(): void {
    const title = /^title: *(["']?)(.+)\1 *$/m.exec(this.text?.slice(0, 2000) ?? '')?.[2];
    this.keeper.save(this.text ?? '', title ?? 'Untitled scenario', this.base?.fingerprint);
  }

  private async run(turn: number, afresh: boolean = false): Promise<void> {
    if (turn !== this.turn) return;
    const { session, simulating, text = '' } = this;
    this.state = 'running';
    const impatience = setTimeout((): void => {
      if (simulating && this.simulating === simulating && turn === this.turn) session.cancel();
    }, PATIENCE_MS);
    try {
      const { scenario, fingerprint } = await this.tasks.readTyped(text);
      if (turn !== this.turn) return;
      this.problems = [];
      const same = !simulating && fingerprint === this.base?.fingerprint && session.scenario === this.base.scenario;
      const ran = (same && !afresh) || (await this.simulate(scenario, afresh));
      if (ran) this.base = { scenario: session.scenario, fingerprint };
      if (ran) this.texts.set(session.scenario, text);
      if (turn !== this.turn) return;
      this.state = ran ? 'current' : 'stale';
      if (ran && this.keeper.own) this.save();
    } catch (error) {
      // The worker was ended to make way for this text.
      if (error instanceof Cancelled) return await this.run(turn, afresh);
      if (turn === this.turn) [this.problems, this.state] = [problemsOf(error), 'stale'];
      // The editor is shown only beside a run.
      if (!session.run) session.fail('This scenario could not be read', error);
    } finally {
      clearTimeout(impatience);
      if (turn === this.turn) this.staleBeside = session.scenario;
    }
  }

  private async simulate(scenario: Scenario, afresh: boolean): Promise<boolean> {
    const { session } = this;
    const variant = Object.keys(scenario.variants ?? {}).find((name): boolean => name === session.variant);
    this.simulating = scenario;
    const ran = await (afresh ? session.open({ scenario }) : session.replace({ scenario, variant }));
    if (this.simulating === scenario) this.simulating = undefined;
    return ran;
  }
}
