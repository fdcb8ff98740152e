import { RE2JS } from 're2js';
import type { Scenario, Step } from './format';

export type Path = readonly PropertyKey[];

export interface Fault {
  path: Path;
  message: string;
}

/** What the schema cannot say: how a scenario's fields must fit together. */
export function inconsistencies(scenario: Scenario): Fault[] {
  const { steps = [], actions = [], variants = {} } = scenario;
  const expectations = steps.flatMap(({ expect, name }): string[] =>
    expect === undefined ? [] : [name ?? expect.trim()],
  );
  const variantNames = Object.keys(variants);
  const unknown = (path: Path, given: readonly string[] | undefined, known: readonly string[], noun: string): Fault[] =>
    (given ?? []).flatMap((name, index): Fault[] => {
      const choices = known.length > 0 ? `; there are: ${known.join(', ')}` : '';
      return known.includes(name)
        ? []
        : [{ path: [...path, index], message: `no ${noun} is named "${name}"${choices}` }];
    });
  return [
    ...steps.flatMap((step, index): Fault[] => stepFaults(step, ['steps', index])),
    ...steps.flatMap(({ only }, index): Fault[] => unknown(['steps', index, 'only'], only, variantNames, 'variant')),
    ...actions.flatMap(({ only }, index): Fault[] =>
      unknown(['actions', index, 'only'], only, variantNames, 'variant'),
    ),
    ...unknown(['breaks'], scenario.breaks, expectations, 'expectation'),
    ...Object.entries(variants).flatMap(([name, { breaks }]): Fault[] =>
      unknown(['variants', name, 'breaks'], breaks, expectations, 'expectation'),
    ),
    // JavaScript sorts such keys, which would change which variant is first.
    ...variantNames
      .filter((name): boolean => /^\d+$/.test(name) && variantNames.length > 1)
      .map((name): Fault => ({
        path: ['variants', name],
        message: `a variant's name cannot be only digits; try "v${name}"`,
      })),
  ];
}

function stepFaults(step: Step, path: Path): Fault[] {
  const has = (field: keyof Step): boolean => step[field] !== undefined;
  const fault = (field: keyof Step, message: string): Fault => ({ path: [...path, field], message });
  if (has('run') && has('expect'))
    return [fault('expect', 'a step has either `run` or `expect`; make these two steps')];
  if (!has('expect')) {
    const stray = (['equals', 'matches', 'within', 'throughout'] as const).filter(has);
    if (stray.length > 0)
      return stray.map((field): Fault => fault(field, 'this belongs with `expect`, which the step lacks'));
    return has('run') || has('say') ? [] : [{ path, message: 'a step needs `run` or `expect`' }];
  }
  if (has('mayFail')) return [fault('mayFail', 'this belongs with `run`; name an expectation in `breaks` instead')];
  if (has('within') && has('throughout'))
    return [fault('throughout', 'an expectation has either `within` or `throughout`')];
  try {
    RE2JS.compile(step.matches ?? '');
    return [];
  } catch (error) {
    return [fault('matches', `not an RE2 pattern: ${(error as Error).message}`)];
  }
}
