import { formatGoDuration, parseGoDuration } from '../../../engine/duration';
import { ALL_PLATFORMS } from '../../../platforms';
import type { KindVersion } from '../../../api/kind';
import { fieldsOf, isJsonObject, mergePatch, valueAt, withField, type JsonObject } from '../../../api/merge-patch';
import { groupOf, type KubeObject } from '../../../api/object';
import type { Profile } from '../../../versions/profile';
import { referenceNamespaceRollsOut } from '../machinedeployment/switches';
import { INFRA_GROUP } from './names';
import type { FailureDomain } from './types';

// Cluster API v1.11.3, api/core/v1beta1/conversion.go. Conversion only moves values; it computes nothing.

/** One field, at its v1beta1 path and its v1beta2 path. */
export interface Move {
  v1beta1: string;
  v1beta2: string;
  up?(value: unknown): unknown;
  down?(value: unknown, object: KubeObject): unknown;
}

export function move(v1beta1: string, v1beta2: string): Move {
  return { v1beta1, v1beta2 };
}

export function durationMove(v1beta1: string, v1beta2: string): Move {
  return {
    v1beta1,
    v1beta2,
    up: (text) => Math.trunc((parseGoDuration(String(text)) ?? 0) / 1000),
    down: (seconds) => formatGoDuration(Number(seconds) * 1000),
  };
}

export function referenceMove(path: string): Move {
  return {
    v1beta1: path,
    v1beta2: path,
    up(reference): unknown {
      const { apiVersion, kind, name } = fieldsOf(reference);
      return { apiGroup: groupOf(String(apiVersion ?? '')), kind, name };
    },
    down(reference, { metadata }): unknown {
      const { apiGroup, kind, name, omitsNamespace } = fieldsOf(reference);
      const cloud = ALL_PLATFORMS.find(({ clusterApi }) => String(kind).startsWith(clusterApi.kindPrefix));
      const version = apiGroup === INFRA_GROUP && cloud ? cloud.clusterApi.versions[0] : 'v1beta1';
      return {
        apiVersion: `${apiGroup}/${version}`,
        kind,
        name,
        ...(!omitsNamespace && { namespace: metadata.namespace }),
      };
    },
  };
}

/** Cluster API v1.8.5, mdutil/util.go, MachineTemplateDeepCopyRolloutFields, compares a reference's namespace too. */
function withOmissions(converted: KubeObject, served: KubeObject, profile: Profile): KubeObject {
  const omitting = ['spec.template.spec.infrastructureRef', 'spec.template.spec.bootstrap.configRef'].filter(
    (path) => valueAt(served, path) && !valueAt(served, `${path}.namespace`),
  );
  return omitting.length > 0 && profile.switchValue(referenceNamespaceRollsOut)
    ? omitting.reduce((object, path) => withValue(object, `${path}.omitsNamespace`, true), converted)
    : converted;
}

function machineSpecMoves(spec: string): Move[] {
  const timeouts = ['nodeDrainTimeout', 'nodeVolumeDetachTimeout', 'nodeDeletionTimeout'];
  return [
    referenceMove(`${spec}.infrastructureRef`),
    referenceMove(`${spec}.bootstrap.configRef`),
    ...timeouts.map((name) => durationMove(`${spec}.${name}`, `${spec}.deletion.${name}Seconds`)),
  ];
}

/** `deprecated` names v1beta1's own status fields, and `current` those that it shows under `status.v1beta2`. */
export function statusMoves(deprecated: readonly string[], current: readonly string[]): Move[] {
  return [
    ...['conditions', ...deprecated].map((name) => move(`status.${name}`, `status.deprecated.v1beta1.${name}`)),
    ...['conditions', ...current].map((name) => move(`status.v1beta2.${name}`, `status.${name}`)),
  ];
}

const FAILURE = ['failureReason', 'failureMessage'];
const COUNTERS = ['readyReplicas', 'availableReplicas'];
const TEMPLATE_MOVES = [
  ...machineSpecMoves('spec.template.spec'),
  move('spec.minReadySeconds', 'spec.template.spec.minReadySeconds'),
  move('spec.machineNamingStrategy', 'spec.machineNaming'),
];

export const MACHINE_MOVES: readonly Move[] = [
  ...machineSpecMoves('spec'),
  ...statusMoves(FAILURE, []),
  move('status.bootstrapReady', 'status.initialization.bootstrapDataSecretCreated'),
  move('status.infrastructureReady', 'status.initialization.infrastructureProvisioned'),
  {
    ...move('status.nodeRef', 'status.nodeRef'),
    up: (reference) => ({ name: fieldsOf(reference).name }),
    down: (reference) => ({ apiVersion: 'v1', kind: 'Node', ...fieldsOf(reference) }),
  },
];

export const SET_MOVES: readonly Move[] = [
  ...TEMPLATE_MOVES,
  move('spec.deletePolicy', 'spec.deletion.order'),
  ...statusMoves([...FAILURE, ...COUNTERS, 'fullyLabeledReplicas'], [...COUNTERS, 'upToDateReplicas']),
];

export const DEPLOYMENT_MOVES: readonly Move[] = [
  ...TEMPLATE_MOVES,
  move('spec.rolloutAfter', 'spec.rollout.after'),
  move('spec.strategy.type', 'spec.rollout.strategy.type'),
  move('spec.strategy.rollingUpdate.maxSurge', 'spec.rollout.strategy.rollingUpdate.maxSurge'),
  move('spec.strategy.rollingUpdate.maxUnavailable', 'spec.rollout.strategy.rollingUpdate.maxUnavailable'),
  move('spec.strategy.rollingUpdate.deletePolicy', 'spec.deletion.order'),
  move('spec.strategy.remediation', 'spec.remediation'),
  ...statusMoves([...COUNTERS, 'updatedReplicas', 'unavailableReplicas'], [...COUNTERS, 'upToDateReplicas']),
];

/** Failure domains are a map in v1beta1, and a list in v1beta2. Some providers take a list of names. */
export function domainsAsList(domains: unknown): FailureDomain[] {
  const listed = Array.isArray(domains)
    ? domains.map((one) => (typeof one === 'string' ? { name: one, controlPlane: true } : fieldsOf(one)))
    : Object.entries(fieldsOf(domains)).map(([name, fields]): JsonObject => ({ name, ...fieldsOf(fields) }));
  return listed.map(({ name, controlPlane }) => ({ name: String(name), controlPlane: controlPlane === true }));
}

export const CLUSTER_MOVES: readonly Move[] = [
  referenceMove('spec.infrastructureRef'),
  referenceMove('spec.controlPlaneRef'),
  ...statusMoves(FAILURE, ['controlPlane', 'workers']),
  {
    ...move('status.failureDomains', 'status.failureDomains'),
    up: domainsAsList,
    down: (domains) => Object.fromEntries(domainsAsList(domains).map(({ name, ...fields }) => [name, fields])),
  },
  move('status.infrastructureReady', 'status.initialization.infrastructureProvisioned'),
  move('status.controlPlaneReady', 'status.initialization.controlPlaneInitialized'),
];

/** The v1beta1 side of a kind. `hidden` names stored fields that v1beta1 lacks, and that a write through it keeps. */
export function asV1beta1<T extends KubeObject>(
  moves: readonly Move[],
  hidden: readonly string[] = [],
): Required<Pick<KindVersion<T>, 'fromStored' | 'toStored'>> {
  const { fromStored, toStored } = hiding<T>(hidden);
  return {
    fromStored: (stored) => relocate(fromStored(stored), moves, 'v1beta2', 'v1beta1'),
    toStored: (served, previous, profile) =>
      toStored(withOmissions(relocate(served, moves, 'v1beta1', 'v1beta2'), served, profile), previous, profile),
  };
}

export function hiding<T extends KubeObject>(
  paths: readonly string[],
): Required<Pick<KindVersion<T>, 'fromStored' | 'toStored'>> {
  return {
    fromStored: (stored) => paths.reduce((object: KubeObject, path) => without(object, path.split('.')), stored),
    toStored: (served, previous) =>
      paths.reduce((object, path) => withValue(object, path, valueAt(previous, path)), served as T),
  };
}

function relocate(
  object: KubeObject,
  moves: readonly Move[],
  from: 'v1beta1' | 'v1beta2',
  to: 'v1beta1' | 'v1beta2',
): KubeObject {
  // Some fields swap places, so all are lifted out before any is put down.
  let result = moves.reduce((rest, field) => without(rest, field[from].split('.')), object);
  for (const field of moves) {
    const value = valueAt(object, field[from]);
    if (value === undefined || value === null) continue;
    result = withValue(
      result,
      field[to],
      (to === 'v1beta2' ? field.up?.(value) : field.down?.(value, object)) ?? value,
    );
  }
  return result;
}

function withValue<T>(object: T, path: string, value: unknown): T {
  if (value === undefined) return object;
  return mergePatch(
    object,
    path.split('.').reduceRight((inner: unknown, key) => ({ [key]: inner }), value),
  );
}

/** Also removes the parents that this leaves empty. */
export function without<T>(object: T, [key = '', ...rest]: string[]): T {
  if (!isJsonObject(object) || !(key in object)) return object;
  const inner = rest.length > 0 ? without(object[key], rest) : {};
  if (inner === object[key] && rest.length > 0 && !isEmpty(inner)) return object;
  return withField<JsonObject, string>(object, key, isEmpty(inner) ? undefined : inner) as T;
}

function isEmpty(value: unknown): boolean {
  return isJsonObject(value) && Object.keys(value).length === 0;
}
