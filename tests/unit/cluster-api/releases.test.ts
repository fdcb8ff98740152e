import { test } from 'vitest';
import { playOk } from '../../support/play';

const CREATE = 'sim new machinedeployment web | oc create -f -';
const patch = (spec) => `oc patch md.v1beta1.cluster.x-k8s.io web --type merge -p '${JSON.stringify({ spec })}'`;
const on = (capi, steps) => playOk({ cluster: 'cluster-api', versions: { capi }, settle: '1s', steps });

test.each([
  ['1.11', '0'],
  ['1.12', '1'],
])('on %s, an old OnDelete set wants %s while its Machine is deleting', (capi, equals) =>
  on(capi, [
    `${CREATE}; sleep 4m; OLD=$(oc get machineset -o name)`,
    patch({ strategy: { type: 'OnDelete', rollingUpdate: null }, template: { spec: { failureDomain: 'us-east-2b' } } }),
    'sleep 10; oc delete machine --all --wait=false; sleep 10',
    { expect: `oc get $OLD -o jsonpath='{.spec.replicas}'`, equals },
  ]),
);

test.each([
  ['1.8', '^$'],
  ['1.9', '^aws:'],
])('on %s, a Machine that was deleted during its launch has a provider ID like %s', (capi, matches) =>
  on(capi, [
    `${CREATE}; sleep 5; oc annotate machine --all pre-terminate.delete.hook.machine.cluster.x-k8s.io/hold=x`,
    'oc scale md web --replicas 0; sleep 1m',
    { expect: `oc get machine -o jsonpath='{.items[0].spec.providerID}'`, matches },
  ]),
);

test("on 1.11, its set's status wakes a Machine when minReadySeconds have passed", () =>
  on('1.11', [
    `${CREATE}; ${patch({ minReadySeconds: 60 })}; sleep 4m`,
    { expect: `oc get md web -o jsonpath='{.status.availableReplicas}'`, equals: '0' },
    { expect: `oc get md web -o jsonpath='{.status.availableReplicas}'`, equals: '1', within: '30s' },
  ]));

test.each([
  ['as `sim new` makes it', 'cat', '1'],
  ['with no version', `yq 'del(.spec.template.spec.version)'`, '0'],
])('on 1.14, a deployment %s counts its Machine as up to date or not', (_, filter, equals) =>
  on('1.14', [
    `sim new machinedeployment web | ${filter} | oc create -f -; sleep 4m`,
    { expect: `oc get md web -o jsonpath='{.status.upToDateReplicas}'`, equals },
  ]),
);
