import type { Key } from '../../api/key';
import { explain } from '../../cluster/why/explain';
import { titleOf } from '../../cluster/why/reason';
import { Records } from '../../cluster/why/records';
import { switchNamed } from '../../controllers/all-switches';
import { formatDuration, MINUTE, SECOND } from '../../engine/duration';
import type { Scenario } from '../../scenario/format';
import { Prefixes } from '../../scenario/prefixes';
import { durationMs } from '../../scenario/resolve';
import { simulate, type Run } from '../../scenario/simulate';
import { Profile } from '../../versions/profile';
import { COMPONENTS, rankOf } from '../../versions/releases';
import { isHypothetical } from '../../versions/switch';
import { switchesReadIn } from '../turn/suspects';
import { overridden, type Side } from '../turn/trials';
import { momentAt } from '../turn/trouble';
import type { WrongTurn } from '../wrong-turn';
import { commandsFor, type Command } from './commands';
import { meets, type Goal } from './goal';

/** Something to try, as the run that tries it. It is plain data, so the worker can send it. */
export interface Remedy {
  kind: 'workaround' | 'command' | 'release' | 'variant' | 'switch';
  title: string;
  /** No upstream code does this. */
  hypothetical?: boolean;
  /** For a command: what is typed, and when. */
  command?: string;
  atMs?: number;
  /** Of the remedies of one series, only the first that helps is wanted. */
  series?: string;
  scenario: Scenario;
  variant?: string;
}

const MAX_STUCK_ASKED = 6;
const MAX_RESTARTS = 3;
/** Time for a remedy to work in a run that would have ended at once. */
const SETTLE_MS = 60 * MINUTE;
/** A run may end before the next poll or resync, which is when a controller notices some remedies. */
const AWAIT_POLLS = 'sleep 11m';

function variantsOf({ scenario, run }: Side): Remedy[] {
  return Object.entries(scenario.variants ?? {})
    .filter(([name]) => name !== run.plan.variant)
    .map(([variant, { kind, title = variant }]): Remedy => ({
      kind: kind === 'workaround' ? kind : 'variant',
      title,
      hypothetical: kind === 'hypothetical',
      scenario,
      variant,
    }));
}

/** The later releases of each component that the run names. One in which no switch that it read has moved is left out. */
function releasesOf({ scenario, run }: Side): Remedy[] {
  const { variant, settings } = run.plan;
  const read = [...switchesReadIn(run).keys()];
  const positionsOn = (versions: Scenario['versions'] = {}): string =>
    JSON.stringify(
      [false, true].map((hosted) => {
        const profile = new Profile(versions, settings.switches, hosted);
        return read.map((which) => profile.peek(which));
      }),
    );
  return COMPONENTS.flatMap(({ component, title, releases }) => {
    const own = settings.versions[component];
    const seen = new Set([positionsOn(settings.versions)]);
    return releases.flatMap((release): Remedy[] => {
      const values =
        own && rankOf(release) >= rankOf(own) && positionsOn({ ...settings.versions, [component]: release });
      if (!values || seen.has(values)) return [];
      seen.add(values);
      const later = overridden(scenario, variant, { versions: { [component]: release } });
      return [{ kind: 'release', title: `${title} ${release}`, series: component, scenario: later, variant }];
    });
  });
}

function switchesOf({ scenario, run: { plan } }: Side, turn: WrongTurn | undefined): Remedy[] {
  if (!turn?.switch) return [];
  const flips = [turn.switch.better, ...turn.switch.alongWith];
  const switches = Object.fromEntries(flips.map(({ name, switchValue }) => [name, switchValue]));
  const hypothetical = flips.flatMap(({ name }) => switchNamed(name) ?? []).some(isHypothetical);
  const title = flips.map(({ means }) => means).join(' ');
  return [
    {
      kind: 'switch',
      title,
      hypothetical,
      scenario: overridden(scenario, plan.variant, { switches }),
      variant: plan.variant,
    },
  ];
}

function hasFaults({ steps, actions }: Run): boolean {
  return [...steps, ...actions].some(({ command }) => /\bsim +(fail|hold|lag)\b/.test(command));
}

function commandsOf({ scenario, run }: Side, goal: Goal, turn: WrongTurn | undefined, records: Records): Remedy[] {
  const late = goal.kind === 'progress' || !turn;
  const when = late ? momentAt(run, run.endMs) : turn.trouble;
  const asked: Key[] = late ? goal.stuck.slice(0, MAX_STUCK_ASKED) : [turn.key ?? []].flat();
  const answers = asked.flatMap((key) => explain(records, key, when) ?? []);
  const holds = answers.flatMap((answer) => answer.holds);
  const subjects = [...new Set([...asked, ...holds.flatMap(({ subject }) => subject ?? [])])];
  const actors = [turn?.reconcile?.controller, ...answers.flatMap(({ summary }) => summary.map(({ actor }) => actor))];
  const controllers = [...new Set(actors)].flatMap((name) => records.model.controllerNamed(name ?? '')?.name ?? []);
  const commands: Command[] = [
    ...commandsFor(records.modelAt(when), subjects),
    ...controllers
      .slice(0, MAX_RESTARTS)
      .map((name) => ({ title: `Restart: ${titleOf(records.model, name)}`, run: `sim restart ${name}` })),
    ...(hasFaults(run) ? [{ title: 'End the simulated faults', run: 'sim clear' }] : []),
  ];
  // Soon after the trouble has set in, so that the remedy has most of the expectation's time.
  const lastCommandMs = run.trace.writes.slice(0, when.writeCount).findLast(({ actor }) => actor === 'user')?.atMs ?? 0;
  const setInMs = Math.max(0, turn?.moment.atMs ?? 0, lastCommandMs, answers[0]?.summary[0]?.sinceMs ?? 0);
  const atMs = late ? run.endMs + SECOND : setInMs + Math.min(10 * SECOND, Math.floor((when.atMs - setInMs) / 4));
  const at = formatDuration(atMs);
  const settle = late ? formatDuration(Math.max(SETTLE_MS, durationMs(scenario.settle))) : scenario.settle;
  return commands.map(({ title, run: command }): Remedy => {
    const actions = [...(scenario.actions ?? []), { at, run: command }, ...(late ? [{ at, run: AWAIT_POLLS }] : [])];
    return {
      kind: 'command',
      title,
      command,
      atMs,
      scenario: { ...scenario, ...(settle && { settle }), actions },
      variant: run.plan.variant,
    };
  });
}

/** What the scenario lists as broken is no longer meant to be. */
function expectedToHold(remedy: Remedy): Remedy {
  const { scenario, variant } = remedy;
  const variants = variant && { ...scenario.variants, [variant]: { ...scenario.variants?.[variant], breaks: [] } };
  return { ...remedy, scenario: { ...scenario, ...(variants ? { variants } : { breaks: [] }) } };
}

/** What is worth trying, with what a user can do today first. */
export function remediesFor(
  side: Side,
  goal: Goal,
  turn: WrongTurn | undefined,
  records: Records = new Records(side.run.world.model),
): Remedy[] {
  const variants = variantsOf(side);
  const releases = releasesOf(side);
  return [
    ...variants.filter(({ kind }) => kind === 'workaround'),
    ...[...commandsOf(side, goal, turn, records), ...releases].map(expectedToHold),
    ...variants.filter(({ kind, title }) => kind !== 'workaround' && !releases.some((one) => one.title === title)),
    ...switchesOf(side, turn).map(expectedToHold),
  ];
}

/** The runs that try commands are alike up to the command. */
const prefixes = new Prefixes();

export async function helps({ kind, scenario, variant }: Remedy, goal: Goal, before: Run): Promise<boolean> {
  return meets(goal, scenario, await simulate(scenario, variant, kind === 'command' ? { prefixes } : {}), before);
}
