import type { Key } from '../../../api/key';
import type { Group } from '../../../model/group';
import { Machine } from '../../../model/machine';
import type { Frame } from '../model/frame';
import type { Offer } from '../model/types';
import { breakOffers, deleteOffers, groupOffers, migrateOffers } from './groups';
import { loadOffers } from './load';
import { instanceOffers, markOffers, pressureOffers } from './machines';

export interface Offers {
  cluster: Offer[];
  /** Absent while nothing that the stage can act on is selected. */
  selected?: { kind: string; name: string; offers: Offer[] };
}

const CLEAR: Offer = { id: 'clear', label: 'Clear faults', run: 'sim clear', say: 'End every fault.' };

function offersOn(frame: Frame, selected: Group | Machine): Offer[] {
  const own =
    selected instanceof Machine
      ? [...markOffers(frame, selected), ...instanceOffers(frame, selected), ...pressureOffers(selected)]
      : [...groupOffers(frame, selected), ...breakOffers(selected)];
  return [...own, ...migrateOffers(frame, selected), ...deleteOffers(selected)];
}

export function offersFor(frame: Frame, selection: Key | undefined): Offers {
  const faulty = frame.badges.faulty().length > 0;
  const cluster = [...loadOffers(frame), ...(faulty ? [CLEAR] : [])];
  const selected = frame.model.get(selection ?? '');
  if (!selected) return { cluster };
  return { cluster, selected: { kind: selected.kind.kind, name: selected.name, offers: offersOn(frame, selected) } };
}
