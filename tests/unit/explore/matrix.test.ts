import { expect, test } from 'vitest';
import { releaseMatrix } from '../../../src/explore/matrix';
import { bundledScenario } from '../../../src/scenario/bundled';

test('the matrix finds the release that fixed a bug, and names the switch', async () => {
  const rows = await releaseMatrix(bundledScenario('scale-down-deletes-two')!);
  expect(rows.filter(({ broken }) => broken.length > 0).map(({ versions }) => versions.openshift)).toEqual([
    '4.14',
    '4.15',
    '4.16',
    '4.17',
  ]);
  expect(rows.filter(({ cause }) => cause)).toMatchObject([
    {
      versions: { openshift: '4.18' },
      cause: [{ name: 'deletingRanksFirst', to: true, commit: 'kubernetes-sigs/cluster-api@7fc594df5c' }],
    },
  ]);
});
