import type { Key } from '../../api/key';
import { required } from '../../engine/required';
import type { Scenario } from '../../scenario/format';
import type { CourseProgress } from '../course/answers';
import { randomId } from '../kit/random-id';
import type { Moment } from '../session/moment';
import { nearest, sameRun, withVariant, type Draft, type Revision } from './revision';

/** How much history is held in memory. */
const MOST_LETTERS = 64_000_000;

/** Where the reader is in a document. */
export interface Place {
  atMs?: number;
  /** For a playhead inside a millisecond: how many of the run's writes are applied. It holds only for `traceHash`. */
  write?: number;
  traceHash?: string;
  selection?: Key;
  params: Readonly<Record<string, string>>;
  /** The whole view under a dialog. */
  pageView?: string;
}

/** A run that was opened from the matrix or from a search. */
export interface Result extends Draft {
  /** The document's own playhead, to return to. */
  from: Moment;
}

/** The draft that holds a revision. Only an `own` one may be written over. */
export interface Receipt {
  id: string;
  savedAt: number;
  own: boolean;
  revision: Revision;
}

export interface DocumentData {
  id: string;
  revisions: readonly Revision[];
  index: number;
  /** The scenario as a link or a result gave it, which is no work of the user's. */
  given?: Scenario;
  progress?: CourseProgress;
  result?: Result;
  receipt?: Receipt;
  place?: Place;
}

/** The user's work on one scenario, with its history. Every change is made at once, and waits for no run. */
export class ScenarioDocument {
  #data: DocumentData;
  /** Why its draft could not be saved. */
  trouble = $state<string>();

  constructor(data: DocumentData) {
    this.#data = $state.raw(data);
  }

  static of(first: Revision, given?: Scenario): ScenarioDocument {
    return new ScenarioDocument({ id: randomId(), revisions: [withVariant(first)], index: 0, given });
  }

  get data(): DocumentData {
    return this.#data;
  }

  get current(): Revision {
    return required(this.#data.revisions[this.#data.index]);
  }

  get canUndo(): boolean {
    return this.#data.index > 0;
  }

  get canRedo(): boolean {
    return this.#data.index < this.#data.revisions.length - 1;
  }

  /** Whether a revision holds anything that the user would miss. */
  isWork({ scenario, text, typed }: Revision): boolean {
    return scenario !== this.#data.given || text !== undefined || typed !== undefined;
  }

  update(changes: Partial<DocumentData>): void {
    this.#data = { ...this.#data, ...changes };
  }

  /** Makes one step to undo. Returns how to take it back without a trace, which brings back what there was to redo. */
  add(revision: Revision): () => boolean {
    const { revisions, index } = this.#data;
    this.update(nearest([...revisions.slice(0, index + 1), withVariant(revision)], index + 1, MOST_LETTERS));
    const added = this.current;
    return (): boolean => {
      const last = this.#data.revisions.at(-1) === added;
      if (last) this.update({ revisions, index: this.current === added ? index : this.#data.index });
      return last;
    };
  }

  /** Changes the current revision, and makes no step to undo. */
  amend(revision: Revision): void {
    this.update({ revisions: this.#data.revisions.with(this.#data.index, withVariant(revision)) });
  }

  /** Keys that follow each other before the text is read are one step to undo. */
  type(text: string, base: Scenario): void {
    const { current } = this;
    const inherited = current.typed === this.#data.revisions[this.#data.index - 1]?.typed;
    const next = { ...current, typed: { text, base } };
    if (current.typed && !current.typed.problems && !inherited && !this.canRedo) this.amend(next);
    else this.add(next);
  }

  undo(): void {
    if (this.canUndo) this.update({ index: this.#data.index - 1 });
  }

  redo(): void {
    if (this.canRedo) this.update({ index: this.#data.index + 1 });
  }

  /** Returns to the run that is shown, since the current one came to nothing. Clicks can be redone, and text stays. */
  fallBackTo(shown: Draft, message: string): void {
    const index = this.#data.revisions.findLastIndex((revision) => sameRun(revision, shown));
    const kept = this.#data.revisions[index];
    if (!kept) return;
    const { text, typed } = this.current;
    const written = typed?.text ?? text;
    if (index > this.#data.index || written === undefined || written === (kept.typed?.text ?? kept.text))
      return this.update({ index });
    const base = kept.typed?.base ?? kept.scenario;
    this.amend({ ...kept, typed: { text: written, base, problems: typed ? typed.problems : [{ message }] } });
  }
}
