import { World } from '../../cluster/world';
import { Coroutine } from '../../engine/coroutine';
import { formatDuration, MINUTE, SECOND } from '../../engine/duration';
import type { Scenario, Step } from '../../scenario/format';
import { resolve } from '../../scenario/resolve';
import { Shell, type ScriptResult } from '../../shell/shell';
import { findingNothing, type Look, type Operation, type Write } from '../script/operation';
import { tablesOf } from '../shown/shown';
import { failedForAuthor } from '../steps/typed';
import { LONGEST_WAIT_MS } from './compare-tables';
import { compare, compareErrors, type Judged } from './compare';
import { Naming } from './naming';
import { OutputTimer, type Circumstances, type Window } from './timing';
import { Tracker, type Ticket } from './tracker';

// A scenario is written while it is run: that shows what its machines are called, and when each output can have been taken.

/** One of the ticket's outputs, held against ours. */
export interface Observation extends Judged {
  operation: Operation;
  step: Step;
  atMs: number;
  /** When the ticket's ages say that it was, or else `atMs`. */
  nominalMs: number;
  /** `nominalMs` is measured from an object whose birth is known. */
  anchored?: boolean;
  output: string;
  /** If it never agreed: when it came nearest. */
  nearestMs?: number;
}

/** What earlier trials found out. */
export interface Hints {
  /** How long before a write its author waited. */
  waitsMs: Map<Operation, number>;
  /** When to take an output that never agrees. */
  looksMs: Map<Operation, number>;
  /** Another seed than the default. */
  seed?: number;
  /** Commands that follow each other in a transcript were typed without a pause. */
  hasty?: boolean;
}

export interface Written {
  operation: Operation;
  atMs: number;
  /** Undefined if the ticket says how long was waited before it, or after. */
  waitedMs?: number;
}

export interface Script {
  scenario: Scenario & { steps: Step[] };
  operations: readonly Operation[];
  ticket: Ticket;
  hostedFlags: readonly string[];
  stuck: boolean;
}

const TYPING_MS = 5 * SECOND;
const POLL_MS = 30 * SECOND;
/** A machine that is older than this when the symptom is seen must have been there halfway. */
const LONG_WAIT_MS = 20 * MINUTE;
const MOST_PROBES = 150;

export class Trial {
  readonly steps: Step[] = [];
  readonly observations: Observation[] = [];
  readonly writes: Written[] = [];
  readonly operationOf = new Map<Step, Operation>();
  /** No limit of a run cut it short. */
  finished = false;
  readonly tracker: Tracker;
  readonly naming: Naming;
  private readonly world: World;
  private readonly shell: Shell;
  private readonly timer: OutputTimer;
  private readonly circumstances: Circumstances;
  private coroutine!: Coroutine;
  private previous: Operation | undefined;
  private settles = false;
  private clockOffsetMs: number | undefined;
  /** After a gap or a difference, nothing is gained by waiting for an output to agree. */
  private astray = false;

  constructor(
    private readonly script: Script,
    readonly hints: Hints,
  ) {
    const plan = resolve({ ...script.scenario, seed: hints.seed });
    this.world = new World(plan.settings);
    this.shell = new Shell(this.world, { files: plan.files, env: plan.env });
    this.tracker = new Tracker(script.ticket, this.world);
    this.naming = new Naming(this.tracker, script.hostedFlags);
    this.timer = new OutputTimer(this.tracker);
    this.circumstances = { lastWriteMs: 0, stuck: script.stuck };
  }

  async run(): Promise<this> {
    Coroutine.start(this.world.engine.clock, 0, 'script', async (coroutine) => {
      this.coroutine = coroutine;
      for (const step of this.script.scenario.steps)
        if ((await this.perform({ ...step })).exitCode !== 0) this.astray = true;
      this.tracker.startMs = this.circumstances.lastWriteMs = this.nowMs;
      for (const operation of this.script.operations) await this.make(operation);
      await this.sleepUntil(this.circumstances.deadlineMs ?? 0);
      this.finished = true;
    });
    await this.world.run(() => this.finished);
    return this;
  }

  /** How much work it was. */
  get writeCount(): number {
    return this.world.engine.trace.writes.length;
  }

  private get nowMs(): number {
    return this.world.engine.clock.nowMs;
  }

  /** Runs a step and writes it down. The ticket's own commands, which have an operation, get our names of machines. */
  private async perform(step: Step, operation?: Operation): Promise<ScriptResult> {
    const { run = '' } = step;
    this.steps.push(step);
    if (!operation) return this.shell.run(run, this.coroutine);
    this.operationOf.set(step, operation);
    this.naming.snapshot(step);
    const { written, literal } = this.naming.substitute(run);
    step.run = written;
    return this.shell.run(literal, this.coroutine);
  }

  private async sleepUntil(atMs: number): Promise<void> {
    const ms = Math.ceil(Math.min(atMs - this.nowMs, LONGEST_WAIT_MS) / SECOND) * SECOND;
    if (ms <= 0) return;
    await this.coroutine.sleep(ms);
    this.slept(ms);
  }

  private slept(ms: number): void {
    if (ms > 0) this.steps.push({ run: `sleep ${formatDuration(ms)}` });
  }

  private async make(operation: Operation): Promise<void> {
    const { circumstances } = this;
    if (operation.type === 'wait') circumstances.deadlineMs = (circumstances.deadlineMs ?? this.nowMs) + operation.ms;
    else if (operation.type === 'clock')
      circumstances.deadlineMs = operation.ms - (this.clockOffsetMs ??= operation.ms - this.nowMs);
    else if (operation.type === 'settle') this.settles = true;
    else if (operation.type === 'at-once') circumstances.haste = 'now';
    else if (operation.type === 'todo') await this.leaveOpen(operation.text, operation);
    else if (operation.type === 'write') await this.write(operation);
    else if (operation.type === 'look') await this.look(operation);
    else if (operation.type === 'run') await this.other(operation.script, operation, !!operation.waits);
  }

  private async leaveOpen(todo: string, operation: Operation): Promise<void> {
    await this.sleepUntil(this.circumstances.deadlineMs ?? 0);
    const step = { todo };
    this.steps.push(step);
    this.operationOf.set(step, operation);
    [this.astray, this.previous, this.circumstances.deadlineMs] = [true, operation, undefined];
  }

  private async other(run: string, operation: Operation, waits: boolean): Promise<void> {
    if (operation.step.type === 'typed' && operation.step.atMs !== undefined)
      await this.sleepUntil(this.circumstances.deadlineMs ?? 0);
    // A command that looks, or picks a machine, was typed once the last change had taken effect.
    else if (!waits && /\b(?:oc|kubectl) .*\bget\b/.test(run)) await this.pause();
    await this.judged({ run }, operation);
    if (waits)
      [this.previous, this.settles, this.circumstances.haste, this.circumstances.deadlineMs] = [
        operation,
        false,
        'soon',
        undefined,
      ];
  }

  /** The wait before a command: what the ticket says, or else until the last change has taken effect. */
  private async pause(): Promise<void> {
    const { circumstances, previous } = this;
    const grew = previous?.type === 'write' && previous.grows && !(this.hints.hasty && previous.step.type === 'typed');
    if (circumstances.deadlineMs !== undefined) await this.sleepUntil(circumstances.deadlineMs);
    else if (circumstances.haste === 'now') return;
    else if (this.settles || grew) await this.perform({ run: `sim settle --timeout ${this.settles ? '10m' : '5m'}` });
    else if (previous?.type === 'write') await this.sleepUntil(this.nowMs + TYPING_MS);
    [this.settles, this.previous, circumstances.deadlineMs] = [false, undefined, undefined];
  }

  private async write(operation: Operation & Write): Promise<void> {
    const { circumstances } = this;
    const [beganMs, hintMs] = [this.nowMs, this.hints.waitsMs.get(operation)];
    const stated = circumstances.deadlineMs !== undefined || circumstances.haste === 'now';
    if (hintMs !== undefined) circumstances.deadlineMs = beganMs + hintMs;
    await this.pause();
    this.writes.push({ operation, atMs: this.nowMs, waitedMs: stated ? undefined : this.nowMs - beganMs });
    await this.judged({ run: operation.script }, operation);
    [this.previous, circumstances.lastWriteMs, circumstances.haste] = [operation, this.nowMs, undefined];
  }

  /** Runs a command. One that failed in the ticket must fail here too. */
  private async judged(step: Step, operation: Operation): Promise<void> {
    const atMs = this.nowMs;
    const { exitCode, stdout, stderr } = await this.perform(step, operation);
    const refused =
      operation.step.type === 'typed' && failedForAuthor(operation.step) ? operation.step.output : undefined;
    if (refused === undefined) return void (this.astray ||= exitCode !== 0);
    step.mayFail = true;
    this.observations.push({
      ...compareErrors(refused, stderr, exitCode !== 0),
      operation,
      step,
      atMs,
      nominalMs: atMs,
      output: stdout + stderr,
    });
  }

  private async look(operation: Operation & Look): Promise<void> {
    if (operation.shown.form === 'error') return this.judged({ run: operation.script }, operation);
    const { circumstances } = this;
    const sameMoment =
      this.previous?.type === 'look' &&
      tablesOf(this.previous.shown)[0]?.noun?.kind !== tablesOf(operation.shown)[0]?.noun?.kind;
    const haste = circumstances.haste ?? (sameMoment && !this.settles ? 'soon' : undefined);
    const rest = this.script.operations.slice(this.script.operations.indexOf(operation) + 1);
    const later = rest.find(({ type }) => type === 'look' || type === 'write');
    const [next] = rest;
    const window = this.timer.windowOf(operation, later?.type === 'look' ? later : undefined, {
      ...circumstances,
      haste,
      nextCommandMs:
        next?.type === 'clock' && this.clockOffsetMs !== undefined ? next.ms - this.clockOffsetMs : undefined,
    });
    const lastWrite = this.writes.at(-1);
    if (lastWrite && circumstances.deadlineMs !== undefined && window.nominalMs === undefined)
      lastWrite.waitedMs = undefined;
    // A missing object or row is a difference, and no failure.
    const step: Step = {
      run: findingNothing(
        operation.command.calls[0]?.names.length
          ? operation.script.replace(/ get (?=[^|]*$)/, ' get --ignore-not-found ')
          : operation.script,
      ),
    };
    const nearestMs = await this.waitToAgree(operation, window, step.run ?? '');
    const atMs = this.nowMs;
    const { stdout, stderr, exitCode } = await this.perform(step, operation);
    const judged = compare(operation, stdout, this.tracker);
    const anchored = window.nominalMs !== undefined || (sameMoment && this.observations.at(-1)?.anchored);
    const earlierMs = this.observations.at(-1)?.nominalMs ?? 0;
    const nominalMs = Math.max(earlierMs, window.nominalMs ?? (sameMoment ? earlierMs : atMs));
    this.observations.push({
      ...judged,
      operation,
      step,
      atMs,
      nominalMs,
      anchored,
      output: stdout + stderr,
      nearestMs,
    });
    for (const { theirs, alike } of judged.pairs) if (alike) this.tracker.identities.narrow(theirs.name, alike);
    this.timer.note(judged.pairs, Math.max(atMs, Math.min(nominalMs, atMs + 2 * MINUTE)));
    this.astray ||= exitCode !== 0 || judged.differences.length > 0;
    [this.previous, this.settles, circumstances.haste] = [operation, false, undefined];
    // A wait that the ages contradict may belong to a later output.
    if (later?.type !== 'look' || (circumstances.deadlineMs ?? 0) <= this.nowMs + 2 * MINUTE)
      circumstances.deadlineMs = undefined;
  }

  /** Lets time pass to the first moment of the window at which the output agrees. If none does, returns the nearest. */
  private async waitToAgree(operation: Operation & Look, window: Window, script: string): Promise<number | undefined> {
    const hintMs = this.hints.looksMs.get(operation);
    const firstMs = hintMs ?? (this.astray ? (window.nominalMs ?? window.fromMs) : window.fromMs);
    if (operation.symptom && firstMs - this.nowMs > LONG_WAIT_MS) {
      await this.sleepUntil(this.nowMs + Math.round((firstMs - this.nowMs) / 2 / MINUTE) * MINUTE);
      const halfway = { run: '' };
      this.steps.push(halfway);
      this.naming.snapshot(halfway);
    }
    await this.sleepUntil(
      Math.max(firstMs, this.previous?.type === 'write' && window.toMs > this.nowMs ? this.nowMs + SECOND : 0),
    );
    if (window.atRest && hintMs === undefined) await this.perform({ run: 'sim settle' });
    if (hintMs !== undefined || this.astray || window.atRest) return undefined;
    const beganMs = this.nowMs;
    const { literal } = this.naming.substitute(script);
    let nearest = { atMs: beganMs, differences: Infinity };
    for (let probes = 0; ; probes++) {
      const { stdout, kindsRead } = await this.shell.run(literal, this.coroutine, { readOnly: true });
      const differences = compare(operation, stdout, this.tracker).differences.length;
      if (differences < nearest.differences || this.nowMs <= (window.nominalMs ?? 0))
        nearest = { atMs: this.nowMs, differences };
      if (differences === 0 || this.nowMs >= window.toMs || probes > MOST_PROBES) break;
      const { api } = this.world;
      await this.coroutine.waitFor(
        (wake) => api.onWrite(({ kind }) => void (kindsRead.has(kind) && wake())),
        Math.min(POLL_MS, window.toMs - this.nowMs),
      );
      await this.coroutine.sleep((SECOND - ((this.nowMs - beganMs) % SECOND)) % SECOND);
    }
    this.slept(this.nowMs - beganMs);
    return nearest.differences > 0 ? nearest.atMs : undefined;
  }
}
