import { expect, test } from 'vitest';
import { llmsText } from '../../../scripts/llms-text';
import { parseScenario } from '../../../src/scenario/parse';
import { variantNames } from '../../../src/scenario/resolve';
import { playOk } from '../../support/play';

const text = llmsText();

test('its example shows a bug, and the workaround', async () => {
  const scenario = parseScenario(/^```yaml\n(.*?)^```/ms.exec(text)![1]!);
  const runs = await Promise.all(variantNames(scenario).map((variant) => playOk(scenario, variant)));
  expect(runs.map(({ broken }) => broken.length)).toEqual([1, 0]);
});

test('it has the fields, verbs and switches, and no link to a page that is not published', () => {
  for (const part of [
    '`steps[].within` (string)',
    '`variants.NAME.breaks`',
    '`sim fail ',
    '--replicas',
    '`rolloutPlanner`',
  ])
    expect(text).toContain(part);
  expect(text).not.toMatch(/\]\([^)]*\.md|undefined|\[object/);
});
