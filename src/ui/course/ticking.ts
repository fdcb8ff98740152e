import type { Key } from '../../api/key';
import type { Session } from '../session/session.svelte';
import type * as taskQueries from './tasks.query';

/** Ticks off tasks as the reader does them. Call it while a component is set up. */
export function tickTasks(session: Session): void {
  const { quiz } = session;
  const { doneTasks } = session.queries<typeof taskQueries>();

  async function check(explained: Key | undefined): Promise<void> {
    const { document } = session;
    const done = await doneTasks(quiz.doneTasks, { given: document.data.given, explained });
    if (document === session.document) quiz.tick(done);
  }

  session.watch(check, (): [Key | undefined] | undefined => {
    const { scenario, variant, result, behind, canUndo } = session;
    const [firstVariant] = Object.keys(scenario.variants ?? {});
    const begun = canUndo || variant !== firstVariant || scenario.actions?.length || quiz.explained;
    return scenario.tasks?.length && begun && !result && !behind ? [quiz.explained] : undefined;
  });
}
