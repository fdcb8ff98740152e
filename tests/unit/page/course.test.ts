import { describe, expect, it } from 'vitest';
import { formatDuration } from '../../../src/engine/duration';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import { parseScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';
import { isDone } from '../../../src/scenario/tasks';
import { CHAPTERS } from '../../../src/ui/course/chapters';
import { questionsOf } from '../../../src/ui/course/questions';
import { RunContext } from '../../../src/ui/worker/context';
import { summarize } from '../../../src/ui/worker/summary';

const taught = bundledNames()
  .map((name) => ({ name, scenario: bundledScenario(name)! }))
  .filter(({ scenario }) => scenario.tasks || scenario.steps?.some(({ predict }) => predict));

describe('the course', () => {
  it('names only bundled scenarios, each once', () => {
    const names = CHAPTERS.flatMap(({ scenarios }) => scenarios);
    expect(bundledNames()).toEqual(expect.arrayContaining(names));
    expect(new Set(names).size).toBe(names.length);
  });

  it.each(taught)(
    '$name: each question has one answer, and each task is open until it is solved',
    async ({ scenario }) => {
      const run = await simulate(scenario);
      for (const { right } of questionsOf(scenario, summarize(new RunContext(scenario, run))))
        expect(right.filter(Boolean)).toHaveLength(1);
      for (const task of scenario.tasks ?? []) {
        expect(await isDone(task, run), task.text).toBe(false);
        const chosen = task.variant ? await simulate(scenario, task.variant) : run;
        const actions = [...(scenario.actions ?? []), { at: formatDuration(chosen.endMs), run: task.solution! }];
        const solved = task.solution ? await simulate({ ...scenario, actions }, task.variant) : chosen;
        expect(await isDone(task, solved), task.text).toBe(true);
      }
    },
  );

  it('refuses a choice or a task that could never come true, with its line', () => {
    const predict = 'format: 1\nsteps:\n  - predict:\n      question: Q\n      choices:\n        - { text: a }\n';
    expect(() => parseScenario(`${predict}        - { text: b, ifHeld: nope }`)).toThrow(
      /line 7: .*no expectation is named "nope"/,
    );
    expect(() => parseScenario(`${predict}        - { text: b }`)).toThrow(/line 5: .*no choice can be right/);
    expect(() => parseScenario('format: 1\ntasks:\n  - text: T')).toThrow(/line 3: .*to tell when it is done/);
  });
});
