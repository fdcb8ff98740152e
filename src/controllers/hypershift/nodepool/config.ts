import { parseAllDocuments } from 'yaml';
import { aggregate } from '../../../api/errors';
import { ConfigMaps, type ConfigMap } from '../../../api/kinds/core';
import { fieldsOf, mergePatch, valueAt, type JsonObject } from '../../../api/merge-patch';
import { nameOf } from '../../../api/object';
import { hashValue, toHex } from '../../../engine/hash';
import type { Reconcile } from '../../../runtime/reconcile';
import { CORE_CONFIGS } from '../api/names';
import { acceptsImagePolicies } from '../switches';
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
const TUNED = 'tuned.openshift.io/Tuned';
const PERFORMANCE_PROFILE = 'performance.openshift.io/PerformanceProfile';

/** These are decoded, given this patch, and encoded again, so their layout does not count. */
const NORMALIZED: Partial<Record<string, JsonObject>> = {
  [`${MCO}/MachineConfig`]: { metadata: { labels: { [`${MCO}/role`]: 'worker' } } },
  [`${MCO}/KubeletConfig`]: { spec: { machineConfigPoolSelector: null } },
  [`${MCO}/ContainerRuntimeConfig`]: { spec: { machineConfigPoolSelector: null } },
};
const VERBATIM = [
  SCRUBBED,
  'operator.openshift.io/ImageContentSourcePolicy',
  'config.openshift.io/ImageDigestMirrorSet',
];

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

/** defaultAndValidateConfigManifest. Undefined for a document that it refuses. */
function hashOfConfig({ type, manifest, text, error }: Document, reconcile: Reconcile): string | undefined {
  if (error) return undefined;
  const defaults = NORMALIZED[type];
  if (defaults) return toHex(hashValue(mergePatch(manifest, defaults)));
  const known = VERBATIM.includes(type) || (type === IMAGE_POLICY && reconcile.position(acceptsImagePolicies));
  return known ? toHex(hashValue(text)) : undefined;
}

/** generateMCORawConfig: the control plane's own configs, and those of `spec.config`. */
export function machineConfigs({ pool, cluster, namespace }: Start, reconcile: Reconcile): Configs {
  const [ssh, mirrors] = [CORE_CONFIGS.ssh, CORE_CONFIGS.mirrors].map((name) =>
    reconcile.view.get(ConfigMaps, namespace, name),
  );
  if (!mirrors !== !cluster?.spec.imageContentSources?.length)
    return { hashes: [], problem: `expected ${mirrors ? 2 : 3} core ignition configs, found ${mirrors ? 3 : 2}` };
  const [own, problems] = fetchAll(pool.spec.config ?? [], reconcile);
  const hashes = [ssh, mirrors, ...own].flatMap((map) =>
    (map ? documentsOf(map, 'config', reconcile) : []).flatMap((document) => {
      const hash = hashOfConfig(document, reconcile);
      if (!hash)
        problems.push(
          `configmap "${map?.metadata.name}" yaml document failed validation: ${refusal(document, 'config')}`,
        );
      return hash ?? [];
    }),
  );
  return { hashes, problem: aggregate(problems) || undefined };
}

function listAt(manifest: JsonObject, path: string): JsonObject[] {
  const list = valueAt(manifest, path);
  return Array.isArray(list) ? list.map(fieldsOf) : [];
}

/**
 * Stands for the Node Tuning Operator. It makes a MachineConfig of a PerformanceProfile, and of the kernel arguments of
 * a Tuned that recommends by `machineConfigLabels`. Other tuning is applied to running Nodes.
 */
function generatedFrom({ type, manifest }: Document): unknown[] {
  if (type === PERFORMANCE_PROFILE) return [manifest.spec];
  if (!listAt(manifest, 'spec.recommend').some((one) => one.machineConfigLabels)) return [];
  return listAt(manifest, 'spec.profile').flatMap(({ data }) => String(data).match(/^\s*cmdline\w*\s*=.*$/gm) ?? []);
}

/** getTuningConfig. */
export function tuningConfigs({ pool }: Start, reconcile: Reconcile): Configs {
  const [maps, problems] = fetchAll(pool.spec.tuningConfig ?? [], reconcile);
  const documents = maps.flatMap((map) => {
    const all = documentsOf(map, 'tuning', reconcile);
    const bad = all.find(({ type, error }) => error ?? ![SCRUBBED, TUNED, PERFORMANCE_PROFILE].includes(type));
    if (map.data?.tuning === undefined)
      problems.push(`no manifest found in configmap "${nameOf(map)}" with key "tuning"`);
    if (bad) problems.push(`configmap "${nameOf(map)}" failed validation: ${refusal(bad, 'tuningConfig object')}`);
    return all;
  });
  const profiles = documents.filter(({ type }) => type === PERFORMANCE_PROFILE).length;
  if (profiles > 1) problems.push(`there cannot be more than one PerformanceProfile per NodePool. found: ${profiles}`);
  const hashes = documents.flatMap(generatedFrom).map((part) => toHex(hashValue(part)));
  return { hashes, problem: aggregate(problems) || undefined };
}
