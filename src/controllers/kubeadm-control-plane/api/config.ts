import { fieldsOf, isJsonObject, mergePatch, sameJson, valueAt, type JsonObject } from '../../../api/merge-patch';
import type { KubeadmControlPlane } from './types';

// A kubeadmConfigSpec is not simulated. It is handed to each Machine, and compared.

const FLAG_FIELDS = ['extraArgs', 'kubeletExtraArgs'];
const JOIN_ENDPOINT = 'joinConfiguration.controlPlane';

function withFlags(value: unknown, convert: (flags: unknown) => unknown): unknown {
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      key,
      FLAG_FIELDS.includes(key) ? convert(field) : withFlags(field, convert),
    ]),
  );
}

/** As v1beta2 has them. */
export function flagsAsLists(config: unknown): JsonObject {
  const listOf = (flags: JsonObject): unknown =>
    Object.keys(flags)
      .sort()
      .map((name) => ({ name, value: flags[name] }));
  return fieldsOf(withFlags(config, (flags) => (isJsonObject(flags) ? listOf(flags) : flags)));
}

/** As v1beta1 has them. */
export function flagsAsMaps(config: unknown): JsonObject {
  const mapOf = (flags: unknown[]): unknown =>
    Object.fromEntries(flags.map(fieldsOf).map(({ name, value }) => [name, value]));
  return fieldsOf(withFlags(config, (flags) => (Array.isArray(flags) ? mapOf(flags) : flags)));
}

/** Whether its own Machines run etcd. */
export function hasStackedEtcd({ spec }: KubeadmControlPlane): boolean {
  return !valueAt(spec.kubeadmConfigSpec, 'clusterConfiguration.etcd.external');
}

/** Cluster API v1.12.11, desiredstate/desired_state.go, ComputeDesiredKubeadmConfig. */
export function configFor({ spec }: KubeadmControlPlane, role: 'init' | 'join'): JsonObject {
  return mergePatch(
    spec.kubeadmConfigSpec ?? {},
    role === 'init'
      ? { joinConfiguration: null }
      : { initConfiguration: null, joinConfiguration: { controlPlane: {} } },
  );
}

/** Without what is empty, which Go's types cannot tell from what is absent. */
function tidied(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value : undefined;
  if (!isJsonObject(value)) return value;
  const fields = Object.entries(value)
    .map(([key, field]) => [key, tidied(field)])
    .filter(([, field]) => field !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

/** The fields that only some releases compare. */
export interface Compared {
  dns: boolean;
  healthCheckTimeout: boolean;
  /** A Machine's joinConfiguration, where the control plane has none. */
  droppedJoin: boolean;
  /** The same for its field controlPlane. */
  droppedJoinEndpoint: boolean;
}

export const COMPARING_LEAST: Compared = {
  dns: false,
  healthCheckTimeout: false,
  droppedJoin: false,
  droppedJoinEndpoint: false,
};
export const COMPARING_MOST: Compared = {
  dns: true,
  healthCheckTimeout: true,
  droppedJoin: true,
  droppedJoinEndpoint: true,
};

const NO_TIMEOUT = { timeouts: { controlPlaneComponentHealthCheckSeconds: null } };
const NO_TIMEOUT_IN_EITHER_VERSION = {
  clusterConfiguration: { apiServer: { timeoutForControlPlane: null } },
  initConfiguration: NO_TIMEOUT,
  joinConfiguration: NO_TIMEOUT,
};

/** Whether a Machine's KubeadmConfig is what it would get now. v1.12.11, filters.go, matchesKubeadmConfig. */
export function matchesConfig(plane: KubeadmControlPlane, actual: object | undefined, compared: Compared): boolean {
  const role = valueAt(actual, JOIN_ENDPOINT) ? 'join' : 'init';
  const comparesJoin = compared.droppedJoin || !!valueAt(plane.spec.kubeadmConfigSpec, 'joinConfiguration');
  const comparesEndpoint = compared.droppedJoinEndpoint || !!valueAt(plane.spec.kubeadmConfigSpec, JOIN_ENDPOINT);
  const ignored = {
    clusterConfiguration: { controlPlaneEndpoint: null, ...(!compared.dns && { dns: null }) },
    joinConfiguration: comparesJoin ? { discovery: null, ...(!comparesEndpoint && { controlPlane: null }) } : null,
  };
  const comparable = (config: unknown): unknown => {
    const rest = mergePatch(flagsAsLists(config), ignored);
    return tidied(compared.healthCheckTimeout ? rest : mergePatch(rest, NO_TIMEOUT_IN_EITHER_VERSION));
  };
  return sameJson(comparable(actual), comparable(configFor(plane, role)));
}
