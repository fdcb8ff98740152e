import { expect, test } from 'vitest';
import * as jobs from '../../../src/explore/jobs';
import { affectedText } from '../../../src/explore/matrix/answer';
import { ownAxis, releaseMatrix } from '../../../src/explore/matrix/matrix';
import { Pool } from '../../../src/explore/pool';
import { bundledScenario } from '../../../src/scenario/bundled';

const pool = new Pool([jobs]);

test('the Failed machines are removed on 4.14 and kept on 4.15, and the nightly has two faults', async () => {
  const scenario = bundledScenario('failed-machines-never-scaled-down')!;
  const rows = await releaseMatrix(pool, { scenario });
  expect(affectedText(rows, 'openshift')).toBe('Affected: OpenShift 4.15. Not affected: 4.14, and 4.16 to main.');
  expect(rows.slice(0, 3)).toMatchObject([
    {
      broken: [],
      causeFromVariant: [
        { name: 'absentStatusIsUnregistered', to: true },
        { name: 'toleratesMissingOptions', to: true },
      ],
    },
    {
      broken: ['the set is scaled down', 'no Failed machine is kept'],
      cause: [{ name: 'absentStatusIsUnregistered', to: false, commit: 'kubernetes/autoscaler@e5bc070c8' }],
    },
    { broken: [], cause: [{ name: 'providerReportsStatus', to: true }] },
  ]);
});

test("the matrix goes through a component's own releases, and finds the one that fixed a bug", async () => {
  const subject = { scenario: bundledScenario('scale-down-deletes-two')! };
  const rows = await releaseMatrix(pool, subject, ownAxis(subject));
  expect(affectedText(rows, 'capi')).toBe('Affected: Cluster API 1.4. Not affected: 1.5 to 1.12.');
  expect(rows.filter(({ cause }) => cause)).toMatchObject([
    {
      versions: { capi: '1.5' },
      cause: [{ name: 'deletingRanksFirst', to: true, commit: 'kubernetes-sigs/cluster-api@7fc594df5c' }],
    },
  ]);
});
