import { parseAllDocuments } from 'yaml';
import { aggregate } from '../../../api/errors';
import { ConfigMaps, type ConfigMap } from '../../../api/kinds/core';
import { fieldsOf, mergePatch, valueAt, type JsonObject } from '../../../api/merge-patch';
import { nameOf } from '../../../api/object';
import { hashValue, toHex } from '../../../engine/hash';
import type { Reconcile } from '../../../runtime/reconcile';
import { CORE_CONFIGS } from '../api/names';
import { acceptsImagePolicies } from '../switches';
import {
  acceptsDigestMirrors,
  acceptsPerformanceProfiles,
  acceptsV1ImagePolicies,
  normalizesRuntimeConfigs,
  osStreamRollsPools,
  readsEveryDocument,
  streamHeedsRunc,
  tuningCanBeDisabled,
} from './switches';
import type { Start } from './work';

// config.go and nto.go: the documents that go into a pool's ignition config.

/** What a list of ConfigMaps adds to the config hash, or why it cannot be used. */
export interface Configs {
  hashes: string[];
  problem?: string;
}

interface Document {
  text: string;
  manifest: JsonObject;
  /** Such as `machineconfiguration.openshift.io/MachineConfig`. */
  type: string;
  /** Why it cannot be decoded. */
  error?: string;
}

const MCO = 'machineconfiguration.openshift.io';
const SCRUBBED = 'scrubbed';
const IMAGE_POLICY = 'config.openshift.io/ClusterImagePolicy';
const DIGEST_MIRRORS = 'config.openshift.io/ImageDigestMirrorSet';
export const KUBELET_CONFIG = `${MCO}/KubeletConfig`;
export const RUNTIME_CONFIG = `${MCO}/ContainerRuntimeConfig`;
const TUNED = 'tuned.openshift.io/Tuned';
const PERFORMANCE_PROFILE = 'performance.openshift.io/PerformanceProfile';

/** These are decoded, given this patch, and encoded again, so their layout does not count. */
const NORMALIZED: Partial<Record<string, JsonObject>> = {
  [`${MCO}/MachineConfig`]: { metadata: { labels: { [`${MCO}/role`]: 'worker' } } },
  [KUBELET_CONFIG]: { spec: { machineConfigPoolSelector: null } },
  [RUNTIME_CONFIG]: { spec: { machineConfigPoolSelector: null } },
};
const VERBATIM = [SCRUBBED, 'operator.openshift.io/ImageContentSourcePolicy', DIGEST_MIRRORS];

function decode(text: string): Document[] {
  // The scrubber has hidden what this was. It stands for a valid config, which differs from any other.
  if (/\bredacted\d{4}/i.test(text)) return [{ text, manifest: {}, type: SCRUBBED }];
  return parseAllDocuments(text, { uniqueKeys: false }).flatMap((document): Document[] => {
    const own = text.slice(document.range[0], document.range[2]).replace(/^---.*\n/, '');
    try {
      if (document.errors[0]) throw document.errors[0];
      const value: unknown = document.toJS();
      if (value === null) return [];
      const manifest = fieldsOf(value);
      const missing = ['kind', 'apiVersion'].find((field) => typeof manifest[field] !== 'string');
      const error = missing && `Object '${missing === 'kind' ? 'Kind' : missing}' is missing in '${own.slice(0, 80)}'`;
      return [{ text: own, manifest, error, type: `${String(manifest.apiVersion).split('/')[0]}/${manifest.kind}` }];
    } catch (error) {
      return [{ text: own, manifest: {}, type: '', error: `yaml: ${String(error).split('\n')[0]}` }];
    }
  });
}

function decoded(): Map<string, Document[]> {
  return new Map();
}

function documentsOf(map: ConfigMap, key: string, reconcile: Reconcile): Document[] {
  const [text, known] = [map.data?.[key] ?? '', reconcile.memory(decoded)];
  const documents = known.get(text) ?? decode(text);
  known.set(text, documents);
  return documents;
}

/** The decoder's words for a kind that its scheme lacks. */
export function unregistered({ kind, apiVersion }: JsonObject): string {
  return `no kind "${kind}" is registered for version "${apiVersion}" in scheme`;
}

/** The documents of one of the pool's own ConfigMaps, as far as the release reads and knows them. */
function configsIn(map: ConfigMap, reconcile: Reconcile): Document[] {
  const all = documentsOf(map, 'config', reconcile);
  return (all.length > 1 && !reconcile.switchValue(readsEveryDocument) ? all.slice(0, 1) : all).map((document) =>
    document.type === DIGEST_MIRRORS && !reconcile.switchValue(acceptsDigestMirrors)
      ? { ...document, error: unregistered(document.manifest) }
      : document,
  );
}

/** getUserConfigs: the documents of `spec.config`, each with its ConfigMap. */
export function ownDocuments({ pool }: Start, reconcile: Reconcile): (Document & { map: ConfigMap })[] {
  const [maps] = fetchAll(pool.spec.config ?? [], reconcile);
  return maps.flatMap((map) => configsIn(map, reconcile).map((document) => ({ ...document, map })));
}

function refusal({ error, manifest: { kind, apiVersion } }: Document, what: string): string {
  return error ? `error decoding config: ${error}` : `unsupported ${what} type: ${kind} of ${apiVersion}`;
}

function fetchAll(names: readonly { name?: string }[], reconcile: Reconcile): [ConfigMap[], string[]] {
  const found = names.map(({ name = '' }) => reconcile.view.get(ConfigMaps, reconcile.namespace, name) ?? name);
  return [
    found.filter((one) => typeof one !== 'string'),
    found.flatMap((one) => (typeof one === 'string' ? [`ConfigMap "${one}" not found`] : [])),
  ];
}

function acceptsImagePolicy({ apiVersion }: JsonObject, reconcile: Reconcile): boolean {
  return reconcile.switchValue(apiVersion === 'config.openshift.io/v1' ? acceptsV1ImagePolicies : acceptsImagePolicies);
}

/** defaultAndValidateConfigManifest. Undefined for a document that it refuses. */
function hashOfConfig({ type, manifest, text, error }: Document, reconcile: Reconcile): string | undefined {
  if (error) return undefined;
  const selectsPool = type === KUBELET_CONFIG || type === RUNTIME_CONFIG;
  if (selectsPool && !reconcile.switchValue(normalizesRuntimeConfigs))
    return toHex(hashValue(type === KUBELET_CONFIG ? manifest : text));
  const defaults = NORMALIZED[type];
  if (defaults) return toHex(hashValue(mergePatch(manifest, defaults)));
  const known = VERBATIM.includes(type) || (type === IMAGE_POLICY && acceptsImagePolicy(manifest, reconcile));
  return known ? toHex(hashValue(text)) : undefined;
}

/** generateMCORawConfig: the control plane's own configs, and those of `spec.config`. */
export function machineConfigs(start: Start, reconcile: Reconcile): Configs {
  const { pool, cluster, namespace } = start;
  const [ssh, mirrors] = [CORE_CONFIGS.ssh, CORE_CONFIGS.mirrors].map((name) =>
    reconcile.view.get(ConfigMaps, namespace, name),
  );
  if (!mirrors !== !cluster?.spec.imageContentSources?.length)
    return { hashes: [], problem: `expected ${mirrors ? 2 : 3} core ignition configs, found ${mirrors ? 3 : 2}` };
  const [, problems] = fetchAll(pool.spec.config ?? [], reconcile);
  const core = [ssh, mirrors].flatMap((map) =>
    map ? documentsOf(map, 'config', reconcile).map((document) => ({ ...document, map })) : [],
  );
  const hashes = [...core, ...ownDocuments(start, reconcile)].flatMap((document) => {
    const hash = hashOfConfig(document, reconcile);
    if (!hash)
      problems.push(
        `configmap "${nameOf(document.map)}" yaml document failed validation: ${refusal(document, 'config')}`,
      );
    return hash ?? [];
  });
  return { hashes, problem: aggregate(problems) || undefined };
}

function listAt(manifest: JsonObject, path: string): JsonObject[] {
  const list = valueAt(manifest, path);
  return Array.isArray(list) ? list.map(fieldsOf) : [];
}

/**
 * Stands for the Node Tuning Operator. It makes a MachineConfig of a PerformanceProfile, and of the kernel arguments of
 * a Tuned that recommends with no `match`, and so for the whole pool (profilecalculator.go, calculateProfileHyperShift,
 * 4.14 to d2394aa81). Other tuning is applied to running Nodes.
 */
function generatedFrom({ type, manifest }: Document): unknown[] {
  if (type === PERFORMANCE_PROFILE) return [manifest.spec];
  if (!listAt(manifest, 'spec.recommend').some((one) => !one.match && one.profile !== 'openshift-node')) return [];
  return listAt(manifest, 'spec.profile').flatMap(({ data }) => String(data).match(/^\s*cmdline\w*\s*=.*$/gm) ?? []);
}

/** support/capabilities, IsNodeTuningCapabilityEnabled. */
export function tunesNodes({ cluster }: Start, reconcile: Reconcile): boolean {
  return !cluster?.spec.capabilities?.disabled?.includes('NodeTuning') || !reconcile.switchValue(tuningCanBeDisabled);
}

/** getTuningConfig. */
export function tuningConfigs(start: Start, reconcile: Reconcile): Configs & { profiles: number } {
  const [maps, problems] = fetchAll((tunesNodes(start, reconcile) && start.pool.spec.tuningConfig) || [], reconcile);
  const documents = maps.flatMap((map) => {
    const all = documentsOf(map, 'tuning', reconcile).map((document) =>
      document.type === PERFORMANCE_PROFILE && !reconcile.switchValue(acceptsPerformanceProfiles)
        ? { ...document, error: unregistered(document.manifest) }
        : document,
    );
    const bad = all.find(({ type, error }) => error ?? ![SCRUBBED, TUNED, PERFORMANCE_PROFILE].includes(type));
    if (map.data?.tuning === undefined)
      problems.push(`no manifest found in configmap "${nameOf(map)}" with key "tuning"`);
    if (bad) problems.push(`configmap "${nameOf(map)}" failed validation: ${refusal(bad, 'tuningConfig object')}`);
    return all;
  });
  const profiles = documents.filter(({ type }) => type === PERFORMANCE_PROFILE).length;
  if (profiles > 1) problems.push(`there cannot be more than one PerformanceProfile per NodePool. found: ${profiles}`);
  const hashes = documents.flatMap(generatedFrom).map((part) => toHex(hashValue(part)));
  return { hashes, profiles, problem: aggregate(problems) || undefined };
}

/** stream.go, GetRHELStream. `name` is that of a stream other than the release's default. */
export function osStream(start: Start, version: string, reconcile: Reconcile): { name?: string; problem?: string } {
  const name = start.pool.spec.osImageStream?.name;
  if (!name || !reconcile.switchValue(osStreamRollsPools)) return {};
  const usesRunc =
    ownDocuments(start, reconcile).some(
      ({ manifest }) => valueAt(manifest, 'spec.containerRuntimeConfig.defaultRuntime') === 'runc',
    ) && reconcile.switchValue(streamHeedsRunc);
  const isBefore5 = parseInt(version, 10) < 5;
  if (name === 'rhel-9') return isBefore5 || usesRunc ? {} : { name };
  if (isBefore5) return { problem: `stream "${name}" requires OCP >= 5.0, but release version is ${version}` };
  return usesRunc ? { problem: `stream "${name}" is incompatible with runc: RHEL 10 does not ship runc` } : {};
}
