import { test } from 'vitest';
import {
  ALL_RUN,
  clone,
  condition,
  MASTERS,
  nodeOf,
  patch,
  phases,
  play,
  provider,
  refuses,
  says,
  SET,
  template,
  voters,
} from './steps';

const RESIZE = patch(provider({ instanceType: 'm6i.2xlarge' }));
const ON_DELETE = patch({ strategy: { type: 'OnDelete' } });
const TEMPLATE = '.spec.template.machines_v1beta1_machine_openshift_io';
const degraded = (reason, within?) => condition(SET, 'Degraded', reason, within);
const field = (path, equals, within?) => ({ expect: `oc get ${SET} -o json | jq -r '${path}'`, equals, within });
const roles = (equals, within?) => ({ expect: `sim etcd --no-headers | awk '{ print $2 }' | xargs`, equals, within });
const newest = `$(${MASTERS} --sort-by .metadata.creationTimestamp -o name | tail -1)`;
/** Leaves no set, and the old one's manifest in set.json. */
const REMOVE_SET = `oc get ${SET} -o json | jq '{ apiVersion, kind, metadata: { name: "cluster" }, spec }' > set.json
  sim hold controlplane-machineset-generator; oc delete ${SET}`;
const create = (change) => `jq '${change}' set.json | oc create -f -`;

test('the set is Degraded by a Node with no Machine, a fourth index, or no ready master', () =>
  play([
    `WORKER=$(oc get node -l node-role.kubernetes.io/worker -o name | head -1); oc label $WORKER node-role.kubernetes.io/control-plane=`,
    degraded('UnmanagedNodes'),
    condition(SET, 'Progressing', 'OperatorDegraded'),
    `oc label $WORKER node-role.kubernetes.io/control-plane-; ${clone('demo-master-0', 'demo-master-3')}`,
    degraded('ExcessIndexes'),
    'oc delete machine demo-master-3; sim instance stop demo-master-0 demo-master-1 demo-master-2; sleep 19m',
    degraded('AsExpected'),
    degraded('NoReadyMachines', '33m'),
  ]));

test('of two good masters in an index, OnDelete keeps both and RollingUpdate the newer', () =>
  play([
    `${ON_DELETE}; ${clone('demo-master-1', 'demo-master-twin-1')}; sleep 10m`,
    degraded('ExcessUpdatedReplicas'),
    `${patch({ strategy: { type: 'RollingUpdate' } })}; sleep 10m`,
    { expect: `${MASTERS} -o name | grep -o 'master-.*1$'`, equals: 'master-twin-1' },
  ]));

test('under OnDelete, replacing an up-to-date master degrades the set until it has gone', () =>
  play([
    `${ON_DELETE}; oc delete machine demo-master-1 --wait=false`,
    degraded('ExcessUpdatedReplicas', '5m'),
    degraded('AsExpected', '15m'),
    phases(ALL_RUN),
  ]));

test('each refusal has its message', () =>
  play([
    refuses(patch({ state: 'Inactive' }), 'state cannot be changed once Active'),
    refuses(patch({ replicas: 4 }), 'Unsupported value: 4'),
    refuses(patch({ selector: { matchLabels: { a: 'b' } } }), 'selector is immutable'),
    refuses(patch({ strategy: { type: 'Recreate' } }), 'Unsupported value'),
    refuses(patch({ machineNamePrefix: 'Big_' }), 'a lowercase RFC 1123 subdomain'),
    ...[
      ['machine-role', 'worker', "must have value 'master'"],
      ['cluster', null, "cluster-api-cluster' is required"],
      ['cluster', 'other', 'selector does not match template labels'],
    ].map(([label, value, words]) =>
      refuses(
        patch(template({ metadata: { labels: { [`machine.openshift.io/cluster-api-${label}`]: value } } })),
        words,
      ),
    ),
    REMOVE_SET,
    refuses(
      create('.spec.replicas = 5'),
      'replicas (5) does not match the current number of control plane machines (3)',
    ),
    refuses(create(`del(${TEMPLATE}.failureDomains.aws[2])`), 'unspecified failure domain(s) [us-east-2c]'),
    clone('demo-master-0', 'demo-master-twin-2'),
    'oc label machine demo-master-2 machine.openshift.io/cluster-api-machine-role-',
    refuses(create('.'), 'no control plane machine is using specified failure domain(s) [us-east-2c]'),
  ]));

test('on Azure, a template needs its internal load balancer', () =>
  play([refuses(patch(provider({ internalLoadBalancer: null })), 'internalLoadBalancer is required')], {
    platform: 'azure',
  }));

test.each([
  ['azure', '.image.resourceID = "/images/new"'],
  ['gcp', '.disks[0].image = "new"'],
])('on %s, a new boot image replaces no master', (platform, change) =>
  play(
    [
      `oc get ${SET} -o json | jq '${TEMPLATE}.spec.providerSpec.value |= (${change})' | oc replace -f -; sleep 1m`,
      field('.status | [.observedGeneration, .replicas] | join(" ")', '2 3'),
    ],
    { platform },
  ),
);

test.each(['aws', 'azure', 'gcp'])('on %s, the masters of the oldest build are up to date', (platform) =>
  play([field('.status | [.replicas, .updatedReplicas] | join(" ")', '3 3')], {
    platform,
    versions: { openshift: '4.14.0-0.nightly-2023-03-05' },
  }),
);

test('an Inactive set loses any edit, and a deleting one cannot be activated', () =>
  play([
    `oc delete ${SET}; sleep 1s; ${patch(template({ spec: { taints: [{ key: 'a', effect: 'NoSchedule' }] } }))}; sleep 1s`,
    field(`${TEMPLATE}.spec.taints`, 'null'),
    'oc delete machine demo-master-0 --wait=false; sleep 30m',
    phases('0:Deleting 1:Running 2:Running'),
    `sim hold controlplane-machineset; oc delete ${SET} --wait=false`,
    refuses(patch({ state: 'Active' }), 'with deletion timestamp cannot be activated'),
  ]));

test.each([
  ['4.18', 'demo-master'],
  ['4.19', 'brain'],
])('on %s, a successor under machineNamePrefix is named %s', (openshift, prefix) =>
  play(
    [
      `${patch({ machineNamePrefix: 'brain' })}; sleep 1m`,
      phases(ALL_RUN),
      'oc delete machine demo-master-2 --wait=false',
      { expect: `echo ${newest}`, matches: `/${prefix}-\\w{5}-2$` },
    ],
    { versions: { openshift } },
  ),
);

test('a failure domain that comes back gets an index of the doubled one, whatever the order of the list', () =>
  play([
    `oc get ${SET} -o json | jq '{ spec }' > all.json; jq 'del(${TEMPLATE}.failureDomains.aws[0])' all.json > two.json`,
    `oc patch ${SET} --type merge --patch-file two.json; sleep 20m`,
    { expect: `${MASTERS} | grep -c us-east-2a || true`, equals: '0' },
    `oc patch ${SET} --type merge -p "$(jq '${TEMPLATE}.failureDomains.aws |= reverse' all.json)"; sleep 20m`,
    {
      expect: `${MASTERS} --no-headers | awk '{ print $5 }' | sort | xargs`,
      equals: 'us-east-2a us-east-2b us-east-2c',
    },
    { expect: 'sim check' },
  ]));

test.each([
  ['an Active set', 'true', 'true true true'],
  ['an Inactive set', `oc delete ${SET}`, 'true false true'],
])('with %s, a health check replaces a master only if it has an owner', (_, prepare, health) =>
  play([
    `${prepare}; sim new healthcheck masters --max-unhealthy 1 --timeout 5m |
       yq '.spec.selector = {"matchLabels": {"machine.openshift.io/cluster-api-machine-role": "master"}}' | oc create -f -
     sim instance stop demo-master-1; sleep 25m`,
    phases(ALL_RUN),
    voters(health),
    { expect: 'sim check quorum-lost' },
  ]),
);

test('a master is not drained while another is cordoned', () =>
  play([
    `oc adm cordon ${nodeOf('demo-master-2')}; oc delete machine demo-master-0 --wait=false; sleep 20m`,
    phases('0:Deleting 0:Running 1:Running 2:Running'),
    roles('voter voter voter'),
    says('sim why machine/demo-master-0', 'cordoned'),
    `oc adm uncordon ${nodeOf('demo-master-2')}`,
    phases(ALL_RUN, '20m'),
  ]));

test('a learner whose Machine is deleted leaves, and another successor is made', () =>
  play([
    RESIZE,
    roles('voter voter voter learner', '10m'),
    `LEARNER=${newest}; oc delete $LEARNER --wait=false`,
    roles('voter voter voter', '1s'),
    condition(SET, 'Progressing', 'AllReplicasUpdated', '2h'),
    { expect: 'oc get $LEARNER --ignore-not-found', equals: '' },
    { expect: 'sim check quorum-lost' },
  ]));

test('five masters are resized with five or six voters', () =>
  play([
    `${REMOVE_SET}; ${clone('demo-master-0', 'demo-master-3')}; ${clone('demo-master-1', 'demo-master-4')}; sleep 15m`,
    `${create('.spec.replicas = 5')}; sleep 1m`,
    condition(SET, 'Progressing', 'AllReplicasUpdated'),
    RESIZE,
    'for n in $(seq 20); do sleep 3m; sim etcd | grep -c voter; done > voters',
    { expect: 'sort -u voters | xargs', equals: '5 6' },
    field('.status | [.replicas, .updatedReplicas] | join(" ")', '5 5'),
  ]));

test('under OnDelete, an index with two deleting masters gets no third', () =>
  play([
    `${ON_DELETE}; ${patch(provider({ instanceType: 'm6i.2xlarge' }))}; ${clone('demo-master-1', 'demo-master-twin-1')}; sleep 10m`,
    'sim hold etcd-operator; sim hold controlplane-machineset; oc delete machine demo-master-1 demo-master-twin-1 --wait=false',
    'sim resume controlplane-machineset; sleep 1m',
    phases('0:Running 1:Deleting 1:Deleting 2:Running'),
  ]));

test('an etcd operator that miscompares its members still leaves two voters of three', () =>
  play([`${REMOVE_SET}; oc delete machine demo-master-0 demo-master-1 --wait=false; sleep 15m`, voters('true true')], {
    switches: { etcdMiscomparesMembers: true },
  }));
