import type { Key } from '../../api/key';
import { compareMoments, type Moment } from '../session/moment';
import type { SessionState } from '../session/state';
import type { Player } from '../player/player.svelte';
import type { StepSummary } from '../worker/summary';
import type { CourseProgress, Guess } from './answers';
import { questionsOf, type Question } from './questions';

interface Host extends SessionState {
  readonly player: Player;
  readonly params: Readonly<Record<string, string>>;
}

/** A reader's way through a scenario's predictions and tasks. */
export class Quiz {
  /** The first question that is still open: unanswered and ahead, or answered and not yet revealed. */
  readonly current: Question | undefined;
  /** Whether the view that is open can show a question. */
  shown = $state(false);
  /** The object that the Why panel explains. */
  explained = $state<Key>();
  private readonly questions: Question[];

  constructor(private readonly session: Host) {
    this.questions = $derived(
      session.run && session.params.predict !== 'off' ? questionsOf(session.scenario, session.run) : [],
    );
    this.current = $derived(
      this.questions.find(({ question, asked }) => {
        const guess = this.guesses[question];
        return guess === undefined ? compareMoments(session.moment, asked) <= 0 : guess !== 'done';
      }),
    );
  }

  get doneTasks(): CourseProgress['doneTasks'] {
    return this.session.document.data.progress?.doneTasks ?? [];
  }

  private get guesses(): CourseProgress['guesses'] {
    return this.session.document.data.progress?.guesses ?? {};
  }

  get guess(): Guess | undefined {
    const guess = this.current && this.guesses[this.current.question];
    return typeof guess === 'object' ? guess : undefined;
  }

  /** Where playback must pause next. */
  get barrier(): Moment | undefined {
    if (!this.shown) return undefined;
    return this.guess === undefined ? this.current?.asked : this.current?.revealed;
  }

  /** What to show now, if the playhead has reached the barrier. */
  get showing(): 'question' | 'answer' | undefined {
    const { barrier, session } = this;
    if (!barrier || session.player.playing || session.player.scrubbing) return undefined;
    if (compareMoments(session.moment, barrier) < 0) return undefined;
    return this.guess === undefined ? 'question' : 'answer';
  }

  /** The open question's outcome lies ahead, and the page must not tell it. */
  get keepsSecret(): boolean {
    return this.shown && !!this.current && compareMoments(this.session.moment, this.current.revealed) < 0;
  }

  /** Whether this verdict would give away an answer. */
  hides(step: StepSummary): boolean {
    const { current, session } = this;
    if (!current || step.held === undefined || compareMoments(step.start, current.asked) < 0) return false;
    return this.keepsSecret && compareMoments(session.moment, step.decision) < 0;
  }

  /** Records a guess, or closes the question, and plays on. */
  answer(choice: number | 'done'): void {
    this.record(choice);
    if (!this.session.player.atEnd && !this.showing) this.session.player.play();
  }

  tick(tasks: readonly string[]): void {
    const fresh = tasks.filter((text) => !this.doneTasks.includes(text));
    if (fresh.length > 0) this.keep({ doneTasks: [...this.doneTasks, ...fresh] });
  }

  /** Playing or stepping on from an answer closes it. */
  moveOn(): void {
    if (this.showing === 'answer') this.record('done');
  }

  /** Like `answer`, but the playhead stays. */
  record(choice: number | 'done'): void {
    if (!this.current) return;
    const { question, right } = this.current;
    const guess = choice === 'done' ? choice : { choice, right, variant: this.session.variant };
    this.keep({ guesses: { ...this.guesses, [question]: guess } });
  }

  private keep(changes: Partial<CourseProgress>): void {
    this.session.document.update({ progress: { guesses: this.guesses, doneTasks: this.doneTasks, ...changes } });
  }
}
