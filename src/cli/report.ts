import { preferredVersion, served } from '../api/kind';
import { formatDuration } from '../engine/duration';
import { required } from '../engine/required';
import { expectationName } from '../scenario/expectation-name';
import { lineOf } from '../scenario/parse';
import { isSurprise, type Run, type StepResult } from '../scenario/simulate';
import type { Input } from './input';

function stepJson({ command, name, atMs, endMs, stdout, stderr, exitCode, held, todo }: StepResult): object {
  return { command, name, atMs, endMs, stdout, stderr, exitCode, held, todo };
}

/** The line that `run --json` prints. */
export function runJson({ ok, endMs, steps, actions, trace, plan }: Run): string {
  return JSON.stringify({
    ok,
    traceHash: trace.hash(),
    endMs,
    variant: plan.variant,
    steps: steps.map(stepJson),
    actions: actions.map(stepJson),
    findings: trace.findings.map(({ check, atMs, message }): object => ({ check, atMs, message })),
    notices: [...trace.notices],
  });
}

/** A line for each write, with its object in the API version that the release prefers. */
export function* traceLines({ trace, world: { api } }: Run): Iterable<string> {
  for (const { atMs, actor, server, verb, kind: id, object } of trace.writes.slice(trace.firstWrite)) {
    const kind = required(api.catalog.withId(id));
    const version = preferredVersion(kind, api.profileOf(server, object.metadata.namespace));
    yield `${JSON.stringify({ atMs, actor, server, verb, object: served(kind, version, object) })}\n`;
  }
}

function indented(text: string, prefix: string = '    '): string[] {
  return text.trim() === ''
    ? []
    : text
        .trimEnd()
        .split('\n')
        .map((line) => prefix + line);
}

function verdict({ scenario }: Input, run: Run, step: StepResult): string {
  const surprise = isSurprise(scenario, run.plan, step);
  if (step.todo !== undefined) return 'TO DO';
  if (step.held === undefined) return `${surprise ? 'FAILED' : 'failed, as it may,'} with exit code ${step.exitCode}`;
  if (step.held) return surprise ? 'HELD, but is listed in breaks' : 'held';
  return surprise ? 'BROKE' : 'broke, as known';
}

function stepLines(input: Input, run: Run, step: StepResult): string[] {
  const surprise = isSurprise(input.scenario, run.plan, step);
  const line = surprise && input.text ? lineOf(input.text, ['steps', step.index]) : undefined;
  const outcome = `${verdict(input, run, step)}${line ? ` (line ${line})` : ''}`;
  if (step.held === undefined) return [...commandLines(step), ...(step.exitCode === 0 ? [] : [`    ${outcome}`])];
  const { equals, matches } = input.scenario.steps?.[step.index] ?? {};
  const wanted =
    equals === undefined ? (matches === undefined ? 'exit code 0' : `a match for ${matches}`) : JSON.stringify(equals);
  const detail = [
    `    expected ${wanted}`,
    `    got ${JSON.stringify(step.stdout.trim())}, exit code ${step.exitCode}`,
    ...indented(step.stderr),
  ];
  return [
    `[${formatDuration(step.atMs)}] ${step.held ? '✓' : '✗'} ${expectationName(step)}: ${outcome}`,
    ...(step.held ? [] : detail),
  ];
}

function commandLines({ atMs, command, stdout, stderr }: StepResult): string[] {
  const [first = '', ...rest] = command.trim().split('\n');
  return first
    ? [
        `[${formatDuration(atMs)}] $ ${first}`,
        ...indented(rest.join('\n'), '  > '),
        ...indented(stdout),
        ...indented(stderr),
      ]
    : [];
}

/** The run as a transcript, for a person. */
export function runText(input: Input, run: Run): string {
  const { trace, plan } = run;
  const entries = [
    ...run.steps.map((step) => ({ atMs: step.atMs, lines: stepLines(input, run, step) })),
    ...run.actions.map((action) => ({ atMs: action.atMs, lines: commandLines(action) })),
  ].sort((a, b) => a.atMs - b.atMs);
  return [
    `${input.scenario.title ?? input.label}${plan.variant ? ` (${plan.variant})` : ''}`,
    ...entries.flatMap(({ lines }) => lines),
    ...trace.findings.map(({ check, atMs, message }) => `finding ${check} at ${formatDuration(atMs)}: ${message}`),
    ...[...trace.notices].map((notice) => `notice: ${notice}`),
    `${run.ok ? 'ok' : 'NOT OK'} after ${formatDuration(run.endMs)}, trace ${trace.hash()}`,
  ].join('\n');
}
