import { fieldsOf, isJsonObject, mergePatch, sameJson, valueAt, type JsonObject } from '../../../api/merge-patch';
import { byCreation, labelOf, type Manifest } from '../../../api/object';
import { compareText } from '../../../engine/order';
import { ALL_PLATFORMS, PLATFORMS } from '../../../platforms';
import { listIn, textIn } from '../../../platforms/fields';
import type { PlatformDefinition } from '../../../platforms/platform';
import { MAPI_CLUSTER_LABEL, MAPI_NAMESPACE, MAPI_ROLE_LABEL, MAPI_TYPE_LABEL } from '../../machine-api/api/names';
import { readProviderSpec } from '../../machine-api/api/provider-spec';
import type { MapiMachine, MapiMachineSpec } from '../../machine-api/api/types';
import { ControlPlaneSets } from './kinds';
import { DEFAULT_REPLICAS, MACHINE_TYPE, SET_NAME } from './names';
import type { ControlPlaneSet, MasterTemplate } from './types';

export function templateOf({ spec }: Pick<ControlPlaneSet, 'spec'>): MasterTemplate {
  return spec.template?.machines_v1beta1_machine_openshift_io ?? {};
}

export function providerOf(spec: MapiMachineSpec | undefined): JsonObject {
  return fieldsOf(spec?.providerSpec?.value);
}

/** Upstream compares Go structs, in which a field that is absent equals one that is empty. */
export function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(withoutEmpty) : undefined;
  if (!isJsonObject(value)) return value || undefined;
  const entries = Object.entries(value)
    .map(([key, field]): [string, unknown] => [key, withoutEmpty(field)])
    .filter(([, field]) => field !== undefined)
    .sort(([a], [b]) => compareText(a, b));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Whether the template's failure domains are of a platform that has no cloud here, such as vSphere. */
export function hasForeignDomains({ failureDomains }: MasterTemplate): boolean {
  return !!failureDomains?.platform && !ALL_PLATFORMS.some(({ title }) => title === failureDomains.platform);
}

function providerApiOf(value: JsonObject): PlatformDefinition['machineApi'] | undefined {
  const { platform } = readProviderSpec({ providerSpec: { value } });
  return platform && PLATFORMS[platform].machineApi;
}

/** Foreign failure domains may have filled in any field that is not wanted. */
function differing(template: MasterTemplate, wanted: JsonObject, actual: JsonObject): string[] {
  const [a, b] = [fieldsOf(withoutEmpty(wanted)), fieldsOf(withoutEmpty(actual))];
  const fields = Object.keys(hasForeignDomains(template) ? a : { ...a, ...b });
  return fields.filter((field) => field !== 'apiVersion' && field !== 'kind' && !sameJson(a[field], b[field]));
}

/** The fields in which a `providerSpec` differs. `ignoresBootImage` is asked only if that image is one of them. */
export function differences(
  template: MasterTemplate,
  wanted: JsonObject,
  actual: JsonObject,
  ignoresBootImage: () => boolean,
): string[] {
  const all = differing(template, wanted, actual);
  const strip = all.length > 0 && providerApiOf(wanted)?.withoutBootImage;
  const rest = strip ? differing(template, strip(wanted), strip(actual)) : all;
  return rest.length < all.length && ignoresBootImage() ? rest : all;
}

function zonePathOf(value: JsonObject): string {
  return providerApiOf(value)?.zonePath ?? 'zone';
}

export function zoneOf(value: JsonObject): string {
  return textIn(valueAt(value, zonePathOf(value)));
}

/** Tells the failure domain of one `providerSpec` from another's, and sorts by zone. */
export function domainOf(value: JsonObject): string {
  return JSON.stringify([zoneOf(value), withoutEmpty(value.subnet)]);
}

function placedIn(value: JsonObject, { subnet, ...zone }: JsonObject): JsonObject {
  // A failure domain names the kind of its reference to a subnet, which a providerSpec does not.
  const reference = isJsonObject(subnet) ? mergePatch(subnet, { type: null }) : subnet;
  return { ...mergePatch(value, zone), ...(!!subnet && { subnet: reference }) };
}

/** The template's `providerSpec` in each of its failure domains, by domain. Empty if it lists none. */
export function placements({ failureDomains, spec }: MasterTemplate): Map<string, JsonObject> {
  const platform = ALL_PLATFORMS.find(({ title }) => title === failureDomains?.platform);
  const placed = listIn(platform && failureDomains?.[platform.name]).map((one) => placedIn(providerOf(spec), one));
  return new Map(placed.map((value) => [domainOf(value), value]));
}

function nested(path: string, value: unknown): JsonObject {
  return fieldsOf(path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value));
}

function subnetReference(subnet: unknown): unknown {
  if (!isJsonObject(subnet)) return subnet;
  return { type: subnet.id ? 'ID' : subnet.arn ? 'ARN' : 'Filters', ...subnet };
}

/** The newest master's `providerSpec`, less its failure domain, and the failure domains of them all. */
function templateFrom(newest: JsonObject, all: readonly JsonObject[]): MasterTemplate {
  const { platform } = readProviderSpec({ providerSpec: { value: newest } });
  if (!platform || !zoneOf(newest)) return { spec: { providerSpec: { value: newest } } };
  const path = zonePathOf(newest);
  const ownSubnets = all.some(({ subnet }) => isJsonObject(subnet) || subnet !== newest.subnet);
  const domains = [...new Map(all.filter(zoneOf).map((value) => [domainOf(value), value]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, value]) => ({
      ...nested(path, zoneOf(value)),
      ...(ownSubnets && !!withoutEmpty(value.subnet) && { subnet: subnetReference(value.subnet) }),
    }));
  const value = mergePatch(newest, { ...nested(path, null), ...(ownSubnets && { subnet: null }) });
  return {
    failureDomains: { platform: PLATFORMS[platform].title, [platform]: domains },
    spec: { providerSpec: { value } },
  };
}

/** The set that describes these masters. It also lists the failure domain of each `providerSpec` in `others`. */
export function setFor(
  masters: readonly MapiMachine[],
  state: 'Active' | 'Inactive',
  others: readonly JsonObject[] = [],
): Manifest<ControlPlaneSet> & Pick<ControlPlaneSet, 'apiVersion' | 'kind'> {
  const newest = masters.toSorted(byCreation).at(-1);
  const labels = {
    [MAPI_CLUSTER_LABEL]: labelOf(newest, MAPI_CLUSTER_LABEL) ?? '',
    [MAPI_ROLE_LABEL]: 'master',
    [MAPI_TYPE_LABEL]: 'master',
  };
  const providers = [...masters.map(({ spec }) => providerOf(spec)), ...others];
  const template = { metadata: { labels }, ...templateFrom(providerOf(newest?.spec), providers) };
  return {
    apiVersion: ControlPlaneSets.apiVersion,
    kind: ControlPlaneSets.kind,
    metadata: { name: SET_NAME, namespace: MAPI_NAMESPACE },
    spec: {
      state,
      replicas: DEFAULT_REPLICAS,
      selector: { matchLabels: labels },
      strategy: { type: 'RollingUpdate' },
      template: { machineType: MACHINE_TYPE, [MACHINE_TYPE]: template },
    },
  };
}
