import { autoscalerContainer } from '../controllers/autoscaler/api/deployment';
import { fieldsOf, isJsonObject, valueAt, type JsonObject } from '../api/merge-patch';
import { hashValue, toHex } from '../engine/hash';

// A must-gather has thousands of pods, and a link holds whatever is imported. So only what is read is taken.

const POD_FIELDS =
  'nodeName nodeSelector affinity tolerations priority priorityClassName preemptionPolicy restartPolicy hostNetwork ' +
  'terminationGracePeriodSeconds schedulerName schedulingGates overhead topologySpreadConstraints';
const READ_ANNOTATION = /^(?:cluster-autoscaler\.|deployment\.|controller\.)?kubernetes\.io\/(?!config\.(?!mirror))/;

function picked(from: unknown, fields: string): JsonObject {
  const object = isJsonObject(from) ? from : {};
  return Object.fromEntries(
    fields.split(' ').flatMap((field) => (object[field] == null ? [] : [[field, object[field]]])),
  );
}

function itemsAt(parent: unknown, field: string): JsonObject[] {
  const items = valueAt(parent, field);
  return Array.isArray(items) ? items.filter(isJsonObject) : [];
}

/** Without its empty lists and maps. */
function tidy(object: JsonObject): JsonObject {
  const isEmpty = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;
  return Object.fromEntries(Object.entries(object).filter(([, value]) => !isEmpty(value)));
}

function trimmedMetadata(metadata: unknown): JsonObject {
  const { annotations, ...rest } = fieldsOf(metadata);
  const read = Object.entries(annotations ?? {}).filter(([key]) => READ_ANNOTATION.test(key));
  return tidy({ ...rest, annotations: Object.fromEntries(read) });
}

function trimmedPodSpec(spec: unknown): JsonObject {
  const canEnd = (valueAt(spec, 'restartPolicy') ?? 'Always') !== 'Always';
  const containersAt = (field: string): JsonObject[] =>
    itemsAt(spec, field).map((container) =>
      tidy({
        ...picked(container, `name resources restartPolicy${canEnd ? ' command args' : ''}`),
        ports: itemsAt(container, 'ports').filter(({ hostPort }) => hostPort),
        readinessProbe: picked(container.readinessProbe, 'initialDelaySeconds'),
        startupProbe: picked(container.startupProbe, 'initialDelaySeconds'),
      }),
    );
  return tidy({
    ...picked(spec, POD_FIELDS),
    containers: containersAt('containers'),
    initContainers: containersAt('initContainers').filter(({ resources }) => resources),
    volumes: itemsAt(spec, 'volumes').flatMap(({ name, emptyDir, hostPath, persistentVolumeClaim }): JsonObject[] => {
      if (persistentVolumeClaim) return [{ name, persistentVolumeClaim }];
      return emptyDir ? [{ name, emptyDir }] : hostPath ? [{ name, hostPath: {} }] : [];
    }),
  });
}

function trimmedPodStatus(status: unknown): JsonObject {
  const unreadyAt = (field: string): JsonObject[] =>
    itemsAt(status, field)
      .filter(({ ready }) => !ready)
      .map((container) => {
        const waiting = valueAt(container, 'state.waiting');
        const state = waiting ? { waiting: picked(waiting, 'reason') } : {};
        return tidy({ ...picked(container, 'name ready restartCount'), state });
      });
  return tidy({
    ...picked(status, 'phase reason startTime'),
    conditions: itemsAt(status, 'conditions')
      .filter(({ type }) => ['Ready', 'ContainersReady', 'PodScheduled'].includes(String(type)))
      .map((condition) => picked(condition, 'type status reason lastTransitionTime')),
    containerStatuses: unreadyAt('containerStatuses'),
    initContainerStatuses: unreadyAt('initContainerStatuses'),
  });
}

/** Two templates that differ only in what is left out must still differ, so its hash stands as the image. */
function trimmedTemplate(template: unknown): JsonObject {
  const { metadata, spec } = fieldsOf(template);
  const trimmed = trimmedPodSpec(spec);
  const image = `image-${toHex(hashValue([spec, valueAt(metadata, 'annotations')]))}`;
  const containers = itemsAt(trimmed, 'containers').map((container) => ({ ...container, image }));
  return { metadata: trimmedMetadata(picked(metadata, 'labels annotations')), spec: { ...trimmed, containers } };
}

/** What the simulation reads of a must-gather's pod or workload. Undefined for one that it has no use for. */
export function trimmed<T extends JsonObject>(object: T): T | undefined {
  const { kind, metadata, spec, status } = object;
  if (kind === 'Pod')
    return {
      ...object,
      metadata: trimmedMetadata(metadata),
      spec: trimmedPodSpec(spec),
      status: trimmedPodStatus(status),
    };
  if (!isJsonObject(spec) || !valueAt(spec, 'template.spec.containers')) return object;
  // The simulated operator makes its own autoscaler.
  if (autoscalerContainer({ spec })) return undefined;
  if (kind === 'ReplicaSet' && spec.replicas === 0 && !valueAt(status, 'replicas')) return undefined;
  return {
    ...object,
    metadata: trimmedMetadata(metadata),
    spec: { ...spec, template: trimmedTemplate(spec.template) },
  };
}
