import { toYaml } from '../../src/shell/serialize';

// A must-gather of an invented cluster, in the layout and with the bulk of a real one.

const CREATED = '2026-02-01T08:00:00Z';
const CLUSTER = 'lark-8m2xq';
const SET = `${CLUSTER}-worker-us-east-2a`;
let uids = 0;

export const nodeName = (index: number) => `ip-10-0-${index}-7.us-east-2.compute.internal`;
export const machineName = (index: number) => `${SET}-n${index}`;

function object(apiVersion: string, kind: string, path: string, rest: any, metadata: any = {}): any {
  const [name, namespace] = path.split('/').reverse();
  const uid = `5e1c0a77-0000-4a11-9c3d-${String(++uids).padStart(12, '7')}`;
  const fields = Object.fromEntries(
    ['labels', 'annotations', 'ownerReferences'].map((key) => [`f:${key}`, { '.': {} }]),
  );
  const managedFields = ['kube-controller-manager', 'kubelet'].map((manager) => ({
    manager,
    fieldsV1: { 'f:metadata': fields },
  }));
  const stamps = { uid, creationTimestamp: CREATED, resourceVersion: String(81_000 + uids), managedFields };
  return { apiVersion, kind, metadata: { name, namespace, ...stamps, ...metadata }, ...rest };
}

const ownedBy = ({ apiVersion, kind, metadata: { name, uid } }: any) => [
  { apiVersion, kind, name, uid, controller: true },
];
const condition = (type: string, holds = true) => ({
  type,
  status: holds ? 'True' : 'False',
  lastProbeTime: null,
  lastTransitionTime: CREATED,
});

function template(app: string, spec: any = {}, release = 'new') {
  const container = {
    name: 'main',
    image: `quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:${'3fa9'.repeat(16)}`,
    command: [
      '/bin/bash',
      '-c',
      `set -e\n${'echo "starting ${POD_NAME} on $(hostname)"\n\n'.repeat(30)}exec /usr/bin/run\n`,
    ],
    env: [...Array(25).keys()].map((index) => ({ name: `SETTING_${index}`, value: `hunter2-${release}` })),
    ports: [{ containerPort: 8443, name: 'https', protocol: 'TCP' }],
    readinessProbe: { httpGet: { path: '/healthz', port: 8443 }, initialDelaySeconds: 10, periodSeconds: 10 },
    resources: { requests: { cpu: '50m', memory: '128Mi' } },
    securityContext: { capabilities: { drop: ['ALL'] }, runAsUser: 1000420000 },
    volumeMounts: [...Array(8).keys()].map((index) => ({
      mountPath: `/etc/tls/${index}`,
      name: 'tls',
      readOnly: true,
    })),
  };
  return {
    metadata: {
      creationTimestamp: null,
      labels: { app, env: 'prod' },
      annotations: { 'openshift.io/required-scc': 'restricted-v2' },
    },
    spec: {
      containers: [container],
      dnsPolicy: 'ClusterFirst',
      nodeSelector: { 'kubernetes.io/os': 'linux' },
      priorityClassName: 'openshift-user-critical',
      restartPolicy: 'Always',
      terminationGracePeriodSeconds: 30,
      volumes: [{ name: 'tls', secret: { secretName: 'tls', defaultMode: 420 } }],
      ...spec,
    },
  };
}

function pod(path: string, from: any, node: number, metadata: any = {}, status: any = {}) {
  const container = {
    name: 'main',
    ready: true,
    restartCount: 0,
    containerID: `cri-o://${'c4'.repeat(32)}`,
    lastState: {},
  };
  return object(
    'v1',
    'Pod',
    path,
    {
      spec: { ...from.spec, nodeName: nodeName(node), priority: 1_000_000_000 },
      status: {
        phase: 'Running',
        podIP: `10.129.${node}.14`,
        startTime: CREATED,
        conditions: ['Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map((type) => condition(type)),
        containerStatuses: [{ ...container, state: { running: { startedAt: CREATED } } }],
        ...status,
      },
    },
    { ...metadata, labels: { ...from.metadata.labels, ...metadata.labels } },
  );
}

function machinesAndNodes(count: number) {
  const labels = {
    'machine.openshift.io/cluster-api-cluster': CLUSTER,
    'machine.openshift.io/cluster-api-machineset': SET,
  };
  const placement = { region: 'us-east-2', availabilityZone: 'us-east-2a' };
  const providerSpec = { value: { kind: 'AWSMachineProviderConfig', instanceType: 'm6i.xlarge', placement } };
  const api = 'machine.openshift.io/v1beta1';
  const set = object(api, 'MachineSet', `openshift-machine-api/${SET}`, {
    spec: {
      replicas: count,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { providerSpec } },
    },
  });
  const each = [...Array(count).keys()].flatMap((index) => {
    const providerID = `aws:///us-east-2a/i-0a${String(index).padStart(15, 'c')}`;
    const capacity = { cpu: '4', memory: '16Gi', pods: '250' };
    const images = [...Array(50).keys()].map((size) => ({
      names: [`quay.io/art@sha256:${'7b'.repeat(32)}`],
      sizeBytes: size,
    }));
    const conditions = [
      { type: 'Ready', status: 'True', lastTransitionTime: CREATED, lastHeartbeatTime: '2026-02-09T12:00:00Z' },
    ];
    return [
      object(
        api,
        'Machine',
        `openshift-machine-api/${machineName(index)}`,
        {
          spec: { providerID, providerSpec },
          status: { phase: 'Running', nodeRef: { kind: 'Node', name: nodeName(index) } },
        },
        { labels, ownerReferences: ownedBy(set), finalizers: ['machine.machine.openshift.io'] },
      ),
      object(
        'v1',
        'Node',
        nodeName(index),
        {
          spec: { providerID },
          status: { capacity, allocatable: capacity, images, conditions, nodeInfo: { kubeletVersion: 'v1.31.6' } },
        },
        {
          labels: {
            'kubernetes.io/os': 'linux',
            'kubernetes.io/hostname': nodeName(index),
            'node-role.kubernetes.io/worker': '',
          },
        },
      ),
    ];
  });
  return [set, ...each];
}

function workload(kind: string, path: string, from: any, spec: any, status: any, metadata: any = {}) {
  const selector = { matchLabels: from.metadata.labels };
  const group = kind === 'Job' ? 'batch' : 'apps';
  return object(
    `${group}/v1`,
    kind,
    path,
    { spec: { selector, template: from, ...spec }, status },
    { generation: 1, ...metadata },
  );
}

/** Its old ReplicaSet differs from the current one only in a variable. */
function deployment(path: string, nodes: number[], statuses: any[] = []) {
  const app = path.split('/')[1]!;
  const owner = workload('Deployment', path, template(app), { replicas: nodes.length }, { replicas: nodes.length });
  const set = (hash: string, release: string, replicas: number) => {
    const from = template(app, {}, release);
    Object.assign(from.metadata.labels, { 'pod-template-hash': hash });
    return workload(
      'ReplicaSet',
      `${path}-${hash}`,
      from,
      { replicas },
      { replicas },
      { ownerReferences: ownedBy(owner) },
    );
  };
  const [old, current] = [set('5d8f7c', 'old', 0), set('7b9c64', 'new', nodes.length)];
  const pods = nodes.map((node, index) =>
    pod(
      `${path}-7b9c64-p${index}`,
      current.spec.template,
      node,
      { ownerReferences: ownedBy(current) },
      statuses[index],
    ),
  );
  return [owner, old, current, ...pods];
}

function withRevisions(kind: string, path: string, nodes: number[], spec: any, status: any) {
  const set = workload(kind, path, template(path.split('/')[1]!), spec, status);
  const metadata = { ownerReferences: ownedBy(set), labels: { 'controller-revision-hash': '6c5b9d' } };
  return [set, ...nodes.map((node, index) => pod(`${path}-${index}`, set.spec.template, node, metadata))];
}

function budget(path: string, spec: any, disruptionsAllowed: number) {
  const selector = { matchLabels: { app: path.split('/')[1] } };
  const status = { disruptionsAllowed, expectedPods: 2, observedGeneration: 1 };
  return object('policy/v1', 'PodDisruptionBudget', path, { spec: { selector, ...spec }, status }, { generation: 1 });
}

/** Node 0 has the only working router, Nodes 1 and 2 the two Prometheus pods, and every Node its daemons. */
export function clusterObjects(nodeCount: number, daemonCount: number): any[] {
  const machines = machinesAndNodes(nodeCount);
  const everyNode = [...Array(nodeCount).keys()];
  const crashing = {
    conditions: [condition('PodScheduled'), condition('Ready', false), condition('ContainersReady', false)],
    containerStatuses: [
      {
        name: 'main',
        ready: false,
        restartCount: 412,
        state: { waiting: { reason: 'CrashLoopBackOff', message: 'hunter2' } },
      },
    ],
  };
  const once = (app: string) => template(app, { restartPolicy: 'Never' });
  const cron = [{ apiVersion: 'batch/v1', kind: 'CronJob', name: 'collect', uid: 'c0', controller: true }];
  const done = workload(
    'Job',
    'openshift-olm/collect-2951',
    once('collect'),
    {},
    { succeeded: 1, conditions: [condition('Complete')] },
    { ownerReferences: cron },
  );
  const busy = workload('Job', 'openshift-olm/unpack', once('unpack'), {}, { active: 1, startTime: CREATED });
  const inJob = (job: any) => ({ ownerReferences: ownedBy(job), generateName: `${job.metadata.name}-` });
  const completed = { phase: 'Succeeded', conditions: [condition('Ready', false)] };
  const autoscaler = template('cluster-autoscaler');
  autoscaler.spec.containers[0].command = ['cluster-autoscaler', '--a-flag-of-tomorrow'];
  return [
    ...machines,
    ...deployment('openshift-ingress/router', [0, 1], [{}, crashing]),
    budget('openshift-ingress/router', { maxUnavailable: '50%' }, 0),
    ...withRevisions(
      'StatefulSet',
      'openshift-monitoring/prometheus',
      [1, 2],
      { replicas: 2, podManagementPolicy: 'Parallel', serviceName: 'p' },
      { updatedReplicas: 2 },
    ),
    budget('openshift-monitoring/prometheus', { maxUnavailable: 1 }, 1),
    budget('shop/cart', { minAvailable: 2 }, 0),
    ...[...Array(daemonCount).keys()].flatMap((index) =>
      withRevisions('DaemonSet', `openshift-node-${index}/agent`, everyNode, {}, { updatedNumberScheduled: nodeCount }),
    ),
    ...everyNode.map((node) =>
      pod(`openshift-mco/proxy-${nodeName(node)}`, template('proxy'), node, {
        annotations: { 'kubernetes.io/config.mirror': '9f2c', 'kubernetes.io/config.source': 'file' },
        ownerReferences: ownedBy(machines[2 + 2 * node]),
      }),
    ),
    done,
    pod('openshift-olm/collect-2951-p', done.spec.template, 2, inJob(done), completed),
    busy,
    pod('openshift-olm/unpack-p', busy.spec.template, 1, {
      ...inJob(busy),
      finalizers: ['batch.kubernetes.io/job-tracking'],
    }),
    pod(
      'openshift-olm/installer-7',
      once('installer'),
      2,
      { ownerReferences: [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'revision-7', uid: 'c1' }] },
      completed,
    ),
    workload('Deployment', 'openshift-machine-api/cluster-autoscaler-default', autoscaler, { replicas: 1 }, {}),
  ];
}

/** By path. Workloads are in typed lists whose items have no kind, and each pod is there twice. */
export function mustGather(objects: any[]): Map<string, string> {
  const files = new Map<string, string>();
  const lists = new Map<string, any[]>();
  const root = 'must-gather.local.5/quay-io-sha256-3fa9';
  for (const item of objects) {
    const { name, namespace } = item.metadata;
    const place = `${root}/${namespace ? `namespaces/${namespace}` : 'cluster-scoped-resources'}`;
    const folder = `${place}/${item.apiVersion === 'v1' ? 'core' : item.apiVersion.split('/')[0]}/${item.kind.toLowerCase()}s`;
    if (/Machine|Node|Budget/.test(item.kind)) files.set(`${folder}/${name}.yaml`, `---\n${toYaml(item)}`);
    else lists.set(`${folder}.yaml`, [...(lists.get(`${folder}.yaml`) ?? []), item]);
    if (item.kind !== 'Pod') continue;
    files.set(`${place}/pods/${name}/${name}.yaml`, `---\n${toYaml(item)}`);
    files.set(`${place}/pods/${name}/main/main/logs/current.log`, 'started\n');
    files.set(`${place}/core/secrets.yaml`, 'apiVersion: v1\nitems: []\nkind: SecretList\n');
    if (!files.has(`${place}/apps/daemonsets.yaml`))
      files.set(`${place}/apps/daemonsets.yaml`, '---\napiVersion: apps/v1\nitems: null\nkind: DaemonSetList\n');
  }
  for (const [path, all] of lists) {
    const items = all.map((item) => ({ ...item, apiVersion: undefined, kind: undefined }));
    files.set(
      path,
      `---\n${toYaml({ apiVersion: all[0].apiVersion, kind: `${all[0].kind}List`, items, metadata: { resourceVersion: '9' } })}`,
    );
  }
  return files;
}
