import { expect, test } from 'vitest';
import { failWrites } from '../../support/failing';
import { patch, says, sizesIn, withPlane } from './rig';

const GROW = `${patch({ replicas: 3 })}; sleep 1m`;

test('without its template, a control plane adds no Machine, and says why', async () => {
  const run = await withPlane(1, [`oc delete awsmachinetemplate --all; ${GROW}`]);
  expect(sizesIn(run)).toBe('1');
  expect([...run.trace.notices].join()).toContain('did nothing while there was no AWSMachineTemplate');
});

test("it does nothing while a control-plane Machine is another's", async () => {
  const other = `{"apiVersion":"v1","kind":"ConfigMap","name":"other","uid":"'$U'","controller":true}`;
  const run = await withPlane(1, [
    'oc create configmap other; U=$(oc get configmap other -o jsonpath={.metadata.uid})',
    `oc patch machine $(nth 1) --type merge -p '{"metadata":{"ownerReferences":[${other}]}}'; ${GROW}`,
  ]);
  expect(sizesIn(run)).toBe('1');
  expect(run.trace.logs.map(({ text }) => text).join()).toContain('mixed management mode');
});

test('a Machine that is refused leaves neither of its parts behind', async () => {
  failWrites('capi-kubeadm-controlplane', 'createMachine');
  const { trace } = await withPlane(1, []);
  const deleted = trace.writes.filter(({ verb, actor }) => verb === 'delete' && actor === 'capi-kubeadm-controlplane');
  expect(deleted.map(({ object }) => object.kind).sort()).toEqual(['AWSMachine', 'KubeadmConfig']);
});

test('from 1.13, a deleted Machine keeps its member while the others are down', () =>
  withPlane(
    3,
    [
      'M=$(nth 3); sim node $(nth 1) not-ready; sim node $(nth 2) not-ready; oc delete machine $M --wait=false; sleep 3m',
      { expect: 'sim etcd --no-headers | wc -l', equals: '3' },
      says('sim why machine/$M', 'could not carry the cluster alone'),
    ],
    '1.13',
  ));
