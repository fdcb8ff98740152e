import { RE2JS } from 're2js';
import { CONTROLLERS } from '../controllers/registry';
import { messageOf } from '../engine/message-of';
import { expectationName } from './expectation-name';
import type { Prediction, Scenario, Step, Task } from './format';
import { kindsOf } from './subject';

export type Path = readonly PropertyKey[];

export interface Fault {
  path: Path;
  message: string;
}

const TASK_CONDITIONS = ['variant', 'changed', 'deleted', 'read', 'askedWhy', 'readLog', 'acted', 'expect'] as const;
const TASK_SUBJECTS = ['changed', 'deleted', 'untouched', 'read', 'askedWhy'] as const;

/** What the schema cannot say: how a scenario's fields must fit together. */
export function inconsistencies(scenario: Scenario): Fault[] {
  const { steps = [], actions = [], tasks = [], variants = {} } = scenario;
  const expectations = steps.flatMap(({ expect, name }) =>
    expect === undefined ? [] : [expectationName({ name, command: expect })],
  );
  const variantNames = Object.keys(variants);
  return [
    ...steps.flatMap((step, index) => stepFaults(step, ['steps', index])),
    ...steps.flatMap(({ only }, index) => unknown(['steps', index, 'only'], only, variantNames, 'variant')),
    ...actions.flatMap(({ only }, index) => unknown(['actions', index, 'only'], only, variantNames, 'variant')),
    ...steps.flatMap(({ predict }, index) =>
      predict ? predictionFaults(predict, ['steps', index, 'predict'], expectations) : [],
    ),
    ...tasks.flatMap((task, index) => taskFaults(task, ['tasks', index], variantNames)),
    ...unknown(['breaks'], scenario.breaks, expectations, 'expectation'),
    ...Object.entries(variants).flatMap(([name, { breaks }]) =>
      unknown(['variants', name, 'breaks'], breaks, expectations, 'expectation'),
    ),
    // JavaScript sorts such keys, which would change which variant is first.
    ...variantNames
      .filter((name) => /^\d+$/.test(name) && variantNames.length > 1)
      .map((name): Fault => ({
        path: ['variants', name],
        message: `a variant's name cannot be only digits; try "v${name}"`,
      })),
  ];
}

function stepFaults(step: Step, path: Path): Fault[] {
  const has = (field: keyof Step): boolean => step[field] !== undefined;
  const fault = (field: keyof Step, message: string): Fault => ({ path: [...path, field], message });
  if (has('todo')) {
    const stray = (['run', 'expect', 'mayFail', 'equals', 'matches', 'within', 'throughout'] as const).filter(has);
    return stray.map((field) => fault(field, 'the step still has `todo`; take that out once it is filled in'));
  }
  if (has('run') && has('expect'))
    return [fault('expect', 'a step has either `run` or `expect`; make these two steps')];
  if (!has('expect')) {
    const stray = (['equals', 'matches', 'within', 'throughout'] as const).filter(has);
    if (stray.length > 0) return stray.map((field) => fault(field, 'this belongs with `expect`, which the step lacks'));
    return has('run') || has('say') || has('predict') ? [] : [{ path, message: 'a step needs `run` or `expect`' }];
  }
  if (has('mayFail')) return [fault('mayFail', 'this belongs with `run`; name an expectation in `breaks` instead')];
  if (has('within') && has('throughout'))
    return [fault('throughout', 'an expectation has either `within` or `throughout`')];
  return patternFaults(step.matches, [...path, 'matches']);
}

function predictionFaults({ choices }: Prediction, path: Path, expectations: readonly string[]): Fault[] {
  if (choices.every(({ ifHeld, ifBroken }) => (ifHeld ?? ifBroken) === undefined))
    return [{ path: [...path, 'choices'], message: 'no choice can be right; give one `ifHeld` or `ifBroken`' }];
  return choices.flatMap((choice, index) =>
    (['ifHeld', 'ifBroken'] as const).flatMap((field) =>
      unknownName([...path, 'choices', index, field], choice[field], expectations, 'expectation'),
    ),
  );
}

function taskFaults(task: Task, path: Path, variantNames: readonly string[]): Fault[] {
  if (TASK_CONDITIONS.every((field) => task[field] === undefined))
    return [{ path, message: `a task needs one of \`${TASK_CONDITIONS.join('`, `')}\`, to tell when it is done` }];
  if (task.to && task.changed === undefined)
    return [{ path, message: '`to` belongs with `changed`, which the task lacks' }];
  if (task.expect === undefined && (task.equals ?? task.matches) !== undefined)
    return [{ path, message: '`equals` and `matches` belong with `expect`, which the task lacks' }];
  return [
    ...unknownName([...path, 'variant'], task.variant, variantNames, 'variant'),
    ...unknown([...path, 'only'], task.only, variantNames, 'variant'),
    ...TASK_SUBJECTS.flatMap((field) => subjectFaults(task[field], [...path, field])),
    ...unknownName(
      [...path, 'readLog'],
      task.readLog,
      CONTROLLERS.map(({ name }) => name),
      'controller',
    ),
    ...patternFaults(task.acted, [...path, 'acted']),
    ...patternFaults(task.matches, [...path, 'matches']),
  ];
}

function subjectFaults(subject: string | undefined, path: Path): Fault[] {
  if (subject === undefined || (/^[^/\s]+(\/[^/\s]+)?$/.test(subject) && kindsOf(subject).length > 0)) return [];
  return [{ path, message: 'expected KIND or KIND/NAME of a simulated kind, such as machine or nodepool/workers' }];
}

function unknown(path: Path, given: readonly string[] | undefined, known: readonly string[], noun: string): Fault[] {
  return (given ?? []).flatMap((name, index) => unknownName([...path, index], name, known, noun));
}

function unknownName(path: Path, name: string | undefined, known: readonly string[], noun: string): Fault[] {
  if (name === undefined || known.includes(name)) return [];
  const choices = known.length > 0 ? `; there are: ${known.join(', ')}` : '';
  return [{ path, message: `no ${noun} is named "${name}"${choices}` }];
}

function patternFaults(pattern: string | undefined, path: Path): Fault[] {
  try {
    RE2JS.compile(pattern ?? '');
    return [];
  } catch (error) {
    return [{ path, message: `not an RE2 pattern: ${messageOf(error)}` }];
  }
}
