import { describe, expect, it } from 'vitest';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import { parseScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';
import { CHAPTERS } from '../../../src/ui/course/chapters';
import { questionsOf } from '../../../src/ui/course/questions';
import { RunContext } from '../../../src/ui/worker/context';
import { summarize } from '../../../src/ui/worker/summary';

const taught = bundledNames()
  .map((name) => ({ name, scenario: bundledScenario(name)! }))
  .filter(({ scenario }) => scenario.steps?.some(({ predict }) => predict));

describe('the course', () => {
  it('names only bundled scenarios, each once', () => {
    const names = CHAPTERS.flatMap(({ scenarios }) => scenarios);
    expect(bundledNames()).toEqual(expect.arrayContaining(names));
    expect(new Set(names).size).toBe(names.length);
  });

  it.each(taught)('$name: each question has one answer', async ({ scenario }) => {
    const questions = questionsOf(scenario, summarize(new RunContext(scenario, await simulate(scenario))));
    expect(questions).not.toEqual([]);
    for (const { right } of questions) expect(right.filter(Boolean)).toHaveLength(1);
  });

  it('refuses a choice that could never come true, with its line', () => {
    const predict = 'format: 1\nsteps:\n  - predict:\n      question: Q\n      choices:\n        - { text: a }\n';
    expect(() => parseScenario(`${predict}        - { text: b, ifHeld: nope }`)).toThrow(
      /line 7: .*no expectation is named "nope"/,
    );
    expect(() => parseScenario(`${predict}        - { text: b }`)).toThrow(/line 5: .*no choice can be right/);
  });
});
