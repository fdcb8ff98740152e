import type { Step } from '../../scenario/format';
import { quoted } from '../../shell/typing';
import { isPassing } from '../shown/states';
import { ProbeWriter } from './probes';
import type { Observation, Trial } from './trial';

// The symptom as an expectation. It names no generated name, so that it means the same on every release.

export const SYMPTOM = "the ticket's symptom does not show";

function doubleQuoted(pattern: string): string {
  return `"${pattern.replace(/["`]|\$(?![A-Z]+_\d)/g, '\\$&')}"`;
}

/** The step that breaks where the symptom shows. Undefined if the ticket shows none that can be told. */
export function symptomStep(trial: Trial, observations: readonly Observation[]): Step | undefined {
  const writer = new ProbeWriter(trial);
  const probes = observations
    .flatMap((observation) => writer.probes(observation))
    .filter(({ signs }) => signs.length > 0);
  if (probes.length === 0) return undefined;
  const tests = probes.flatMap(({ command, signs }) => [
    `seen=$(${command} || true)`,
    ...signs.map(
      ({ pattern, lines }) =>
        `[ "$(lines ${doubleQuoted(pattern)})" ${lines === 'some' ? '!= 0' : `= ${lines}`} ] || shows=no`,
    ),
  ]);
  const told = probes.flatMap((probe) => probe.told).join('; ');
  const expect = [
    'lines() { echo "$seen" | grep -cE "$1" || true; }',
    'shows=yes',
    ...tests,
    `[ $shows = no ] || echo ${quoted(told)}`,
  ].join('\n');
  const isBrief = observations.some(
    ({ operation }) =>
      operation.type === 'look' &&
      operation.shown.form === 'tables' &&
      operation.shown.tables.some(({ rows }) => rows.some(isPassing)),
  );
  const isLast = observations.at(-1)?.step === trial.steps.at(-1);
  // Another release may come to a passing state a moment later.
  return {
    name: SYMPTOM,
    say: `The ticket's symptom: ${told}.`,
    expect,
    equals: '',
    ...(isBrief && isLast && { throughout: '10s' }),
  };
}
