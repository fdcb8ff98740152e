import { PAUSED_ANNOTATION } from '../../../api/cluster-api/names';
import { isTrue } from '../../../api/conditions';
import { MAIN_SERVER } from '../../../api/key';
import { CAPI_NAMESPACE, MAPI_NAMESPACE } from '../../../api/machine-api/names';
import type { MapiObject } from '../../../api/machine-api/types';
import { annotationOf, type KubeObject } from '../../../api/object';
import { isMapi, MACHINE_IDS, SET_IDS, type AnySet } from './objects';
import type { Sight } from './sight';
import type { Chip, Standing } from './types';

/** Whether the object is in the namespace where its API's half of a mirrored pair lives. */
export function mayHaveTwin({ api }: Sight, object: KubeObject): boolean {
  return api.installation.migration && object.metadata.namespace === (isMapi(object) ? MAPI_NAMESPACE : CAPI_NAMESPACE);
}

/** The set or Machine of the same name in the other API. */
export function twinOf(sight: Sight, object: KubeObject): KubeObject | undefined {
  if (!mayHaveTwin(sight, object) || !['Machine', 'MachineSet'].includes(object.kind)) return undefined;
  const [mapiId = '', capiId = ''] = object.kind === 'Machine' ? MACHINE_IDS : SET_IDS;
  const [kindId, namespace] = isMapi(object) ? [capiId, CAPI_NAMESPACE] : [mapiId, MAPI_NAMESPACE];
  return sight.snapshot.table(MAIN_SERVER, kindId).get(namespace, object.metadata.name);
}

function isPaused(object: KubeObject): boolean {
  const annotated = !isMapi(object) && annotationOf(object, PAUSED_ANNOTATION) !== undefined;
  return annotated || isTrue((object as AnySet).status?.conditions, 'Paused');
}

/** Authority is recorded on the Machine API's object alone. */
export function standingOf(sight: Sight, object: KubeObject): Standing | undefined {
  const twin = twinOf(sight, object);
  const mapi = (isMapi(object) ? object : twin) as MapiObject | undefined;
  const authority = mapi?.status?.authoritativeAPI;
  if (authority === 'Migrating') return 'migrating';
  if (twin && authority) return (authority === 'MachineAPI') === isMapi(object) ? 'authoritative' : 'paused';
  return isPaused(object) ? 'paused' : undefined;
}

/** A migration that went wrong can leave the twin that rules paused too, and then neither acts. */
export function stillPausedChips(standing: Standing | undefined, object: KubeObject): Chip[] {
  return standing === 'authoritative' && isPaused(object) ? [{ label: 'still paused', tone: 'waiting' }] : [];
}

/** The one of a pair that takes orders. */
export function authoritativeOf<T extends KubeObject>(sight: Sight, object: T): T {
  return ((standingOf(sight, object) === 'paused' && twinOf(sight, object)) as T | false | undefined) || object;
}
