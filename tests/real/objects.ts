import { idOf, type Recording, type Row } from './recording';

export type Rows = Map<string, Row>;

function timestampOf(seconds: number | undefined) {
  return seconds && new Date(seconds * 1000).toISOString();
}

function ownedBy(kind: string, name: string | undefined) {
  return name ? [{ apiVersion: 'apps/v1', kind, name, uid: name, controller: true }] : undefined;
}

function taintOf(text: string) {
  const [, key, value, effect] = /(.*)=(.*):(.*)/.exec(text)!;
  return { key, value: value || undefined, effect };
}

function podOf(name: string, row: Row, specs: any[]) {
  const conditions = [
    { type: 'Ready', status: row.ready ? 'True' : 'False', lastTransitionTime: timestampOf(row.readyAt) },
    { type: 'DisruptionTarget', status: row.disruption ? 'True' : 'False', reason: row.disruption },
  ];
  return {
    kind: 'Pod',
    metadata: {
      name,
      namespace: 'default',
      uid: row.uid,
      labels: { app: row.app, ...(row.hash && { 'pod-template-hash': row.hash }) },
      annotations: row.cost && { 'controller.kubernetes.io/pod-deletion-cost': row.cost },
      ownerReferences: ownedBy(row.ownerKind, row.owner),
      creationTimestamp: timestampOf(row.createdAt),
      deletionTimestamp: row.terminating && timestampOf(row.createdAt),
    },
    spec: { ...specs[row.spec], nodeName: row.node },
    status: {
      phase: row.phase,
      startTime: timestampOf(row.startedAt),
      nominatedNodeName: row.nominated,
      conditions,
      containerStatuses: [{ restartCount: row.restarts }],
    },
  };
}

function replicaSetOf({ app, hash, owner }: Row) {
  return {
    kind: 'ReplicaSet',
    metadata: { name: owner, namespace: 'default', uid: owner, ownerReferences: ownedBy('Deployment', app) },
    spec: { selector: { matchLabels: { app, 'pod-template-hash': hash } } },
  };
}

/** Gives a function that makes a recording's rows into the objects that they were taken from. */
export function objectsOf({ rounds, specs }: Recording) {
  const manifests = new Map(
    rounds.flatMap(({ action }) => ('create' in action ? action.create : [])).map((one) => [idOf(one), one]),
  );
  const build = (id: string, row: Row): any[] => {
    const [kind, name] = id.split('/');
    const manifest = manifests.get(id);
    if (kind === 'Pod')
      return [
        podOf(name, row, specs),
        ...(row.ownerKind === 'ReplicaSet' && row.owner.startsWith(row.app) ? [replicaSetOf(row)] : []),
      ];
    if (kind === 'Node')
      return [{ ...manifest, spec: { unschedulable: row.cordoned, taints: row.taints.map(taintOf) } }];
    if (!manifest) return [];
    const disruptedPods = Object.fromEntries((row.disrupted ?? []).map((pod) => [pod, 'granted']));
    return [
      {
        ...manifest,
        metadata: { name, namespace: 'default' },
        status: { disruptionsAllowed: row.allowed, disruptedPods },
      },
    ];
  };
  const built = new WeakMap<Row, any[]>();
  return (rows: Iterable<[string, Row]>) =>
    [...rows].flatMap(([id, row]) => built.get(row) ?? built.set(row, build(id, row)).get(row));
}
