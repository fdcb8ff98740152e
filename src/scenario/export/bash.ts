import { SECOND } from '../../engine/duration';
import { addTo } from '../../engine/grouping';
import { quoted } from '../../shell/typing';
import { expectationName } from '../expectation-name';
import type { Scenario, Step } from '../format';
import { durationMs } from '../resolve';
import type { Run } from '../simulate';
import { ATTEMPT, BESIDE, EXPECTATION, SETTLE, SHELLS, simFunction, WATCH } from './bash-helpers';
import { comment, realScript, usesSim, writeFile } from './bash-text';
import { settingOf } from './setting';

const WARNING = `This changes the cluster that oc is logged in to. Read it first.
Generated names, images and cloud ids are the simulation's, and what reads "redacted" was left out: put in your own.
A step that only a simulator can take (sim) is a comment: do the like by hand.`;

const CONTEXTS = 'It names contexts. Your kubeconfig must have them under those names.';

/** Longer than any controller takes to notice a change. */
const LEAST_QUIET_MS = 30 * SECOND;

function seconds(lengthMs: number): number {
  return Math.ceil(lengthMs / SECOND);
}

function fileBlock([name, text]: [string, string]): string {
  if (/^\/|(?:^|\/)\.\.(?:\/|$)/.test(name))
    return comment(`Not written, since it is outside the working directory: ${name}\n${text}`);
  const folder = name.slice(0, name.lastIndexOf('/') + 1);
  return `${folder && `mkdir -p -- ${quoted(folder)}\n`}${writeFile(name, text)}`;
}

/** RE2's shorthands, as POSIX spells them. */
function posixPattern(pattern: string): string {
  const classes: Record<string, string> = { d: '[:digit:]', s: '[:space:]', w: '[:alnum:]_' };
  return pattern.replace(/\[(?:\\.|[^\]\\])+\]|\\./g, (part) => {
    if (part.startsWith('[')) return part.replace(/\\(.)/g, (escape, letter: string) => classes[letter] ?? escape);
    const members = classes[part.charAt(1).toLowerCase()];
    return members ? `[${/[A-Z]/.test(part) ? '^' : ''}${members}]` : part;
  });
}

function expectationBlock({ name, expect = '', equals, matches, within, throughout }: Step): string {
  if (usesSim(expect)) return comment(`Only a simulator can test this:\n${expect}`);
  const words = [
    ...(equals === undefined ? [] : [`equals=${quoted(equals.trim())}`]),
    ...(matches === undefined ? [] : [`matches=${quoted(posixPattern(matches))}`]),
    `expectation ${quoted(expectationName({ name, command: expect }))}`,
    `${throughout ? 'throughout' : 'within'} ${seconds(durationMs(throughout ?? within))}`,
  ];
  return `probe() {\n:\n${realScript(expect)}\n}\n${words.join(' ')}`;
}

function attempted(script: string): string {
  return `commands() {\n:\n${realScript(script)}\n}\nattempt`;
}

function stepBlock(step: Step): string {
  if (step.todo !== undefined) return `echo ${quoted(`Still to be filled in: ${step.todo}`)} >&2\nexit 1`;
  if (step.expect !== undefined) return expectationBlock(step);
  return step.mayFail ? attempted(step.run ?? '') : realScript(step.run ?? '');
}

/** Real steps take their own time, so an action is timed from the step that it fell in, or from the end of the last. */
function momentOf(atMs: number, { steps }: Run): { step: number; afterMs: number } {
  const during = steps.findIndex(({ endMs }) => endMs > atMs);
  const fromMs = steps[during]?.atMs ?? steps.at(-1)?.endMs ?? 0;
  return { step: (during < 0 ? steps.length : during) + 1, afterMs: atMs - fromMs };
}

/** A real `oc` may take what the simulated one refused, and change what the run never changed. */
function wasRefused(index: number, { actions, trace }: Run): boolean {
  const { exitCode = 0, atMs = 0, endMs = 0 } = actions.find((action) => action.index === index) ?? {};
  return (
    exitCode !== 0 && !trace.writes.some((write) => write.actor === 'user' && write.atMs >= atMs && write.atMs < endMs)
  );
}

function newShell({ plan, world }: Run, project: string = world.cluster.namespace): string {
  const variables = Object.entries(plan.env).map(([name, value]) => `export ${name}=${quoted(value)}`);
  return [`new_shell ${quoted(project)}`, ...variables].join('\n');
}

/** Actions run beside the steps, each shell of them in the background. */
function actionBlocks(run: Run): string[] {
  const shells = new Map<string | number, Run['plan']['actions']>();
  for (const action of run.plan.actions.toSorted((a, b) => durationMs(a.at) - durationMs(b.at)))
    addTo(shells, action.shell ?? action.index, action);
  return [...shells.values()].map((actions) => {
    const blocks = actions.map(({ at, run: script, index }) => {
      if (wasRefused(index, run)) return comment(`At ${at} this failed, and changed nothing:\n${script}`);
      const { step, afterMs } = momentOf(durationMs(at), run);
      return `after_step_began ${step} ${seconds(afterMs)} # At ${at} of the run\n${attempted(script)}`;
    });
    return `# Beside the steps\n(\n${newShell(run, actions[0]?.project)}\n${blocks.join('\n')}\n) &`;
  });
}

/**
 * A deadline, such as the autoscaler's ten minutes, shows in no object. So a real cluster has settled only once it has been
 * still for longer than the run ever was, in a step that settles, before a machine came or went.
 */
function quietMsOf({ steps, trace }: Run): number {
  const settling = steps.filter(({ command }) => /\bsim\s+settle\b/.test(command));
  let [quietMs, lastMs] = [0, 0];
  for (const { atMs, actor, verb, object, previous } of trace.writes) {
    if (atMs < 0 || (object.kind !== 'Machine' && actor !== 'user')) continue;
    const comesOrGoes =
      verb === 'create' || (object.metadata.deletionTimestamp && !previous?.metadata.deletionTimestamp);
    const step = actor !== 'user' && comesOrGoes && settling.find((step) => step.atMs <= atMs && atMs < step.endMs);
    if (step) quietMs = Math.max(quietMs, atMs - Math.max(lastMs, step.atMs));
    lastMs = atMs;
  }
  return quietMs + LEAST_QUIET_MS;
}

/** The run's commands for a real cluster. It stops at a failed step, and exits 1 if an expectation broke. */
export function bashScript(scenario: Scenario, run: Run): string {
  const { plan, world } = run;
  const manifests = [...world.generated].map(([words, text], index) => ({
    words,
    text,
    file: `generated-${index + 1}.yaml`,
  }));
  const actions = actionBlocks(run);
  const beside = actions.length > 0;
  const steps = plan.steps.map((step, index) => {
    const heading = comment(`Step ${index + 1}${step.name ? `: ${step.name}` : ''}\n${step.say ?? ''}`);
    return `${heading}\n${beside ? `step_begins ${index + 1}\n` : ''}${stepBlock(step)}`;
  });
  const commands = [...actions, ...steps].join('\n');
  const watches = /\sget\s.*\s(?:-w|--watch)\b/.test(commands);
  const about = [scenario.title ?? 'Untitled scenario', ...settingOf(run).map((row) => row.join(': '))];
  const warning = /--context|use-context/.test(commands) ? `${WARNING}\n${CONTEXTS}` : WARNING;
  const limits = `settle_seconds=${seconds(plan.settings.settleMs)} quiet_seconds=${seconds(quietMsOf(run))}`;
  const blocks = [
    `#!/usr/bin/env bash\n${comment(`${about.join('\n')}\n\n${warning}`)}\nset -e`,
    SHELLS,
    (watches || /\bsim\s+settle\b/.test(commands)) && `${limits}\n${SETTLE}`,
    usesSim(commands) && simFunction(manifests),
    watches && WATCH,
    /^attempt$/m.test(commands) && ATTEMPT,
    plan.steps.some(({ expect }) => expect !== undefined) && EXPECTATION,
    beside && BESIDE,
    ...Object.entries(plan.files).map(fileBlock),
    ...manifests.map(({ words, text, file }) => `${comment(`sim ${words}`)}\n${writeFile(`../${file}`, text)}`),
    ...actions,
    newShell(run),
    ...steps,
    `${beside ? `step_begins ${steps.length + 1}\nwait\n` : ''}exit "\${broken:-0}"`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
