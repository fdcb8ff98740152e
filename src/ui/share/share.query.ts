import { isA } from '../../api/kind';
import { Secrets } from '../../api/kinds/core';
import { unreadValues } from '../../import/scrub/scrub';
import { scenarioNames, bundledScenario } from '../../scenario/bundled';
import type { RunContext } from '../worker/context';

/** Text that gives a Secret, whether or not the run ever creates it. */
const SECRET_TEXT = /kind\\?["']?\s*:\s*\\?["']?Secret\b|create\s+secret\b/;

/**
 * The Secrets with data that the scenario's own text holds, by name; undefined if it holds none.
 * The list is empty if the text has one that the run never created.
 */
export function typedSecrets({ run, scenario }: RunContext): string[] | undefined {
  const written = run.trace.writes.flatMap(({ actor, object }) =>
    actor === 'user' && isA(Secrets, object) ? object : [],
  );
  const filled = written.filter(({ data, stringData }) => Object.values({ ...data, ...stringData }).some(Boolean));
  if (filled.length > 0) return [...new Set(filled.map(({ metadata }) => metadata.name))];
  const scripts = [...(scenario.steps ?? []), ...(scenario.actions ?? [])].map(({ run = '' }) => run);
  const holdsOne = (text: string): boolean =>
    SECRET_TEXT.test(text) && /\b(?:data|stringData)\b|--from-literal/.test(text);
  return written.length === 0 && [...scripts, ...Object.values(scenario.files ?? {})].some(holdsOne) ? [] : undefined;
}

/** The values that nothing reads, and that an import would have replaced. Those of a bundled scenario are public. */
export function typedValues({ scenario }: RunContext): string[] {
  const bundled = scenarioNames()
    .map(bundledScenario)
    .find((original) => original?.title === scenario.title);
  const known = new Set(bundled && unreadValues(bundled));
  return unreadValues(scenario).filter((value) => !known.has(value));
}
