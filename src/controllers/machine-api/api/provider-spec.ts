import { ALL_PLATFORMS, DEFAULT_PLATFORM, PLATFORMS, type Platform } from '../../../platforms';
import { isJsonObject, valueAt, type JsonObject } from '../../../api/merge-patch';
import type { MapiMachineSpec } from './types';

/** What the simulation takes from a `providerSpec`. */
export interface Provider {
  /** Absent for a platform that has no cloud here, such as vSphere. */
  platform?: Platform;
  /** The `kind` of the spec, if it names one. */
  kind?: string;
  /** Empty if the spec names none. */
  type: string;
  region?: string;
  zone?: string;
  /** Only for the other platforms, whose instance types cannot be looked up. */
  size?: { cpu: number; memoryMiB: number; gpu: number; arch: 'amd64' };
  /** The spec states no size, so `size` is our assumption. */
  sizeAssumed?: boolean;
}

/** For a provider that has no cloud here, and states no size: that of an OpenShift installer's workers. */
export const ASSUMED_SIZE = { cpu: 4, memoryMiB: 16384, gpu: 0, arch: 'amd64' } as const;

const PLATFORM_OF_KIND = new Map(ALL_PLATFORMS.map(({ name, machineApi }) => [machineApi.kind, name]));

/** A spec without a `kind` is told by a field that only one platform has. */
const TELLING_FIELDS: readonly [string, Platform | 'other'][] = [
  ...ALL_PLATFORMS.map(({ name, typeField }): [string, Platform] => [typeField, name]),
  ['numCPUs', 'other'],
  ['flavor', 'other'],
];

function text(value: unknown): string | undefined {
  return (typeof value === 'string' && value !== '') || typeof value === 'number' ? String(value) : undefined;
}

function positive(value: unknown): number | undefined {
  return typeof value === 'number' && value > 0 ? value : undefined;
}

function platformOf(value: JsonObject, fallback: Platform): Platform | 'other' {
  const kind = text(value.kind);
  if (kind) return PLATFORM_OF_KIND.get(kind) ?? 'other';
  return TELLING_FIELDS.find(([field]) => field in value)?.[1] ?? fallback;
}

function otherProvider(value: JsonObject): Provider {
  const [statedCpu, statedMemory] = [positive(value.numCPUs), positive(value.memoryMiB)];
  const [cpu, memoryMiB] = [statedCpu ?? ASSUMED_SIZE.cpu, statedMemory ?? ASSUMED_SIZE.memoryMiB];
  return {
    kind: text(value.kind),
    type: text(value.flavor) ?? text(value.profile) ?? `${cpu}cpu-${Math.round(memoryMiB / 1024)}gb`,
    size: { ...ASSUMED_SIZE, cpu, memoryMiB },
    sizeAssumed: !statedCpu || !statedMemory,
  };
}

/** Reads a Machine's or a template's provider, of any platform. `fallback` is for a spec that shows none. */
export function readProviderSpec(spec: MapiMachineSpec | undefined, fallback: Platform = DEFAULT_PLATFORM): Provider {
  const value = isJsonObject(spec?.providerSpec?.value) ? spec.providerSpec.value : {};
  const platform = platformOf(value, fallback);
  if (platform === 'other') return otherProvider(value);
  const { typeField, machineApi } = PLATFORMS[platform];
  const [region, zone] = [machineApi.regionPath, machineApi.zonePath].map((path) => text(valueAt(value, path)));
  return { platform, kind: text(value.kind), type: text(value[typeField]) ?? '', region, zone };
}
