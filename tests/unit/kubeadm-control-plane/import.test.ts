import { expect, test } from 'vitest';
import { importSources } from '../../../src/import/import';
import { fixture, playOk } from '../../support/play';
import { withPlane } from './rig';

test.each(['tables', 'prose', 'clusterctl', 'dump'])('a ticket that has it as %s is reproduced', async (name) => {
  const text = fixture(`control-plane-tickets/${name}.txt`);
  expect(await importSources([{ name, text }])).toMatchObject({ verdict: 'reproduced', gaps: [] });
});

test.each(['kcp,md', 'cluster,kcp,md,ms,machine'])('a dump of %s opens with its control plane up', async (kinds) => {
  const { steps } = await withPlane(3, ['sim new machinedeployment web | oc create -f -', `oc get ${kinds} -o yaml`]);
  const { scenario } = await importSources([{ name: 'dump', text: steps.at(-1)!.stdout }]);
  const voters = { expect: 'sim etcd | grep -c "voter *true"', equals: '3', within: '10s' };
  await playOk({ ...scenario, steps: [...scenario.steps!, voters], settle: '0' });
});
