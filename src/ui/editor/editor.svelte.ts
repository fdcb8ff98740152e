import type { Scenario } from '../../scenario/format';
import type { Problem } from '../../scenario/problem';
import type { ScenarioDocument } from '../document/document.svelte';
import type { Revision, Typed } from '../document/revision';
import type { SavedDraft } from '../drafts/store';
import type { SessionState } from '../session/state';
import type { Follower } from '../session/follower.svelte';
import { Cancelled, type Tasks } from '../worker/simulator';
import type * as editorTasks from './editor.task';
import { problemsOf } from './problems';

const QUIET_MS = 400;
/** A slice of a run that keeps the worker from newer text for this long is ended. */
const PATIENCE_MS = 1500;

interface Written {
  text: string;
  fingerprint: string;
}

interface Host extends SessionState {
  readonly follower: Follower;
  open(first: Revision): Promise<boolean>;
  leaveResult(): Promise<boolean>;
  cancel(): void;
  setParam(name: string, value: string | undefined): void;
}

/** The open document as text. It has no text of its own: typing changes the document at once. */
export class Editor {
  /** The last text that stood for a scenario. After a click, it is shown until the worker has written the next. */
  private last = $state.raw<Typed & { document: ScenarioDocument }>();
  private readonly written = new WeakMap<Scenario, { from: string | undefined; answer: Promise<Written> }>();

  constructor(private readonly session: Host) {}

  get tasks(): Tasks<typeof editorTasks> {
    return this.session.tasks<typeof editorTasks>();
  }

  /** Undefined until the document has been written out. */
  get text(): string | undefined {
    return this.shown?.text;
  }

  /** Why the text is not part of the scenario. */
  get problems(): readonly Problem[] {
    return this.session.document.current.typed?.problems ?? [];
  }

  /** `stale` is text that has not run: it has problems, or its run was stopped. */
  get state(): 'current' | 'running' | 'stale' {
    if (this.problems.length > 0) return 'stale';
    return this.session.document.current.typed || this.session.behind ? 'running' : 'current';
  }

  private get shown(): Typed | undefined {
    const { document } = this.session;
    return document.current.typed ?? (this.last?.document === document ? this.last : undefined);
  }

  type(text: string): void {
    const { document } = this.session;
    document.type(text, this.shown?.base ?? document.current.scenario);
    if (this.session.result) void this.session.leaveResult();
  }

  /** Gives up text that has problems, as one step to undo. */
  revert(): void {
    const { document } = this.session;
    document.add({ ...document.current, typed: undefined });
  }

  /** Opens a text as a new document, also one that has an error. */
  async open(text: string, { title, variant, clicks }: Partial<SavedDraft> = {}): Promise<void> {
    const blank: Scenario = { format: 1, cluster: 'empty', ...(title && { title }) };
    const { base, scenario } = clicks ?? { base: blank, scenario: blank };
    const { read } = await this.withTextRead({ scenario, variant }, { text, base });
    if (await this.session.open(read)) this.session.setParam('side', 'editor');
  }

  /** The scenario of a revision, with the comments of its text. */
  writeOut({ scenario, text }: Revision): Promise<Written> {
    const known = this.written.get(scenario);
    if (known && known.from === text) return known.answer;
    const answer = despiteCancel(() => this.tasks.textOfScenario(scenario, text));
    this.written.set(scenario, { from: text, answer });
    return answer;
  }

  /** Brings `text` up to the document. */
  async refresh(): Promise<Written> {
    const { document } = this.session;
    const { current } = document;
    const written = await this.writeOut(current);
    if (document.current === current) this.last = { document, text: written.text, base: current.scenario };
    return written;
  }

  /** Reads what was typed, once the keys have stopped. Call it while a component is set up. */
  readWhenQuiet(): void {
    const typed = $derived(this.session.document.current.typed);
    $effect(() => {
      if (!typed || typed.problems) return;
      const timer = setTimeout(() => void this.read(), QUIET_MS);
      return () => clearTimeout(timer);
    });
  }

  /** Makes what was typed part of the scenario, or finds its problems. */
  async read(): Promise<void> {
    const { session } = this;
    const { document } = session;
    const { current } = document;
    const { typed } = current;
    if (!typed || typed.problems) return;
    const impatience = setTimeout(() => session.behind && session.cancel(), PATIENCE_MS);
    const { read, alone } = await this.withTextRead(current, typed);
    clearTimeout(impatience);
    // A click may have come in between.
    if (document.current !== current) return document.current.typed === typed ? this.read() : undefined;
    if (!read.typed) this.last = { document, text: typed.text, base: alone ?? read.scenario };
    document.amend(read);
    if (document === session.document) void session.follower.follow();
  }

  /** `alone` is what the text says, if clicks were merged into that. */
  private async withTextRead(revision: Revision, { text, base }: Typed): Promise<{ read: Revision; alone?: Scenario }> {
    try {
      const { alone, merged } = await despiteCancel(() => this.tasks.readTyped(text, base, revision.scenario));
      return { read: { scenario: merged ?? revision.scenario, variant: revision.variant, text }, alone };
    } catch (error) {
      return { read: { ...revision, typed: { text, base, problems: problemsOf(error) } } };
    }
  }
}

/** The worker may be ended under a call, to stop a run. */
function despiteCancel<T>(call: () => Promise<T>): Promise<T> {
  return call().catch((error) => (error instanceof Cancelled ? despiteCancel(call) : Promise.reject(error)));
}
