import { valueAt } from '../../api/merge-patch';
import { expectationName } from '../expectation-name';
import type { Scenario } from '../format';
import type { Run } from '../simulate';

/** Above this many machines the stage is a canvas, with no element to count. */
const MOST_TILES = 300;

const HOW_TO_RUN = `// The package machine-playground is not on npm. Run \`npm pack\` in a checkout of it, and then in your project:
//   npm install --save-dev @playwright/test PATH/TO/machine-playground-*.tgz
//   npx playwright install chromium
//   npx playwright test`;

function phasesAtEnd({ trace }: Run): string[] {
  const phases = new Map<string, string>();
  for (const { key, verb, object } of trace.writes) {
    if (object.kind !== 'Machine') continue;
    if (verb === 'delete') phases.delete(key);
    else phases.set(key, String(valueAt(object, 'status.phase') ?? ''));
  }
  return [...phases.values()];
}

/** A test that the scenario goes as it did in this run. Users' text appears only inside JSON. */
export function playwrightTest(scenario: Scenario, run: Run): string {
  const json = JSON.stringify;
  const { variant } = run.plan;
  const verdicts = run.steps
    .filter(({ held }) => held !== undefined)
    .map(
      (step) =>
        `    { name: ${json(expectationName(step))}, held: ${step.held} },${step.held ? '' : ' // Broken in this run.'}\n`,
    );
  const phases = phasesAtEnd(run);
  const running = phases.filter((phase) => phase === 'Running').length;
  const counts = `
  await expect(playground.machines()).toHaveCount(${phases.length});
  await expect(playground.machines({ phase: 'Running' })).toHaveCount(${running});`;
  return `${HOW_TO_RUN}
import { expect, test, type Scenario } from 'machine-playground/playwright';

const scenario: Scenario = ${json(scenario, undefined, 2)};

test(${json(scenario.title || 'Untitled scenario')}, async ({ playground }) => {
  await playground.open(scenario${variant === undefined ? '' : `, { variant: ${json(variant)} }`});
  expect(await playground.verdicts()).toMatchObject([${verdicts.length > 0 ? `\n${verdicts.join('')}  ` : ''}]);

  await playground.seek('end');${phases.length <= MOST_TILES ? counts : ''}
});
`;
}
