import type { Kind } from '../api/kind';
import {
  DaemonSets,
  Deployments,
  isActive,
  Jobs,
  Pods,
  PriorityClasses,
  ReplicaSets,
  StatefulSets,
  type Deployment,
  type Pod,
  type PodTemplate,
  type PriorityClass,
} from '../api/kinds/workloads';
import { mergePatch } from '../api/merge-patch';
import {
  controllerOf,
  controllerReference,
  labelOf,
  type KubeObject,
  type Manifest,
  type OwnerReference,
} from '../api/object';
import { REVISION_LABEL } from '../controllers/kubernetes';
import { addTo } from '../engine/grouping';
import { required } from '../engine/required';

const OWNERS: readonly Kind[] = [ReplicaSets, DaemonSets, StatefulSets, Jobs];

interface Stated {
  kind: Kind;
  object: Manifest;
}

/** What was read from a cluster is taken to have the fields that a server fills in. */
function savedOf<T extends KubeObject>(kind: Kind<T>, saved: readonly Stated[]): T[] {
  return saved.filter((one) => one.kind.id === kind.id).map(({ object }) => object as T);
}

/** What the pods have in common, without what ties one to its Node. */
function templateOf(pods: readonly Pod[], kind: Kind): PodTemplate {
  const { metadata, spec } = required(pods[0]);
  const shared = Object.entries(metadata.labels ?? {}).filter(
    ([key, value]) => key !== REVISION_LABEL && pods.every((pod) => labelOf(pod, key) === value),
  );
  const unpinned = {
    nodeName: null,
    priority: null,
    preemptionPolicy: null,
    ...(kind === DaemonSets && { affinity: null }),
  };
  const { annotations } = metadata;
  return {
    metadata: { labels: Object.fromEntries(shared), ...(annotations && { annotations }) },
    spec: mergePatch(spec, unpinned),
  };
}

function ownerOf(pods: readonly Pod[], { name, uid }: OwnerReference, kind: Kind): Manifest {
  const template = templateOf(pods, kind);
  const { namespace, creationTimestamp } = required(pods[0]).metadata;
  const size = kind === Jobs ? { parallelism: pods.length } : kind === DaemonSets ? {} : { replicas: pods.length };
  const start =
    kind === StatefulSets ? Math.min(...pods.map(({ metadata }) => Number(metadata.name.split('-').at(-1)) || 0)) : 0;
  return {
    metadata: { name, namespace, uid, creationTimestamp },
    spec: {
      ...size,
      ...(start > 0 && { ordinals: { start } }),
      selector: { matchLabels: template.metadata?.labels },
      template,
    },
  };
}

/** A Deployment would otherwise start a second set beside it. */
function currentSetOf(deployment: Deployment, set: Manifest): Manifest {
  const { selector, template } = deployment.spec;
  return {
    metadata: { ...set.metadata, ownerReferences: [controllerReference(deployment)] },
    spec: { ...set.spec, selector, template },
  };
}

function priorityClass(name: string, { priority: value = 0, preemptionPolicy }: Pod['spec']): Manifest<PriorityClass> {
  return { metadata: { name }, value, ...(preemptionPolicy && { preemptionPolicy }) };
}

/**
 * The workloads and priority classes that pods name, and that are neither loaded nor there. A pod without its owner
 * would stop a drain and a scale-down, and none would take its place.
 */
export function impliedByPods(
  saved: readonly Stated[],
  exists: (kind: Kind, namespace: string | undefined, name: string) => boolean,
): Stated[] {
  const pods = savedOf(Pods, saved);
  const deployments = new Map(
    savedOf(Deployments, saved).map((one) => [`${one.metadata.namespace}/${one.metadata.name}`, one]),
  );
  const byOwner = new Map<string, Pod[]>();
  const classes = new Map<string, Stated>();
  for (const pod of pods.filter(isActive)) {
    const [owner, { priorityClassName: name }] = [controllerOf(pod), pod.spec];
    if (owner) addTo(byOwner, `${pod.metadata.namespace}/${owner.kind}/${owner.name}`, pod);
    if (name && !name.startsWith('system-') && !exists(PriorityClasses, undefined, name))
      classes.set(name, { kind: PriorityClasses, object: priorityClass(name, pod.spec) });
  }
  const owners = [...byOwner.values()].flatMap((owned): Stated[] => {
    const pod = required(owned[0]);
    const reference = required(controllerOf(pod));
    const kind = OWNERS.find(({ apiVersion, kind }) => apiVersion === reference.apiVersion && kind === reference.kind);
    if (!kind || exists(kind, pod.metadata.namespace, reference.name)) return [];
    const object = ownerOf(owned, reference, kind);
    const deployment =
      kind === ReplicaSets && deployments.get(`${pod.metadata.namespace}/${reference.name.replace(/-\w+$/, '')}`);
    return [{ kind, object: deployment ? currentSetOf(deployment, object) : object }];
  });
  return [...classes.values(), ...owners];
}
