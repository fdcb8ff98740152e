import type { MachineSet } from '../../../api/cluster-api/types';
import type { NodePool } from '../../../api/hypershift/types';
import { infraProviderOf } from '../../../api/kinds/infrastructure';
import { readProviderSpec } from '../../../api/machine-api/provider-spec';
import type { KubeObject } from '../../../api/object';
import { PLATFORM_NAMES, PLATFORMS, type Platform } from '../../../platforms';
import { infraTemplateOf, typeOf } from '../model/instance-type';
import { isMapi } from '../model/objects';
import type { Sight } from '../model/sight';
import type { Offer } from '../model/types';
import { apply, mergePatch, nested } from './command';

/** The next size of the same family, and after the last the first, or else a type that every cloud account has. */
function nextType(platform: Platform, type: string = ''): string {
  const { sizes, workerType, instanceType } = PLATFORMS[platform];
  const { pattern, ladder } = sizes;
  const start = ladder.indexOf(pattern.exec(type)?.[0] ?? '') + 1;
  const others = [...ladder.slice(start), ...ladder.slice(0, start)].map((size): string => type.replace(pattern, size));
  return others.find((other): boolean => other !== type && instanceType(other) !== undefined) ?? workerType;
}

/** Infrastructure templates cannot change, so a Cluster API group is pointed at a new one. */
function repoint(sight: Sight, group: MachineSet): { type: string; run: string } | undefined {
  const reference = group.spec?.template?.spec?.infrastructureRef;
  const provider = infraProviderOf(reference?.kind);
  if (!provider) return undefined;
  const type = nextType(provider.platform, typeOf(sight, group));
  const name = `${group.metadata.name}-${type.toLowerCase().replace(/[^a-z0-9]+/g, '-')}`;
  const { group: apiGroup, versions, kind } = provider.templates;
  const template = {
    apiVersion: `${apiGroup}/${versions[0].name}`,
    kind,
    metadata: { name, namespace: group.metadata.namespace },
    spec: {
      template: { spec: { ...infraTemplateOf(sight, group)?.spec?.template?.spec, [provider.typeField]: type } },
    },
  };
  return {
    type,
    run: `${apply(template)}\n${mergePatch(group, nested('spec.template.spec.infrastructureRef.name', name))}`,
  };
}

function retype(sight: Sight, group: KubeObject): { type: string; run: string } | undefined {
  if (group.kind !== 'NodePool' && !isMapi(group)) return repoint(sight, group as MachineSet);
  const platform = isMapi(group)
    ? readProviderSpec(group.spec?.template?.spec, sight.api.installation.platform).platform
    : PLATFORM_NAMES.find((name) => (group as NodePool).spec?.platform?.[name]);
  if (!platform) return undefined;
  const type = nextType(platform, typeOf(sight, group));
  const parent = isMapi(group) ? 'spec.template.spec.providerSpec.value' : `spec.platform.${platform}`;
  return { type, run: mergePatch(group, nested(`${parent}.${PLATFORMS[platform].typeField}`, type)) };
}

/** The release with the next patch number. */
function upgrade(pool: NodePool): Offer[] {
  const image = pool.spec?.release?.image ?? '';
  const next = image.replace(/(?<=:\d+\.\d+\.)\d+/, (patch): string => String(Number(patch) + 1));
  if (next === image) return [];
  const say = `Upgrade ${pool.metadata.name} to the next patch release, on the machines that it has.`;
  return [{ id: 'roll-out', label: 'Roll out', run: mergePatch(pool, nested('spec.release.image', next)), say }];
}

/** Only a deployment replaces its machines when the template changes. A bare set keeps those that it has. */
export function templateOffers(sight: Sight, group: KubeObject): Offer[] {
  const inPlace = (group as NodePool).spec?.management?.upgradeType === 'InPlace';
  const upgrades = inPlace ? upgrade(group as NodePool) : [];
  const change = retype(sight, group);
  if (!change) return upgrades;
  const [{ type, run }, { name }] = [change, group.metadata];
  if (group.kind !== 'MachineSet' && !inPlace)
    return [{ id: 'roll-out', label: 'Roll out', run, say: `Roll ${name} out to ${type}.` }];
  const say = `Change the template of ${name} to ${type}. Only machines made from now on will have it.`;
  return [...upgrades, { id: 'retype', label: `Change to ${type}`, run, say }];
}
