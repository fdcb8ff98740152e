import { NODE_POOL_KEY } from '../../../api/hypershift/names';
import type { NodePool } from '../../../api/hypershift/types';
import type { MapiObject } from '../../../api/machine-api/types';
import { annotationOf, isDeleting, type KubeObject } from '../../../api/object';
import { commandLine } from '../../../shell/typing';
import { typeOf } from '../model/instance-type';
import { isMapi, ownerUid, type Scalable } from '../model/objects';
import type { Sight } from '../model/sight';
import { mayHaveTwin, standingOf, twinOf } from '../model/twins';
import type { Offer } from '../model/types';
import { mergePatch, oc } from './command';
import { templateOffers } from './roll-out';
import { scaleOffer } from './scale';

function scaleOffers(group: KubeObject): Offer[] {
  if ((group as NodePool).spec?.autoScaling) return [];
  const replicas = (group as Scalable).spec?.replicas ?? 0;
  const scale = { name: group.metadata.name, command: `${oc('scale', group, [])} --replicas=` };
  return [-1, 1].flatMap((by) => scaleOffer({ ...scale, by }, replicas) ?? []);
}

/** Scaling and rolling out, for a group whose size and template no owner or twin would put back. */
export function groupOffers(sight: Sight, group: KubeObject): Offer[] {
  const owned = ownerUid(group, 'MachineDeployment') ?? annotationOf(group, NODE_POOL_KEY);
  const mirror = twinOf(sight, group) && standingOf(sight, group) !== 'authoritative';
  return owned || mirror || isDeleting(group) ? [] : [...scaleOffers(group), ...templateOffers(sight, group)];
}

export function deleteOffers(object: KubeObject): Offer[] {
  const say = `Delete the ${object.kind} ${object.metadata.name}.`;
  return isDeleting(object)
    ? []
    : [{ id: 'delete', label: 'Delete', run: oc('delete', object, ['--wait=false']), say }];
}

/** Authority is asked for on the Machine API's object, whichever twin is selected. */
export function migrateOffers(sight: Sight, object: KubeObject): Offer[] {
  const mapi = (isMapi(object) ? object : twinOf(sight, object)) as MapiObject | undefined;
  if (!mapi || !mayHaveTwin(sight, mapi) || !twinOf(sight, mapi) || isDeleting(mapi)) return [];
  const [authoritativeAPI, name] =
    mapi.spec?.authoritativeAPI === 'ClusterAPI' ? ['MachineAPI', 'the Machine API'] : ['ClusterAPI', 'Cluster API'];
  const say = `Hand the ${mapi.kind} ${mapi.metadata.name} over to ${name}.`;
  return [{ id: 'migrate', label: `Migrate to ${name}`, run: mergePatch(mapi, { spec: { authoritativeAPI } }), say }];
}

export function breakOffers(sight: Sight, group: KubeObject): Offer[] {
  const type = typeOf(sight, group);
  if (!type) return [];
  const run = commandLine('sim', 'fail', 'launch', '--instance-type', type, '--reason', 'capacity');
  return [{ id: 'break', label: `Break ${type}`, run, say: `The cloud runs out of ${type} instances.` }];
}
