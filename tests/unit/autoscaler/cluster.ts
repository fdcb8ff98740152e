import { autoscalerDeployment } from '../../../src/controllers/autoscaler/api/deployment';
import { Events } from '../../../src/api/kinds/core';
import { MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import {
  DaemonSets,
  Deployments,
  PodDisruptionBudgets,
  Pods,
  ReplicaSets,
  StatefulSets,
} from '../../../src/api/kinds/workloads';
import { makeWorld } from '../../support/world';
import { setManifest } from '../machine-api/rig';

export const namespace = 'openshift-machine-api';
export const [A, B, C] = ['a', 'b', 'c'].map((zone) => `demo-worker-us-east-2${zone}`);
export const MINUTE = 60_000;

/** Pod spec fields that lead the scheduler to the Nodes with this label, and leave the pod free to move. */
export function preferring(key: string, value: string) {
  const preference = { matchExpressions: [{ key, operator: 'In', values: [value] }] };
  return {
    affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference }] } },
  };
}

export const named = (name: string, where = namespace) => ({ metadata: { namespace: where, name } });

/** The `openshift` cluster with empty workers, so that a test's own pods decide what fits. */
export function emptied(settings: Record<string, any> = {}) {
  const c = cluster(settings);
  for (const kind of [PodDisruptionBudgets, DaemonSets, StatefulSets, Deployments, ReplicaSets, Pods] as any[])
    for (const object of c.view.list(kind)) c.world.api.commit(c.user.server, kind, 'delete', object, c.user.origin);
  return c;
}

/** The `openshift` cluster, with shorthands for what the autoscaler's tests do to it. */
export function cluster(settings: Record<string, any> = {}) {
  return shorthands(makeWorld({ cluster: 'openshift', ...settings }));
}

/** An empty cluster with settled Machine API sets, each given as its replicas, minimum and maximum. */
export function withSets(sets: Record<string, number[]>, settings: Record<string, any> = {}) {
  const c = cluster({ cluster: 'empty', ...settings });
  for (const [name, [replicas, min, max]] of Object.entries(sets)) {
    c.user.create(MapiMachineSets, setManifest(name, { replicas }, { metadata: { labels: { set: name } } }) as any);
    c.settle();
    c.bound(name, min, max);
  }
  /** Pods that each need a whole Node of this set. */
  const fill = (set: string, pods: number) => c.load(set, pods, '1', { spec: { nodeSelector: { set } } });
  return { ...c, fill };
}

export function shorthands<Rig extends ReturnType<typeof makeWorld>>(world: Rig) {
  const { user, view, trace } = world;
  const annotate = (name: string, annotations) =>
    user.patch(MapiMachineSets, named(name), { metadata: { annotations } });
  return {
    ...world,
    annotate,
    bound: (name: string, min, max) =>
      annotate(name, {
        'machine.openshift.io/cluster-api-autoscaler-node-group-min-size': String(min),
        'machine.openshift.io/cluster-api-autoscaler-node-group-max-size': String(max),
      }),
    start(args: string[] = [], group = 'machine.openshift.io') {
      const manifest = autoscalerDeployment({
        namespace: 'kube-system',
        name: 'cluster-autoscaler',
        args,
        env: { CAPI_GROUP: group },
      });
      const running = view.get(Deployments, 'kube-system', 'cluster-autoscaler');
      return running ? user.patch(Deployments, running, manifest) : user.create(Deployments, manifest);
    },
    load(
      name: string,
      replicas: number,
      cpu: string,
      { spec = {}, annotations = undefined as any, where = 'default' } = {},
    ) {
      const containers = [{ name, image: name, resources: { requests: { cpu } } }];
      const template = { metadata: { labels: { app: name }, annotations }, spec: { containers, ...spec } };
      return user.create(Deployments, {
        ...named(name, where),
        spec: { replicas, selector: { matchLabels: { app: name } }, template },
      });
    },
    replicas: (name: string) => view.get(MapiMachineSets, namespace, name)!.spec.replicas,
    events: (reason: string) =>
      view
        .list(Events)
        .filter((event) => event.reason === reason)
        .map(({ message }) => message),
    /** Every sentence that the autoscaler and its operator have recorded. */
    said: () =>
      trace.reconciles
        .filter(({ controller }) => controller.startsWith('autoscaler'))
        .flatMap(({ path }) =>
          path.flatMap(({ notes = [] }) =>
            notes.map(({ rule, facts }) => `${rule.say(facts)} ${rule.release?.(facts) ?? ''}`),
          ),
        )
        .join('\n'),
  };
}
