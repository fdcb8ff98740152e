import { RE2JS } from 're2js';
import { parseKey, type Key } from '../api/key';
import { isJsonObject, sameJson } from '../api/merge-patch';
import { isDeleting, type Write } from '../api/object';
import { Coroutine } from '../engine/coroutine';
import { formatDuration } from '../engine/duration';
import type { Effect } from '../shell/effect';
import { Shell } from '../shell/shell';
import { judge } from './expectation';
import type { Scenario, Task } from './format';
import { variantNames } from './resolve';
import { simulate, type Run } from './simulate';
import { obstaclesOf } from './standing';
import { subjectFilter } from './subject';

/** What a reader has made of a scenario. */
export interface Attempt {
  scenario: Scenario;
  run: Run;
  /** The scenario before the reader edited its text, if that is known. */
  given?: Scenario;
  /** The object that the Why panel explains. */
  explained?: Key;
}

/** Comments, and the words of an `echo` that is piped nowhere. They only talk of commands. */
const TALK = /(?:^|\s)#.*$|(?<=(?:^|[;&|(])\s*(?:echo|printf|true|:))\s[^;&|\n]*(?=$|[;&]|\|\|)/gm;

/** Those of `tasks` that the reader has done. A run that is partial, or did not go as written, shows none to be. */
export async function tasksDone(attempt: Attempt, tasks: Task[] = attempt.scenario.tasks ?? []): Promise<Task[]> {
  const { scenario, run, explained } = attempt;
  const { failed, lacking } = obstaclesOf(scenario, run);
  if (run.partial || failed.length + lacking.length > 0) return [];
  const effects = [...[...run.effects.values()].flat(), ...(explained ? [askingWhy(explained)] : [])];
  let unaided: Promise<Run> | undefined;
  const done: Task[] = [];
  for (const task of tasks) {
    if (!isInVariant(task, run) || !hasEffects(task, effects)) continue;
    if (task.acted !== undefined && !wasActed(task.acted, effects, run)) continue;
    if (task.expect !== undefined && !(await holdsAtEnd(task, run))) continue;
    if (isOnlyAnOutcome(task) && (await holdsAtEnd(task, await (unaided ??= runUnaided(attempt))))) continue;
    done.push(task);
  }
  return done;
}

function askingWhy(key: Key): Effect {
  const { kind, name } = parseKey(key);
  const command = `sim why ${kind.replace(/s?(\..*)?$/, '')}/${name}`;
  return { command, writes: [], shown: [{ what: 'reasons', key }], idle: false };
}

function isInVariant({ variant, only }: Task, { plan }: Run): boolean {
  return (variant === undefined || variant === plan.variant) && (!only || only.includes(plan.variant ?? ''));
}

function deletes({ verb, previous, object }: Write): boolean {
  return verb === 'delete' || (isDeleting(object) && !!previous && !isDeleting(previous));
}

function hasFields(value: unknown, fields: unknown): boolean {
  if (!isJsonObject(fields)) return sameJson(value, fields);
  return isJsonObject(value) && Object.entries(fields).every(([name, field]) => hasFields(value[name], field));
}

function changes(write: Write, to: Task['to']): boolean {
  return !deletes(write) && (!to || (hasFields(write.object, to) && !hasFields(write.previous, to)));
}

function hasEffects({ changed, to, deleted, untouched, read, askedWhy, readLog }: Task, effects: Effect[]): boolean {
  const writes = effects.flatMap((effect) => effect.writes);
  const shown = effects.flatMap((effect) => effect.shown);
  const keysShown = (what: string): Key[] => shown.flatMap((one) => (one.what === what && 'key' in one ? one.key : []));
  const keysOf = (some: Write[]): Key[] => some.map(({ key }) => key);
  const among = (subject: string | undefined, keys: Key[]): boolean =>
    subject === undefined || keys.some(subjectFilter(subject));
  return (
    among(changed, keysOf(writes.filter((write) => changes(write, to)))) &&
    among(deleted, keysOf(writes.filter(deletes))) &&
    (untouched === undefined || !among(untouched, keysOf(writes))) &&
    among(read, keysShown('content')) &&
    among(askedWhy, keysShown('reasons')) &&
    (readLog === undefined || shown.some((one) => one.what === 'log' && one.controller === readLog))
  );
}

/** A pattern may also fit what only the typed text has, such as a variable or a pipe, if all of that action did its work. */
function wasActed(acted: string, effects: Effect[], run: Run): boolean {
  const pattern = RE2JS.compile(acted);
  const worked = run.actions.filter(
    ({ index, exitCode }) => exitCode === 0 && !run.effects.get(index)?.some(({ idle }) => idle),
  );
  return [
    ...effects.flatMap(({ command, idle }) => (idle ? [] : command)),
    ...worked.map(({ command }) => command.replace(TALK, '')),
  ].some((command) => pattern.matcher(command).find());
}

/** Nothing in such a task says that the reader brought the outcome about. */
function isOnlyAnOutcome({ variant, acted, changed, deleted, read, askedWhy, readLog }: Task): boolean {
  return (variant ?? acted ?? changed ?? deleted ?? read ?? askedWhy ?? readLog) === undefined;
}

/** The same variant without the reader's edits and actions. It lasts as long, so that waiting alone does no task. */
function runUnaided({ scenario, run, given }: Attempt): Promise<Run> {
  // Whoever changes the tasks is writing a scenario, and their text is the starting point.
  const start = given && sameJson(given.tasks, scenario.tasks) ? given : scenario;
  const lastMs = Math.max(0, ...run.actions.map(({ endMs }) => endMs));
  const variant = variantNames(start).find((name) => name === run.plan.variant);
  return simulate({ ...start, actions: [{ at: formatDuration(lastMs), run: 'true' }] }, variant);
}

/** An observer goes before any other event, and only reads, so the world stays as the run left it. */
async function holdsAtEnd({ expect, equals, matches }: Task, { world, plan }: Run): Promise<boolean> {
  let held: boolean | undefined;
  Coroutine.start(world.engine.clock, 0, 'observer', async (coroutine) => {
    const shell = new Shell(world, { files: plan.files, env: plan.env });
    ({ held } = await judge({ expect, equals, matches }, shell, world, coroutine));
  });
  await world.run(() => held !== undefined);
  return held ?? false;
}
