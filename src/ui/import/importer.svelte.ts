import type { OpenStep } from '../../import/import';
import { problemsOf } from '../editor/problems';
import type { Problem } from '../../scenario/problem';
import { Cancelled, Simulator } from '../worker/simulator';
import type * as tasks from './import.task';
import { droppedChoice, type Choice } from './picked';

/** What was given, and what came of it. It outlives its dialog, so that closing the dialog loses nothing. */
class Importer {
  text = $state('');
  choices = $state.raw<readonly Choice[]>([]);
  result = $state.raw<tasks.Opened>();
  /** By a gap's key: the step as the ticket has it, and the user's commands for it. */
  answers = $state.raw<Readonly<Record<string, { step: string; commands: string }>>>({});
  problems = $state.raw<readonly Problem[]>([]);
  /** The result was opened, so files that come next start another import. */
  opened = false;
  /** A worker of its own, so that a large import can be ended, and leaves the page playing. */
  private worker = $state.raw<Simulator>();

  get busy(): boolean {
    return !!this.worker;
  }

  get empty(): boolean {
    return !this.text.trim() && this.choices.length === 0;
  }

  /** Ends any import, and forgets its result. */
  reset(): void {
    this.worker?.end();
    this.opened = false;
    [this.worker, this.result, this.problems] = [undefined, undefined, []];
  }

  async drop(items: readonly (FileSystemEntry | File)[]): Promise<void> {
    try {
      await this.add(await Promise.all(items.map(droppedChoice)));
    } catch (error) {
      this.problems = problemsOf(error);
    }
  }

  add(added: readonly Choice[]): Promise<void> {
    if (this.opened) [this.text, this.choices, this.answers] = ['', [], {}];
    const kept = this.choices.filter(({ name }) => !added.some((other) => other.name === name));
    this.choices = [...kept, ...added];
    return this.run();
  }

  remove(choice: Choice): void {
    this.choices = this.choices.filter((other) => other !== choice);
    this.reset();
  }

  /** Without commands, takes an answer back. */
  answer({ key, text }: Pick<OpenStep, 'key' | 'text'>, commands?: string): Promise<void> {
    const { [key]: former, ...others } = this.answers;
    this.answers = commands === undefined ? others : { ...others, [key]: { step: former?.step ?? text, commands } };
    return this.run(this.result);
  }

  /** `meanwhile` stays in view until there is a new result. */
  async run(meanwhile?: tasks.Opened): Promise<void> {
    this.reset();
    this.result = meanwhile;
    const worker = (this.worker = new Simulator());
    try {
      const files = this.choices.flatMap((choice) => choice.files);
      const answers = Object.fromEntries(Object.entries(this.answers).map(([key, { commands }]) => [key, commands]));
      this.result = await worker.tasks<typeof tasks>().importPicked(this.text, files, answers);
    } catch (error) {
      if (!(error instanceof Cancelled)) this.problems = problemsOf(error);
    } finally {
      worker.end();
      if (this.worker === worker) this.worker = undefined;
    }
  }
}

export const importer = new Importer();
