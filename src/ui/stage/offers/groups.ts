import type { Group } from '../../../model/group';
import type { Resource } from '../../../model/resource';
import { commandLine } from '../../../shell/typing';
import type { Frame } from '../model/frame';
import type { Offer } from '../model/types';
import { mergePatch, oc } from './command';
import { templateOffers } from './roll-out';
import { scaleOffer } from './scale';

function scaleOffers(group: Group): Offer[] {
  if (!group.scalable) return [];
  const scale = { name: group.name, command: `${oc('scale', group, [])} --replicas=` };
  return [-group.scaleStep, group.scaleStep].flatMap((by) => scaleOffer({ ...scale, by }, group.desired ?? 0) ?? []);
}

/** Scaling and rolling out, for a group whose size and template no owner or mirror would put back. */
export function groupOffers({ model }: Frame, group: Group): Offer[] {
  const owned = model.ownerUidOf(group.object) ?? model.managerOf(group.object);
  const follows = model.mirrorOf(group) && model.authorityOf(group) !== 'authoritative';
  return owned || follows || group.deleting ? [] : [...scaleOffers(group), ...templateOffers(group)];
}

export function deleteOffers(resource: Resource): Offer[] {
  const say = `Delete the ${resource.kind.kind} ${resource.name}.`;
  return resource.deleting
    ? []
    : [{ id: 'delete', label: 'Delete', run: oc('delete', resource, ['--wait=false']), say }];
}

/** Authority is asked for on the half that records it, whichever is selected. */
export function migrateOffers({ model }: Frame, resource: Resource): Offer[] {
  const [mirroring, mirror] = [model.mirroringOf(resource.object), model.mirrorOf(resource)];
  if (!mirroring || !mirror) return [];
  const recorder = mirroring.recordsAuthority(resource.object) ? resource : mirror;
  if (recorder.deleting) return [];
  const { patch, to } = mirroring.handOver(recorder.object);
  const say = `Hand the ${recorder.kind.kind} ${recorder.name} over to ${to}.`;
  return [{ id: 'migrate', label: `Migrate to ${to}`, run: mergePatch(recorder, patch), say }];
}

export function breakOffers({ instanceType: type }: Group): Offer[] {
  if (!type) return [];
  const run = commandLine('sim', 'fail', 'launch', '--instance-type', type, '--reason', 'capacity');
  return [{ id: 'break', label: `Break ${type}`, run, say: `The cloud runs out of ${type} instances.` }];
}
