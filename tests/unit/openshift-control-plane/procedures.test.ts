import { expect, test } from 'vitest';
import { ALL_RUN, condition, masters, nodeOf, phases, play, refuses, SET, voters } from './steps';

// The commands are those of OpenShift's documentation, as its readers type them.

const FULL_NAME = 'controlplanemachineset.machine.openshift.io cluster';
const LIST = 'oc get machines -l machine.openshift.io/cluster-api-machine-role==master -n openshift-machine-api';
const state = (matches) => ({ expect: `oc get ${FULL_NAME} --namespace openshift-machine-api`, matches });
const edit = (script, what = FULL_NAME) => `KUBE_EDITOR="${script}" oc --namespace openshift-machine-api edit ${what}`;
const DISABLE = `oc delete ${FULL_NAME} --namespace openshift-machine-api`;
const types = (type) => masters('.spec.providerSpec.value.instanceType', `0:${type} 1:${type} 2:${type}`);

test('a set is disabled, and activated with a larger instance type', () =>
  play([
    state(/^NAME +DESIRED +CURRENT +READY +UPDATED +UNAVAILABLE +STATE +AGE\ncluster +3 +3 +3 +3 +Active /.source),
    DISABLE,
    state(' Inactive '),
    `${edit("sed -i -e s/m6i.xlarge/m6i.2xlarge/ -e 's/state: Inactive/state: Active/'")}; sleep 1m`,
    state('cluster +3 +4 +3 +Active'),
    {
      expect: 'oc get co control-plane-machine-set',
      matches: 'True +True +False .* Observed 3 replica.s. in need of update',
    },
    'sleep 1h',
    types('m6i.2xlarge'),
    { expect: 'oc get co control-plane-machine-set', matches: 'True +False +False' },
    { expect: 'oc get pods -n openshift-etcd --no-headers | grep -c Running', equals: '6' },
    { expect: 'sim check' },
  ]));

test('a set is written by hand, where none is generated', () =>
  play([
    `oc get ${SET} -o yaml | yq 'del(.status) | .metadata = {"name": "cluster", "namespace": .metadata.namespace}' > set.yaml`,
    `sim hold controlplane-machineset-generator; ${DISABLE}`,
    refuses(`oc get ${FULL_NAME}`, 'NotFound'),
    { expect: `oc get -o jsonpath='{.status.infrastructureName}{"\\n"}' infrastructure cluster`, equals: 'demo' },
    'oc create -f set.yaml; sleep 1m',
    state('cluster +3 +3 +3 +3 +Active'),
    masters('.metadata.ownerReferences[0].name', '0:cluster 1:cluster 2:cluster'),
  ]));

test('with no Active set, each master is stopped and its Machine is told its new type', () =>
  play([
    DISABLE,
    `for i in 0 1 2; do
       sim instance stop demo-master-$i --for 3m
       ${edit('sed -i /instanceType/s/xlarge/2xlarge/', 'machine demo-master-$i')}
       sleep 10m
     done`,
    { expect: `${LIST} -o name | grep -c 'master-[012]$'`, equals: '3' },
    types('m6i.2xlarge'),
    state('cluster +3 +3 +3 +3 +Inactive'),
    { expect: 'sim check quorum-lost' },
  ]));

test('a deleted master is replaced before the command returns', () =>
  play(['oc delete machine -n openshift-machine-api demo-master-1', phases(ALL_RUN), voters('true true true')]));

test('a failed master that is stuck in Deleting goes once its hooks are removed', () =>
  play([
    'sim hold etcd-operator; sim instance stop demo-master-0; sleep 11m; oc delete machine demo-master-0 --wait=false; sleep 11m',
    { expect: `${LIST} -o wide`, matches: 'demo-master-0 +Deleting .* stopped' },
    `${edit("yq -i 'del(.spec.lifecycleHooks)'", 'machine demo-master-0')}; sim resume etcd-operator; sleep 10m`,
    phases(ALL_RUN),
    voters('true true true'),
    condition('co etcd', 'Degraded', 'AsExpected'),
  ]));

test('an unhealthy etcd member is found, removed and replaced by hand', async () => {
  const idOf = (node) => `$(etcdctl member list | grep ${node} | cut -d, -f1)`;
  const overrides = (value) =>
    `oc patch etcd/cluster --type=merge -p '{"spec": {"unsupportedConfigOverrides": ${value}}}'`;
  const pods = 'oc -n openshift-etcd get pods -l k8s-app=etcd';
  const { trace } = await play([
    `BAD=${nodeOf('demo-master-0')}; GOOD=${nodeOf('demo-master-1')}; ${DISABLE}; sim instance stop demo-master-0; sleep 12m`,
    {
      expect: `oc get etcd -o=jsonpath='{range .items[0].status.conditions[?(@.type=="EtcdMembersAvailable")]}{.message}{"\\n"}' | sed s/$BAD/BAD/`,
      equals: '2 of 3 members are available, BAD is unhealthy',
    },
    {
      expect: `oc get machines -A -ojsonpath='{range .items[*]}{@.status.nodeRef.name}{"\\t"}{@.status.providerStatus.instanceState}{"\\n"}' | grep -v running | sed s/$BAD/BAD/`,
      equals: 'BAD\tstopped',
    },
    `oc get nodes -o jsonpath='{range .items[*]}{"\\n"}{.metadata.name}{"\\t"}{range .spec.taints[*]}{.key}{" "}' | grep unreachable | grep $BAD`,
    'oc get nodes -l node-role.kubernetes.io/master | grep NotReady | grep $BAD',
    { expect: `${pods} | grep -c '^etcd-ip-.* 5/5 *Running'`, equals: '3' },
    refuses('oc rsh -n openshift-etcd etcd-$BAD', 'does not answer'),
    refuses('oc rsh -n openshift-etcd etcd-guard-$GOOD', 'sim etcd'),
    refuses('oc exec -n openshift-etcd etcd-$GOOD -c etcdctl -- etcdctl endpoint health', 'unhealthy cluster'),
    'oc rsh -n openshift-etcd etcd-$GOOD',
    {
      expect: 'etcdctl member list -w table',
      matches: String.raw`\| [0-9a-f]{16} \| started \| +ip-\S+ \| +https://[\d.]+:2380 \|`,
    },
    refuses(`etcdctl member remove ${idOf('$GOOD')}`, 'etcdserver: unhealthy cluster'),
    `etcdctl member remove ${idOf('$BAD')} | grep 'removed from cluster'`,
    { expect: 'oc rsh -n openshift-etcd etcd-$GOOD etcdctl endpoint health | grep -c "is healthy"', equals: '2' },
    `${overrides('{"useUnsupportedUnsafeNonHANonProductionUnstableEtcd": true}')}; oc delete node $BAD`,
    { expect: 'oc get secrets -n openshift-etcd | grep $BAD | grep -c "kubernetes.io/tls *2"', equals: '3' },
    'for kind in peer serving serving-metrics; do oc delete secret -n openshift-etcd etcd-$kind-$BAD; done',
    `oc get machine demo-master-0 -n openshift-machine-api -o yaml > new.yaml
     yq -i 'del(.status) | del(.spec.providerID) | .metadata.name = "demo-master-3"' new.yaml
     oc delete machine -n openshift-machine-api demo-master-0
     oc apply -f new.yaml; sleep 15m; ${overrides('null')}`,
    phases('1:Running 2:Running 3:Running'),
    { expect: `${pods} --no-headers | grep -vc $BAD`, equals: '3' },
    { expect: 'oc get secrets,pods -n openshift-etcd | grep -c $BAD || true', equals: '0' },
    condition('co etcd', 'Progressing', 'AsExpected'),
    `oc patch etcd cluster -p='{"spec": {"forceRedeploymentReason": "recovery-'"$( date --rfc-3339=ns )"'"}}' --type=merge`,
    { expect: 'oc get etcd/cluster -oyaml', matches: 'forceRedeploymentReason: recovery-2026' },
    condition('co etcd', 'Progressing', 'NodeInstaller'),
    condition('co etcd', 'Progressing', 'AsExpected', '5m'),
    voters('true true true'),
  ]);
  expect([...trace.notices]).toEqual([expect.stringMatching(/unsupportedConfigOverrides.* nothing simulates it/)]);
});

test("the guard pods' budget stops the drain of a second master", () => {
  const drain = (machine) => `oc adm drain ${nodeOf(machine)} --ignore-daemonsets --force --timeout 1m`;
  return play([
    drain('demo-master-0'),
    refuses(drain('demo-master-1'), "would violate the pod's disruption budget"),
    `oc adm uncordon ${nodeOf('demo-master-0')}; ${drain('demo-master-1')}`,
    { expect: 'oc get pdb -n openshift-etcd', matches: 'etcd-guard-pdb +2 +N/A +0 ' },
  ]);
});
