import { messageOf } from '../../engine/message-of';
import { BadInput, type Problem } from '../../scenario/problem';

export function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof BadInput ? error.problems : [{ message: messageOf(error) }];
}
