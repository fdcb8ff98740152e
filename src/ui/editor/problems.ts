import { BadInput, type Problem } from '../../scenario/problem';

export function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof BadInput ? error.problems : [{ message: (error as Error).message }];
}
