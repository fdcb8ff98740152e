/** A guess is judged by the run that it was made in, whatever is changed later. */
export interface Guess {
  choice: number;
  /** For each choice, whether that run made it right. */
  right: boolean[];
  variant: string | undefined;
}

/** It is kept in the document, and so lasts as long as that. */
export interface CourseProgress {
  /** By the question's text, which is the same in every variant. It is `done` once it was skipped or its answer read. */
  guesses: Record<string, Guess | 'done'>;
  /** By their text. A task stays done when the reader goes on to the next. */
  doneTasks: readonly string[];
}
