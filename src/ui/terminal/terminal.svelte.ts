import { SECOND } from '../../engine/duration';
import type { Action } from '../../scenario/format';
import { asTyped } from '../../shell/typing';
import { openObjectEditor } from '../editor/object-edit.svelte';
import type { Acted, Draft, Session } from '../session/session.svelte';
import type { StepSummary } from '../worker/summary';
import type * as queries from './terminal.query';

/** The name that the terminal's actions share, and with it their variables and files. */
const SHELL = 'terminal';

/** `clear`, alone or before another command. It is the page's own, and no part of the scenario. */
const CLEAR = /^clear *(?:$|(?:;|&&|\n)\s*)/;

const terminals = new WeakMap<Session, Terminal>();

export function commonStart([first = '', ...others]: readonly string[]): string {
  let start = first;
  while (!others.every((word) => word.startsWith(start))) start = start.slice(0, -1);
  return start;
}

/** What was typed and what came of it. It outlives its panel, so that closing the panel loses nothing. */
export class Terminal {
  text = $state('');
  /** A command that failed and changed nothing. It is shown, but not kept in the scenario. */
  private refused = $state.raw<{ result: StepSummary; draft: Draft }>();
  /** The actions that `clear` has taken from view. */
  private cleared = $state.raw<readonly Action[]>([]);
  /** Commands run in turn, also when they are typed faster than they run. */
  private last: Promise<void> = Promise.resolve();
  private readonly history: string[];
  private recalled = 0;
  private unsent = '';

  private constructor(private readonly session: Session) {
    this.history = this.entries.map(({ command }) => command);
  }

  static of(session: Session): Terminal {
    const terminal = terminals.get(session) ?? new Terminal(session);
    terminals.set(session, terminal);
    return terminal;
  }

  /** In the order in which they were typed. */
  get entries(): StepSummary[] {
    const { run, scenario, variant } = this.session;
    const visible = (action?: Action): boolean => action?.shell === SHELL && !this.cleared.includes(action);
    const kept = (run?.actions ?? []).filter(({ index }) => visible(scenario.actions?.[index]));
    return [
      ...kept.sort((a, b) => a.index - b.index),
      ...(this.refused?.draft.scenario === scenario && this.refused.draft.variant === variant
        ? [this.refused.result]
        : []),
    ];
  }

  recall(direction: 1 | -1): void {
    if (this.recalled === 0) this.unsent = this.text;
    this.recalled = Math.max(-this.history.length, Math.min(0, this.recalled + direction));
    this.text = this.recalled === 0 ? this.unsent : (this.history.at(this.recalled) ?? '');
  }

  async submit(typed: string = this.text): Promise<void> {
    // Tickets and manuals put a prompt before a command.
    const command = asTyped(typed).trim().replace(/^\$ +/, '');
    if (!command) return;
    if (this.history.at(-1) !== command) this.history.push(command);
    [this.text, this.recalled, this.refused] = ['', 0, undefined];
    const failed = (error: unknown): void => this.session.fail('This command could not be run', error);
    return (this.last = this.last.then(() => this.execute(command)).catch(failed));
  }

  private async execute(line: string): Promise<void> {
    const { session } = this;
    const command = line.replace(CLEAR, '');
    if (command !== line) [this.cleared, this.refused] = [session.wanted.scenario.actions ?? [], undefined];
    if (!command) return;
    session.player.pause();
    const project = await session.queries<typeof queries>().terminalProject(session.moment);
    const action = { run: command, shell: SHELL, ...(project && { project }) };
    if (openObjectEditor(session, action)) return;
    const { outcome, retract } = await session.act(action, { play: false });
    if (outcome?.exitCode !== 0) this.text ||= command;
    if (outcome) await this.follow(outcome, retract);
    else await retract();
  }

  /** A command that waited takes the playhead to its end, and one that wrote sets the run playing. */
  private async follow(result: StepSummary, retract: Acted['retract']): Promise<void> {
    const { session } = this;
    const tookMs = result.endMs - result.atMs;
    if (tookMs > SECOND) await session.seekMs(result.endMs);
    else if (tookMs > 0 && !session.player.atEnd) session.player.play();
    else if (result.exitCode !== 0 && tookMs === 0) {
      await retract();
      this.refused = { result, draft: session.draft };
    }
  }
}
