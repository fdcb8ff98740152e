import { expect, test } from 'vitest';
import { stored } from '../../../src/api/kind';
import { MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { NodePools } from '../../../src/controllers/hypershift/api/kinds';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { DaemonSets, Deployments, Jobs } from '../../../src/api/kinds/workloads';
import { divergences } from '../../../src/explore/selfcheck/convergence';
import { scalable, template as infraTemplate } from '../../support/cluster-api';
import { interceptWrites } from '../../support/failing';
import { playOk } from '../../support/play';
import { makeWorld } from '../../support/world';
import { machineRig, setManifest } from '../machine-api/rig';
import { pairRig, mapi } from '../migration/rig';
import { template } from '../workloads/rig';

// Each story runs once as it is, and then once more for each chart state that wrote, with that state's first write refused.

const larger = { providerSpec: { value: { instanceType: 'm5.xlarge' } } };

/** Lets it settle, and gives how many objects there are of each kind. */
function outcome({ world, view, settle }) {
  settle();
  const counts = world.api.catalog.all().map((kind) => [kind.id, view.list(kind).length]);
  return {
    ...Object.fromEntries(counts.filter(([id]) => id !== 'events')),
    amiss: divergences(world).map(({ message }) => message),
  };
}

function machineDeployment() {
  const rig = makeWorld({ cluster: 'cluster-api' });
  const [, created] = [infraTemplate('small'), scalable('MachineDeployment', 'md', { replicas: 1 })].map((one: any) => {
    const kind = rig.world.api.catalog.of(one)!;
    return rig.user.create(
      kind,
      stored(
        kind,
        kind.versions.find(({ name }) => one.apiVersion.endsWith(name))!,
        one,
        undefined,
        rig.profile,
      ),
    );
  });
  const running = outcome(rig);
  rig.user.delete(MachineDeployments, created);
  return [running, outcome(rig)];
}

function machineApiSet() {
  const rig = machineRig();
  const set = rig.start(setManifest('web', { replicas: 1 }));
  const running = outcome(rig);
  rig.user.scale(MapiMachineSets, set, 0);
  return [running, outcome(rig)];
}

function mirroredSet() {
  const rig = pairRig('MachineAPI');
  rig.user.patch(MapiMachineSets, mapi('web'), { spec: { template: { spec: larger } } });
  rig.user.patch(MapiMachines, mapi(rig.machine), { spec: larger });
  return [outcome(rig)];
}

function nodePool() {
  const rig = makeWorld({ cluster: 'hypershift' });
  const spec = {
    clusterName: 'demo',
    replicas: 0,
    management: { upgradeType: 'Replace' },
    platform: { type: 'AWS', aws: { instanceType: 'm5.large', subnet: { id: 'subnet-0123456789abcdef0' } } },
    release: { image: 'example.com/release:4.22.1' },
  };
  const pool = rig.user.create(NodePools, { metadata: { name: 'a', namespace: 'clusters' }, spec } as any);
  const running = outcome(rig);
  rig.user.delete(NodePools, pool);
  return [running, outcome(rig)];
}

function pods() {
  const rig = machineRig();
  rig.start(setManifest('web', { replicas: 1 }));
  const spec = { selector: { matchLabels: { app: 'agent' } }, template: template('agent', {}, { resources: {} }) };
  rig.user.create(DaemonSets, { metadata: { name: 'agent' }, spec });
  rig.user.create(Deployments, { metadata: { name: 'agent' }, spec });
  const work = template('work', { restartPolicy: 'Never' }, { command: ['sleep', '5'], resources: {} });
  rig.user.create(Jobs, { metadata: { name: 'work' }, spec: { template: work } });
  return [outcome(rig)];
}

test.each([
  ['a MachineDeployment', /^capi-/, machineDeployment],
  ['a Machine API set', /^mapi-/, machineApiSet],
  ['a mirrored set', /-sync /, mirroredSet],
  ['a NodePool', /^nodepool /, nodePool],
  ['a DaemonSet, a Deployment and a Job', /^(?!mapi-)/, pods],
])('%s ends the same way whichever write fails', (_, charts, story) => {
  const tell = (fails) => {
    const stop = interceptWrites(fails);
    try {
      return story();
    } finally {
      stop();
    }
  };
  const sites = new Set<string>();
  const undisturbed = tell((site) => void (charts.test(site) && sites.add(site)));
  expect(undisturbed.flatMap(({ amiss }) => amiss)).toEqual([]);
  expect(sites.size).toBeGreaterThan(5);
  for (const site of sites) {
    let writes = 0;
    expect(
      tell((other) => other === site && ++writes === 1),
      site,
    ).toEqual(undisturbed);
  }
});

test('the badge of a disturbed write goes when that write is sent', async () => {
  const script = 'sim write mapi-machineset --fail; sleep 1m; sim new machineset a --api machine | oc create -f -';
  const { trace } = await playOk({ cluster: 'empty', steps: [script] });
  const [shown, gone] = trace.badges.filter(({ slot }) => slot.startsWith('write'));
  expect([shown.badge?.label, gone.badge, Math.floor(gone.atMs / 1000)]).toEqual(['write 1 fails', undefined, 60]);
});
