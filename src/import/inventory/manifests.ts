import { MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION } from '../../controllers/cluster-api/api/names';
import {
  MAPI_CPU_ANNOTATION,
  MAPI_GPU_ANNOTATION,
  MAPI_MEMORY_ANNOTATION,
} from '../../controllers/machine-api/api/names';
import { fieldsOf, isJsonObject, mergePatch, type JsonObject } from '../../api/merge-patch';
import type { Schema } from '../../api/schema';
import { required } from '../../engine/required';
import type { InstanceType } from '../../platforms/platform';
import { CLUSTER_NAME } from '../../platforms/platform';
import { PLATFORMS } from '../../platforms';
import { kubeadmControlPlane } from '../../shell/generate/control-plane';
import { clusterApiGroup, machineApiSet, nodePool } from '../../shell/generate/machines';
import { Profile } from '../../versions/profile';
import { releaseImage } from '../../versions/releases';
import { kindOf } from '../noun';
import type { Pasted } from '../objects';
import type { Fields } from '../steps/fields';
import { isKubeadmPlane, type Resource, type Setting } from './resource';

// Manifests and patches for what a ticket only describes.

/** They say where an object is and what it is for, and go into no manifest as they are. */
const ABOUT = ['namespace', 'clusterName', 'target', 'expected', 'region', 'zone', 'cpu', 'memory', 'timeout'];
/** Every release serves Cluster API's v1beta1, so a scenario that is written in it runs on all. */
export const V1BETA1 = new Profile({ capi: '1.10' });

export function sizeOfType({ platform }: Setting, type: string | undefined): InstanceType {
  const { instanceType, workerType } = PLATFORMS[platform];
  return instanceType(type ?? '') ?? required(instanceType(workerType));
}

/** The shortest path to a field of that name. */
function pathIn(schema: Schema | undefined, field: string): { path: string[]; schema: Schema } | undefined {
  const queue = schema ? [{ path: ['spec'], schema }] : [];
  for (const { path, schema: own } of queue) {
    if (path.at(-1) === field) return { path, schema: own };
    queue.push(
      ...Object.entries(own.properties ?? {}).map(([key, inner]) => ({ path: [...path, key], schema: inner })),
    );
  }
  return undefined;
}

function nested(path: readonly string[], value: unknown): JsonObject {
  return fieldsOf(path.reduceRight((inner, key) => ({ [key]: inner }), value));
}

function typedValue(text: string, { type }: Schema): unknown {
  if (type === 'boolean') return text === 'true';
  return (type === 'integer' || type === 'int-or-string') && /^\d+$/.test(text) ? Number(text) : text;
}

function specialPatch(
  { noun }: Resource,
  key: string,
  value: string,
  fields: Fields,
  { platform }: Setting,
): JsonObject | undefined {
  const { typeField } = PLATFORMS[platform];
  const pool = noun.kind === 'NodePool';
  const template = (spec: JsonObject): JsonObject => nested(['spec', 'template'], spec);
  if (key.includes('hook.machine')) return template({ metadata: { annotations: { [key]: value } } });
  if (key.includes('/')) return { metadata: { annotations: { [key]: value || 'true' } } };
  if (key === 'instanceType' && pool) return { spec: { platform: { [platform]: { [typeField]: value } } } };
  if (key === 'instanceType' && noun.api === 'machine')
    return template({ spec: { providerSpec: { value: { [typeField]: value } } } });
  if (key === 'version' && pool) return { spec: { release: { image: releaseImage(value.replace(/^v/, '')) } } };
  if (key === 'paused' && pool) return { spec: { pausedUntil: value === 'true' ? value : null } };
  if (key === 'paused' && (noun.kind === 'MachineSet' || isKubeadmPlane({ noun })))
    return { metadata: { annotations: { 'cluster.x-k8s.io/paused': value === 'true' ? '' : null } } };
  if (pool && /^max(?:Surge|Unavailable)$/.test(key) && fields.upgradeType !== 'InPlace')
    return {
      spec: {
        management: {
          replace: {
            strategy: 'RollingUpdate',
            rollingUpdate: {
              maxSurge: countOrText(fields.maxSurge ?? '1'),
              maxUnavailable: countOrText(fields.maxUnavailable ?? '0'),
            },
          },
        },
      },
    };
  if (key !== 'min' && key !== 'max') return undefined;
  if (noun.kind === 'MachineAutoscaler') return { spec: { [`${key}Replicas`]: Number(value) } };
  if (pool) return { spec: { replicas: null, autoScaling: { [key]: Number(value) } } };
  return noun.api === 'cluster'
    ? { metadata: { annotations: { [key === 'min' ? MIN_SIZE_ANNOTATION : MAX_SIZE_ANNOTATION]: value } } }
    : undefined;
}

function countOrText(text: string): unknown {
  return typedValue(text, { type: 'int-or-string' });
}

/** A merge patch that sets the fields, in the oldest API version, and the fields that the kind does not have. */
export function patchFor(
  resource: Resource,
  fields: Fields,
  setting: Setting,
): { patch: JsonObject; unknown: string[] } {
  const schema = kindOf(resource.noun)?.versions.at(-1)?.schema?.properties?.spec;
  const parts: JsonObject[] = [];
  const unknown: string[] = [];
  const entries = Object.entries(fields).sort(([a], [b]) => Number(b === 'replicas') - Number(a === 'replicas'));
  for (const [key, value] of entries) {
    if (value === undefined || ABOUT.includes(key)) continue;
    const field = pathIn(schema, key);
    const part =
      specialPatch(resource, key, value, { ...resource.fields, ...fields }, setting) ??
      (field && nested(field.path, typedValue(value, field.schema)));
    if (part) parts.push(part);
    else unknown.push(key);
  }
  return { patch: parts.reduce(joined, {}), unknown };
}

/** Like a merge patch, but a null is kept for the server to act on. */
function joined(first: JsonObject, second: JsonObject): JsonObject {
  const both = (key: string): unknown => {
    const [a, b] = [first[key], second[key]];
    return isJsonObject(a) && isJsonObject(b) ? joined(a, b) : b;
  };
  return { ...first, ...Object.fromEntries(Object.keys(second).map((key) => [key, both(key)])) };
}

/** A set with a type that no cloud has is a copy of one that works, and its capacity annotations came along. */
function copiedCapacity(setting: Setting, type: string): JsonObject {
  if (PLATFORMS[setting.platform].instanceType(type)) return {};
  const { cpu, memoryMiB, gpu } = sizeOfType(setting, undefined);
  const annotations = {
    [MAPI_CPU_ANNOTATION]: String(cpu),
    [MAPI_MEMORY_ANNOTATION]: String(memoryMiB),
    [MAPI_GPU_ANNOTATION]: String(gpu),
  };
  return { metadata: { annotations } };
}

export function defaultType({ noun }: Resource, { platform }: Setting): string {
  return noun.api === 'machine' ? PLATFORMS[platform].workerType : PLATFORMS[platform].smallType;
}

/** A group's manifest, after its template's if it has one. */
export function groupManifests(
  group: Resource,
  setting: Setting,
): { manifests: [Pasted, ...Pasted[]]; unknown: string[] } {
  const { noun, name, cluster, namespace = 'default' } = group;
  const { platform, versions } = setting;
  const { instanceType = defaultType(group, setting), authoritativeAPI, version, ...fields } = group.fields;
  const spec = { name, namespace, cluster, platform, instanceType, replicas: 0 };
  const { patch, unknown } = patchFor(
    group,
    { ...fields, version: noun.api === 'machine' ? undefined : version },
    setting,
  );
  if (noun.kind === 'NodePool')
    return {
      manifests: [mergePatch(nodePool(spec, releaseImage(versions.openshift ?? 'main')), patch)],
      unknown,
    };
  if (noun.api === 'cluster') {
    const [template, own] = isKubeadmPlane(group)
      ? kubeadmControlPlane({ ...spec, replicas: 1 }, V1BETA1)
      : clusterApiGroup(spec, noun.kind === 'MachineSet' ? 'MachineSet' : 'MachineDeployment', V1BETA1);
    return { manifests: [template, mergePatch(own, patch)], unknown };
  }
  const patches = [
    copiedCapacity(setting, instanceType),
    {
      spec: {
        authoritativeAPI,
        template: { spec: { authoritativeAPI, providerSpec: { value: placeOf(group.fields, setting) } } },
      },
    },
    patch,
  ];
  return { manifests: [patches.reduce<Pasted>(mergePatch, machineApiSet(spec, fields.zone))], unknown };
}

/** The fields of a `providerSpec` that put a machine in a zone. */
export function placeOf({ zone, region }: Fields, { platform }: Setting): JsonObject {
  const cloud = PLATFORMS[platform];
  const { regionPath, zonePath } = cloud.machineApi;
  const own = region ?? (zone && zone.length > 1 ? cloud.regionOf?.(zone) : undefined) ?? cloud.region;
  const first = cloud.zones[0].replace(cloud.region, own);
  const place = mergePatch(nested(regionPath.split('.'), own), nested(zonePath.split('.'), zone ?? first));
  return { ...place, ...cloud.machineApi.zoneFields?.({ cluster: CLUSTER_NAME, zone: zone ?? first }) };
}
