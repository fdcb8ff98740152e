import { formatDuration } from '../../engine/duration';
import { expectationName } from '../expectation-name';
import type { Scenario, Step } from '../format';
import { durationMs } from '../resolve';
import type { Run, StepResult } from '../simulate';
import { obstaclesOf } from '../standing';
import { settingOf } from './setting';

const LONGEST_OUTPUT = 2000;

/** One line that Markdown shows as it is. */
function plain(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>&|~#!$@]/g, '\\$&')
    .replace(/^(\d*)([.)+=-])/, '$1\\$2');
}

/** A code block that nothing inside it can close. */
function fenced(text: string, language: string = 'text'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function outputOf({ stdout, stderr }: StepResult): string {
  const output = `${stdout}${stderr}`.trim();
  return fenced(output.length > LONGEST_OUTPUT ? `${output.slice(0, LONGEST_OUTPUT)}…` : output || '(no output)');
}

/** An action has a shell of its own, with its own project. */
function shellOf(step: StepResult, { plan, actions, world }: Run): string {
  if (!actions.includes(step)) return '';
  const action = plan.actions.find(({ index }) => index === step.index);
  const shared = plan.actions.filter(({ shell }) => shell !== undefined && shell === action?.shell);
  const first = shared.toSorted((a, b) => durationMs(a.at) - durationMs(b.at))[0] ?? action;
  const terminal = action?.shell === undefined ? 'a new terminal' : `the terminal "${plain(action.shell)}"`;
  const project = plain(first?.project ?? world.cluster.namespace);
  return `, in ${terminal}${first === action ? ` that starts in project ${project}` : ''}`;
}

function steps(run: Run): string[] {
  const { plan, steps, actions, world } = run;
  const variables = Object.entries(plan.env).map(([name, value]) => `${name}=${value}`);
  const done = [...steps.filter(({ held, command }) => held === undefined && !!command.trim()), ...actions];
  return [
    ...(done.length > 0 ? [`The steps start in project ${world.cluster.namespace}.`] : []),
    ...(variables.length > 0 ? ['With these variables:', fenced(variables.join('\n'))] : []),
    ...done
      .sort((a, b) => a.atMs - b.atMs)
      .flatMap((step, index) => [
        `**${index + 1}.** At ${formatDuration(step.atMs)}${step.name ? `, ${plain(step.name)}` : ''}${shellOf(step, run)}:`,
        fenced(step.command, 'sh'),
        ...(step.exitCode === 0 ? [] : [`It failed with exit code ${step.exitCode}:`, outputOf(step)]),
      ]),
  ];
}

function expected(result: StepResult, { equals, matches, within, throughout }: Step = {}): string[] {
  const when = within ? `Within ${within} of` : throughout ? `For ${throughout} from` : 'At';
  return [
    `**${plain(expectationName(result)) || 'Unnamed'}**. ${when} ${formatDuration(result.atMs)}, this succeeds:`,
    fenced(result.command, 'sh'),
    ...(equals === undefined ? [] : equals.trim() ? ['It prints:', fenced(equals)] : ['It prints nothing.']),
    ...(matches === undefined ? [] : ['Its output matches:', fenced(matches)]),
  ];
}

function actual(scenario: Scenario, run: Run, expectations: StepResult[]): string[] {
  const { lacking, failed } = obstaclesOf(scenario, run);
  return [
    ...[...lacking, ...failed].slice(0, 1).map((why) => `**Unknown:** this run did not go as written. ${plain(why)}`),
    ...expectations.flatMap((result) => {
      const lead = `**${plain(expectationName(result)) || 'Unnamed'}**:`;
      return result.held ? [`${lead} held.`] : [`${lead} **broke**. It printed:`, outputOf(result)];
    }),
    ...run.trace.findings.map(
      ({ check, atMs, message }) => `Finding at ${formatDuration(atMs)} (${check}): ${plain(message)}`,
    ),
    ...[...run.trace.notices].map((notice) => `Notice: ${plain(notice)}`),
  ];
}

function section(title: string, blocks: string[], otherwise: string): string[] {
  return [`### ${title}`, ...(blocks.length > 0 ? blocks : [otherwise])];
}

/** A report for a ticket. The scenario's files are in the link, and only named here. */
export function markdownSummary(scenario: Scenario, run: Run, link: string): string {
  const expectations = run.steps.filter(({ held }) => held !== undefined);
  const files = Object.keys(run.plan.files).join(', ');
  const rows = [...settingOf(run), ...(files ? [['Files, in the link', files] as const] : [])];
  const blocks = [
    `## ${plain(scenario.title ?? 'Untitled scenario')}`,
    ...(scenario.summary ? [plain(scenario.summary)] : []),
    'Simulated in Machine Playground, not run on a real cluster.',
    rows.map(([name, value]) => `- **${name}:** ${plain(value)}`).join('\n'),
    ...section('Steps', steps(run), 'None.'),
    ...section(
      'Expected',
      expectations.flatMap((result) => expected(result, scenario.steps?.[result.index])),
      'The scenario states no expectation.',
    ),
    ...section('Actual', actual(scenario, run, expectations), 'No check has a finding.'),
    '### Link',
    `[Replay it in Machine Playground](<${link.replace(/[<>\s\\]/g, encodeURIComponent)}>)`,
  ];
  return `${blocks.join('\n\n')}\n`;
}
