import { parseKey, type Key } from '../../../api/key';
import type { KubeObject } from '../../../api/object';
import { GROUP_IDS, MACHINE_IDS, type AnyMachine } from '../model/objects';
import type { Sight } from '../model/sight';
import type { Offer } from '../model/types';
import { breakOffers, deleteOffers, groupOffers, migrateOffers } from './groups';
import { loadOffers } from './load';
import { instanceOffers, markOffers } from './machines';

export interface Offers {
  cluster: Offer[];
  /** Absent while nothing that the stage can act on is selected. */
  selected?: { kind: string; name: string; offers: Offer[] };
}

const CLEAR: Offer = { id: 'clear', label: 'Clear faults', run: 'sim clear', say: 'End every fault.' };

function offersOn(sight: Sight, object: KubeObject): Offer[] {
  const own =
    object.kind === 'Machine'
      ? [...markOffers(sight, object as AnyMachine), ...instanceOffers(sight, object as AnyMachine)]
      : [...groupOffers(sight, object), ...breakOffers(sight, object)];
  return [...own, ...migrateOffers(sight, object), ...deleteOffers(object)];
}

export function offersFor(sight: Sight, selection: Key | undefined): Offers {
  const faulty = ['cloud', 'controller/'].some((prefix): boolean => sight.badges.subjects(prefix).length > 0);
  const cluster = [...loadOffers(sight), ...(faulty ? [CLEAR] : [])];
  const { server, kind, namespace, name } = parseKey(selection ?? '');
  const object =
    [...MACHINE_IDS, ...GROUP_IDS].includes(kind) && sight.snapshot.table(server, kind).get(namespace, name);
  return object ? { cluster, selected: { kind: object.kind, name, offers: offersOn(sight, object) } } : { cluster };
}
