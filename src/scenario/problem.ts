/** One thing wrong with a scenario or a link. Lines and columns count from 1. */
export interface Problem {
  message: string;
  line?: number;
  column?: number;
}

export function describeProblem({ message, line }: Problem): string {
  return line === undefined ? message : `line ${line}: ${message}`;
}

/** Input that cannot be run. The command line exits with 2 for it. */
export class BadInput extends Error {
  readonly problems: readonly Problem[];

  constructor(problems: string | readonly Problem[]) {
    const listed = typeof problems === 'string' ? [{ message: problems }] : problems;
    super(listed.map(describeProblem).join('\n'));
    this.problems = listed;
  }
}
