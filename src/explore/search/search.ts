import { sum } from '../../engine/order';
import type { Scenario } from '../../scenario/format';
import { simulate, type Run } from '../../scenario/simulate';
import { actionOf, delayOf, type Disturbance } from './disturbance';
import { Drawer } from './draw';
import { simplerThan } from './shrink';

/** What went wrong: an expectation that broke, or a check with a finding that the undisturbed run lacks. */
export interface Symptom {
  type: 'expectation' | 'finding';
  name: string;
}

export interface Failure {
  seed: number;
  symptom: Symptom;
  disturbances: Disturbance[];
}

/** Looks for faults that break one variant of a scenario. Each seed is one run, the same on every machine. */
export class Search {
  private readonly drawer: Drawer;

  private constructor(
    private readonly scenario: Scenario,
    private readonly baseline: Run,
  ) {
    this.drawer = new Drawer(baseline);
  }

  static async of(scenario: Scenario, variant?: string): Promise<Search> {
    return new Search(scenario, await simulate(scenario, variant));
  }

  async attempt(seed: number): Promise<Failure | undefined> {
    // A scenario that breaks by itself needs no disturbance.
    const unforeseen = this.baseline.broken.find((name): boolean => !this.baseline.plan.breaks.includes(name));
    if (unforeseen !== undefined) return { seed, symptom: { type: 'expectation', name: unforeseen }, disturbances: [] };
    const disturbances = this.drawer.draw(seed);
    const [symptom] = disturbances.length > 0 ? await this.symptomsUnder(disturbances) : [];
    return symptom && { seed, symptom, disturbances };
  }

  /** The fewest and smallest disturbances that still give the same symptom. */
  async shrink(failure: Failure): Promise<Failure> {
    for (const disturbances of simplerThan(failure.disturbances)) {
      const symptoms = await this.symptomsUnder(disturbances);
      if (symptoms.some(({ name }): boolean => name === failure.symptom.name))
        return this.shrink({ ...failure, disturbances });
    }
    return failure;
  }

  /** The scenario with the failure's actions, and its variant first, so that a plain `run` fails. */
  scenarioFor({ symptom, disturbances }: Failure): Scenario {
    const { variants, steps = [] } = this.scenario;
    const { variant } = this.baseline.plan;
    const check = [{ run: 'sim settle' }, { name: `no ${symptom.name} finding`, expect: `sim check ${symptom.name}` }];
    return {
      ...this.disturbed(disturbances),
      ...(symptom.type === 'finding' && { steps: [...steps, ...check] }),
      ...(variant !== undefined && { variants: { [variant]: {}, ...variants } }),
    };
  }

  private disturbed(disturbances: readonly Disturbance[]): Scenario {
    return { ...this.scenario, actions: [...(this.scenario.actions ?? []), ...disturbances.map(actionOf)] };
  }

  /** A symptom must show with the injected delay added to each expectation, so that slowness alone is none, and also without. */
  private async symptomsUnder(disturbances: readonly Disturbance[]): Promise<Symptom[]> {
    const scenario = this.disturbed(disturbances);
    const { variant } = this.baseline.plan;
    const patient = this.symptomsOf(await simulate(scenario, variant, { slackMs: sum(disturbances, delayOf) }));
    if (patient.length === 0) return [];
    const plain = this.symptomsOf(await simulate(scenario, variant));
    return patient.filter(({ name }): boolean => plain.some((other): boolean => other.name === name));
  }

  private symptomsOf({ broken, trace, plan }: Run): Symptom[] {
    const known = this.baseline.trace.findings.map(({ check }): string => check);
    return [
      ...broken
        .filter((name): boolean => !plan.breaks.includes(name))
        .map((name): Symptom => ({ type: 'expectation', name })),
      ...trace.findings
        .filter(({ check }): boolean => !known.includes(check))
        .map(({ check }): Symptom => ({ type: 'finding', name: check })),
    ];
  }
}
