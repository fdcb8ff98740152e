import { MINUTE } from '../../engine/duration';
import { playwrightTest } from '../../scenario/export/playwright';
import { expectationName } from '../../scenario/expectation-name';
import type { Scenario, Step } from '../../scenario/format';
import { linkFragment } from '../../scenario/link';
import { scenarioText } from '../../scenario/parse';
import { simulate, type Run, type StepResult } from '../../scenario/simulate';
import type { Subject } from '../subject';
import { disturbed, type Disturbance } from './disturbance';
import type { Symptom } from './trial';

export interface Failure {
  seed: number;
  symptom: Symptom;
  disturbances: Disturbance[];
}

/** A failure in the forms that are handed on. */
export interface Exhibit {
  /** The searched variant comes first in it, so that a plain `run` fails. */
  scenario: Scenario;
  yaml: string;
  /** The expectation that shows the symptom, as it went. */
  broken: StepResult;
  /** A link's fragment. It opens at `openingMs`. */
  fragment: string;
  openingMs: number;
  /** A Playwright test. */
  test: string;
}

/** A finding fails a run only where an expectation asks, so these steps wait for it and ask. */
function stepsThatCheck(name: string, { trace, steps }: Run): Step[] {
  const foundAtMs = trace.findings.find(({ check }) => check === name)?.atMs ?? 0;
  const minutes = Math.floor((foundAtMs - (steps.at(-1)?.endMs ?? 0)) / MINUTE) + 1;
  return [
    ...(minutes > 0 ? [{ run: `sleep ${minutes}m` }] : []),
    { name: `no ${name} finding`, expect: `sim check ${name}` },
  ];
}

/** Puts the variant first. With faults it is renamed too, since what it said of itself may no longer hold. */
function ledBy({ scenario, variant }: Subject, { seed, disturbances }: Failure): Scenario {
  if (variant === undefined) return scenario;
  const { [variant]: own, ...others } = scenario.variants ?? {};
  const renamed = disturbances.length > 0 && {
    title: 'Found by search',
    about: `"${own?.title ?? variant}", with the faults that seed ${seed} led to.`,
  };
  return { ...scenario, variants: { [variant]: { ...own, ...renamed }, ...others } };
}

export async function exhibit(subject: Subject, failure: Failure): Promise<Exhibit> {
  const { symptom, disturbances } = failure;
  let scenario = disturbed(ledBy(subject, failure), disturbances);
  let run = await simulate(scenario);
  if (symptom.type === 'finding') {
    scenario = { ...scenario, steps: [...(scenario.steps ?? []), ...stepsThatCheck(symptom.name, run)] };
    run = await simulate(scenario);
  }
  const broken = run.steps.findLast(
    (step) => step.held === false && (symptom.type === 'finding' || expectationName(step) === symptom.name),
  );
  if (!broken) throw new Error(`The failure "${symptom.name}" did not happen again.`);
  const openingMs = Math.min(broken.atMs, ...disturbances.map(({ atMs }) => atMs));
  const link = { scenario, variant: run.plan.variant, playheadMs: openingMs, traceHash: run.trace.hash() };
  return {
    scenario,
    yaml: scenarioText(scenario),
    broken,
    fragment: await linkFragment(link),
    openingMs,
    test: playwrightTest(scenario, run),
  };
}
