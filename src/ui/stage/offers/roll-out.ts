import type { Edit, Group } from '../../../model/group';
import { PLATFORMS, type Platform } from '../../../platforms';
import type { Offer } from '../model/types';
import { apply, mergePatch } from './command';

/** The next size of the same family, and after the last the first, or else a type that every cloud account has. */
function nextType(platform: Platform, type: string = ''): string {
  const { sizes, workerType, instanceType } = PLATFORMS[platform];
  const { pattern, ladder } = sizes;
  const start = ladder.indexOf(pattern.exec(type)?.[0] ?? '') + 1;
  const others = [...ladder.slice(start), ...ladder.slice(0, start)].map((size) => type.replace(pattern, size));
  return others.find((other) => other !== type && instanceType(other) !== undefined) ?? workerType;
}

function commandFor(group: Group, { create, patch }: Edit): string {
  return [...(create ? [apply(create)] : []), mergePatch(group, patch)].join('\n');
}

function upgradeOffers(group: Group): Offer[] {
  const edit = group.inPlaceUpgrade;
  const say = `Upgrade ${group.name} to the next patch release, on the machines that it has.`;
  return edit ? [{ id: 'roll-out', label: 'Roll out', run: commandFor(group, edit), say }] : [];
}

function retypeOffers(group: Group): Offer[] {
  const { platform } = group.nodeTemplate;
  const type = platform && nextType(platform, group.instanceType);
  const edit = type && group.withInstanceType?.(type);
  if (!edit) return [];
  const run = commandFor(group, edit);
  if (group.rollsOut) return [{ id: 'roll-out', label: 'Roll out', run, say: `Roll ${group.name} out to ${type}.` }];
  const say = `Change the template of ${group.name} to ${type}. Only machines made from now on will have it.`;
  return [{ id: 'retype', label: `Change to ${type}`, run, say }];
}

export function templateOffers(group: Group): Offer[] {
  return [...upgradeOffers(group), ...retypeOffers(group)];
}
