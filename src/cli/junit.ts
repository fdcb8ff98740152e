import { expectationName } from '../scenario/expectation-name';
import { isSurprise, type Run, type StepResult } from '../scenario/simulate';
import type { Input } from './input';

/** XML cannot hold most control characters at all. */
function escaped(text: string): string {
  return text
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[<>&"\n]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

function testCase(suite: string, name: string, failure: { message: string; output: string } | undefined): string {
  const body = failure ? `<failure message="${escaped(failure.message)}">${escaped(failure.output)}</failure>` : '';
  return `    <testcase classname="${escaped(suite)}" name="${escaped(name)}">${body}</testcase>`;
}

function failureOf({ held, exitCode, stdout, stderr }: StepResult): { message: string; output: string } {
  const message =
    held === undefined ? `exit code ${exitCode}` : held ? 'held, but is listed in breaks' : 'the expectation broke';
  return { message, output: stdout + stderr };
}

function testSuite({ label, scenario }: Input, run: Run): string {
  const suite = `${scenario.title ?? label}${run.plan.variant ? ` (${run.plan.variant})` : ''}`;
  const surprises = run.steps.filter((step) => isSurprise(scenario, run.plan, step));
  const cases = run.steps.map((step) =>
    testCase(suite, expectationName(step), surprises.includes(step) ? failureOf(step) : undefined),
  );
  if (run.limit) cases.push(testCase(suite, 'stays within the limits', { message: run.limit, output: '' }));
  const failures = surprises.length + (run.limit ? 1 : 0);
  return [
    `  <testsuite name="${escaped(suite)}" tests="${cases.length}" failures="${failures}">`,
    ...cases,
    '  </testsuite>',
  ].join('\n');
}

/** A suite for each run and a case for each step. A known break passes, as it does for `ok`. */
export function junitXml(runs: readonly { input: Input; run: Run }[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    ...runs.map(({ input, run }) => testSuite(input, run)),
    '</testsuites>',
    '',
  ].join('\n');
}
