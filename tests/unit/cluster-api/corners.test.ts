import { expect, test } from 'vitest';
import { scalable, withObject } from '../../support/cluster-api';
import { failWrites } from '../../support/failing';
import { fixture, playOk } from '../../support/play';

const on = (capi: string) => ({ versions: { capi }, settle: '1s' });
const create = (object: object) => `echo '${JSON.stringify(object)}' | oc create -f -`;

test.each([
  ['1.12', 'machine.cluster.x-k8s.io cluster.x-k8s.io/machineset'],
  ['1.13', ''],
])('on %s, a Machine and a set without their Cluster get the finalizers "%s", and no more', async (capi, equals) => {
  const set = scalable('MachineSet', 'ms', { clusterName: 'absent' }, { clusterName: 'absent' });
  const machine = { ...set, kind: 'Machine', spec: set.spec.template.spec };
  const steps = [
    `${create(machine)}; sleep 1m`,
    { expect: `oc get machine,machineset -o jsonpath='{.items[*].metadata.finalizers[*]}'`, equals },
    { expect: `oc get machine -o jsonpath='{.items[*].metadata.name}{.items[*].status.phase}'`, equals: 'ms' },
  ];
  await playOk(withObject(set, steps, on(capi)));
});

test('a health check without its Cluster counts no Machines, and says why', async () => {
  const { trace } = await playOk(
    withObject(
      scalable('MachineDeployment', 'md', { replicas: 0 }),
      [
        `sim new healthcheck md | sed s,demo,absent, | oc create -f -; sleep 10`,
        { expect: 'oc get mhc -o jsonpath={.items[0].status.conditions}', equals: '' },
      ],
      on('1.11'),
    ),
  );
  expect([...trace.notices].join()).toContain('There was no Cluster absent');
});

test.each([
  ['MachineSet', 'machine', 1],
  ['MachineDeployment', 'machineset', 1],
])('on 1.8, a %s that a finalizer holds replaces no %s', async (kind, member, replicas) => {
  const owner = { ...scalable(kind, 'web', { replicas }), metadata: { name: 'web', finalizers: ['example.com/hold'] } };
  const steps = [
    `oc delete ${kind} web --wait=false; sleep 10`,
    {
      expect: `oc get ${member} -o jsonpath='{.items[*].metadata.name}{.items[*].metadata.deletionTimestamp}'`,
      matches: '^web-[a-z0-9]+$',
    },
    `oc delete ${member} --all --wait=false; sleep 2m`,
    { expect: `oc get ${member} -o name`, equals: '' },
  ];
  await playOk(withObject(owner, steps, on('1.8')));
});

test('exclude-node-draining lets a Machine go past a budget, with no cordon', async () => {
  const { trace } = await playOk(
    withObject(
      scalable('MachineSet', 'ms', { replicas: 1 }),
      [
        'oc create deployment web --image nginx; oc create pdb web --selector app=web --min-available 1',
        { expect: 'oc get pdb web -o jsonpath={.status.currentHealthy}', equals: '1', within: '10m' },
        'oc annotate machine --all machine.cluster.x-k8s.io/exclude-node-draining=; oc scale ms ms --replicas 0',
        { expect: 'oc get machine -o name', equals: '', within: '2m' },
      ],
      on('1.13'),
    ),
  );
  expect(trace.writes.filter(({ note }) => note?.rule.id === 'capi-machine/cordoned')).toEqual([]);
});

test('a Machine that is refused leaves neither of its clones behind', async () => {
  failWrites('capi-machineset', 'createMachine');
  const { trace } = await playOk({
    cluster: 'cluster-api',
    settle: '0',
    files: { 'all.yaml': fixture('samples/05-clusterctl-v1beta1.yaml') },
    steps: ['oc apply -f all.yaml; sleep 5'],
  });
  const deleted = trace.writes.filter(({ verb, actor }) => verb === 'delete' && actor === 'capi-machineset');
  expect(deleted.map(({ object }) => object.kind)).toEqual(['AWSMachine', 'KubeadmConfig']);
});

test('a deployment without its Cluster makes no set, and says why', async () => {
  const deployment = scalable('MachineDeployment', 'md', { clusterName: 'absent' }, { clusterName: 'absent' });
  const { trace } = await playOk(withObject(deployment, [{ expect: 'oc get ms -o name', equals: '' }], on('1.12')));
  expect([...trace.notices].join()).toContain('There was no Cluster absent');
});

test.each([
  ['1.7', '1'],
  ['1.9', '0'],
])('on %s, a deployment that loses its template and is scaled to 0 leaves its set at %s', async (capi, equals) => {
  const steps = [
    'oc delete awsmachinetemplate small; oc scale md md --replicas 0; sleep 10',
    { expect: 'oc get ms -o jsonpath={.items[0].spec.replicas}', equals },
  ];
  await playOk(withObject(scalable('MachineDeployment', 'md', { replicas: 1 }), steps, on(capi)));
});
