import { fieldsOf, isJsonObject, mergePatch, sameJson, valueAt, type JsonObject } from '../../../api/merge-patch';
import type { KubeadmControlPlane } from './types';

// A kubeadmConfigSpec is not simulated. It is handed to each Machine, and compared.

const FLAG_FIELDS = ['extraArgs', 'kubeletExtraArgs'];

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

function comparable(config: unknown, comparesDns: boolean): unknown {
  const clusterConfiguration = { controlPlaneEndpoint: null, ...(!comparesDns && { dns: null }) };
  return tidied(mergePatch(flagsAsLists(config), { clusterConfiguration, joinConfiguration: { discovery: null } }));
}

/** Whether a Machine's KubeadmConfig is what it would get now. v1.12.11, filters.go, matchesKubeadmConfig. */
export function matchesConfig(plane: KubeadmControlPlane, actual: object | undefined, comparesDns: boolean): boolean {
  const role = valueAt(actual, 'joinConfiguration.controlPlane') ? 'join' : 'init';
  return sameJson(comparable(actual, comparesDns), comparable(configFor(plane, role), comparesDns));
}
