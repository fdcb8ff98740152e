import { expect, test } from 'vitest';
import { importSources } from '../../../src/import/import';
import { parseScenario } from '../../../src/scenario/parse';
import { play } from '../../support/play';

const DEEP = '['.repeat(5000) + ']'.repeat(5000);
const MANIFEST = `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\ndata: ${DEEP}`;

test('deep nesting is refused by name in a scenario, an import and a command', async () => {
  expect(() => parseScenario(`format: 1\nfiles:\n  a: ${DEEP}`)).toThrow('line 3: it is nested over 100 deep');
  await expect(importSources([{ name: 'a', text: MANIFEST }])).rejects.toThrow('nested over 100 deep');
  const steps = ['oc create -f a.yaml', 'yq . a.yaml'].map((run) => ({ run, mayFail: true }));
  const run = await play({ cluster: 'empty', files: { 'a.yaml': MANIFEST }, steps });
  expect(run.steps.map(({ stderr }) => stderr.includes('nested over 100 deep'))).toEqual([true, true]);
});
