import type { Api } from '../../../api/api';
import { MAIN_SERVER } from '../../../api/key';
import type { KubeObject } from '../../../api/object';
import type { Snapshot } from '../../../api/view';
import type { BadgeBoard } from './badges';
import type { History } from './history';

/** Everything that can be seen at one moment of a run. It is valid until the next seek. */
export interface Sight {
  snapshot: Snapshot;
  writeCount: number;
  badges: BadgeBoard;
  history: History;
  /** Only for what never changes in a run: the installation, and which namespace has which server. */
  api: Api;
}

/** The management server's objects of a kind, in no fixed order: a sorted list is dear to keep up while seeking. */
export function listed<T extends KubeObject>({ snapshot }: Sight, kindId: string): T[] {
  return snapshot.table(MAIN_SERVER, kindId).inCreationOrder() as T[];
}
