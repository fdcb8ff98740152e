import { fieldsOf, mergePatch, valueAt, type JsonObject } from '../../api/merge-patch';
import { machineSpec } from '../../cluster/openshift-install';
import { readProviderSpec } from '../../controllers/machine-api/api/provider-spec';
import { PLATFORMS, platformTitled } from '../../platforms';
import { listIn } from '../../platforms/fields';
import { textAt, titleOf, type Pasted } from '../objects';
import type { ImportReport } from '../report';

// A pasted object was accepted by a real cluster, so what it lacks to be accepted here was cut from the paste.

/** The fields that the webhook demands, and has no default for. */
const DEMANDED = ['ami', 'osDisk'];

function providerPatch(spec: unknown): JsonObject | undefined {
  const value = fieldsOf(valueAt(spec, 'providerSpec.value'));
  const { platform } = readProviderSpec({ providerSpec: { value } });
  if (!platform || Object.keys(value).length === 0) return undefined;
  const whole = fieldsOf(machineSpec(platform, 'worker', PLATFORMS[platform].zones[0]).providerSpec?.value);
  const cut = DEMANDED.filter((field) => whole[field] && !value[field]).map((field) => [field, whole[field]]);
  return cut.length > 0 ? { providerSpec: { value: Object.fromEntries(cut) } } : undefined;
}

function specPatch({ kind, spec }: Pasted): JsonObject | undefined {
  if (kind === 'Machine') return providerPatch(spec);
  if (kind === 'MachineSet') {
    const patch = providerPatch(valueAt(spec, 'template.spec'));
    return patch && { template: { spec: patch } };
  }
  const cloud = kind === 'NodePool' ? platformTitled(textAt(spec, 'platform.type') ?? '') : undefined;
  const block = cloud && valueAt(spec, `platform.${cloud.name}`);
  const lacksSubnet = block && cloud.hypershift.poolFields && !fieldsOf(block).subnet;
  return lacksSubnet ? { platform: { [cloud.name]: cloud.hypershift.poolFields } } : undefined;
}

/** A pool waits for these, and no ConfigMap is imported. */
function configMapsOf({ kind, metadata: { namespace }, spec }: Pasted): Pasted[] {
  const named = [
    ...(kind === 'NodePool' ? [...listIn(spec?.config), ...listIn(spec?.tuningConfig)] : []),
    ...(kind === 'HostedCluster' ? [fieldsOf(spec?.additionalTrustBundle)] : []),
  ];
  const data = { config: '', tuning: '', 'ca-bundle.crt': '' };
  return named.flatMap(({ name }) =>
    typeof name === 'string' ? [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace }, data }] : [],
  );
}

export function madeWhole(objects: readonly Pasted[], report: ImportReport): Pasted[] {
  const whole = objects.map((object) => mergePatch(object, { spec: specPatch(object) }));
  const [first] = objects.filter((object, index) => object !== whole[index]);
  if (first)
    report.assumed.push(`What a real cluster demands, and objects such as ${titleOf(first)} lack, was filled in.`);
  return whole;
}

/** The objects made whole, with the ConfigMaps that they name, but for those that the ticket's steps create. */
export function completed(objects: readonly Pasted[], stepsText: string, report: ImportReport): Pasted[] {
  const whole = madeWhole(objects, report);
  const maps = new Map(
    objects.flatMap(configMapsOf).map((map) => [`${map.metadata.namespace}/${map.metadata.name}`, map]),
  );
  const supplied = [...maps.values()].filter(
    ({ metadata }) => !(/\b(?:configmap|cm)\b/i.test(stepsText) && stepsText.includes(metadata.name ?? '')),
  );
  for (const map of supplied) report.assumed.push(`${titleOf(map)} is referred to, and was supplied empty.`);
  return [...whole, ...supplied];
}
