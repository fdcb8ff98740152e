import type { Key } from '../api/key';
import { isDeleting, type Write } from '../api/object';
import type { Cloud } from '../cloud/cloud';
import type { Api } from '../api/api';
import type { Engine } from '../api/store';
import type { Model } from '../model/model';

/** Records a finding, at the present time. */
export type Report = (message: string, subject?: Key) => void;

/** The true state of a running world. */
export interface Watched {
  engine: Engine;
  api: Api;
  cloud: Cloud;
  model: Model;
}

/**
 * The default export of each file in `checks/`. It watches the true state, and changes nothing.
 * It counts with its own arithmetic: with the controller's, a mistake there would excuse itself.
 */
export interface Check {
  name: string;
  /** One sentence on what it finds. */
  about: string;
  /** Subscribes with `api.onWrite`. Any timer that it sets must be `background`. */
  watch(world: Watched, report: Report): void;
}

/** A group's controller began a deletion, and ranked its Machines to choose it. */
export function isScaleDown({ note, previous, object, verb }: Write): boolean {
  const begins = !!previous && !isDeleting(previous) && (verb === 'delete' || isDeleting(object));
  return begins && note !== undefined && 'ranking' in note.facts;
}
