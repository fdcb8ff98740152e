import type { WatchEvent } from '../api/cache';
import type { Installation } from '../api/installation';
import { keyFor, type Key } from '../api/key';
import type { Kind } from '../api/kind';
import { controllerOf, groupOf, type KubeObject } from '../api/object';
import type { Instance } from '../cloud/instance';
import type { Chart } from './chart';
import type { Surroundings } from './process';
import type { Reconcile } from './reconcile';

export type { Surroundings, WatchEvent };

export type KindFilter<T extends KubeObject = KubeObject> = Kind<T> | ((kind: Kind) => boolean);

export interface Watch {
  kinds: KindFilter;
  /** The keys to reconcile. */
  keys(event: WatchEvent, around: Surroundings): readonly Key[];
}

export function watch<T extends KubeObject>(
  kinds: KindFilter<T>,
  keys: (event: WatchEvent<T>, around: Surroundings) => readonly Key[],
): Watch {
  return { kinds, keys };
}

/** Wakes the `owner` that controls a changed object. */
export function watchOwned(kinds: KindFilter, owner: Kind): Watch {
  const ownerOf = (object: KubeObject, server: string): Key[] => {
    const reference = controllerOf(object);
    const owned = reference?.kind === owner.kind && groupOf(reference.apiVersion) === owner.group;
    return owned ? [keyFor(owner, object.metadata.namespace, reference.name, server)] : [];
  };
  return watch(kinds, ({ object, previous, server }) =>
    !previous || previous.metadata.ownerReferences === object.metadata.ownerReferences
      ? ownerOf(object, server)
      : [...ownerOf(object, server), ...ownerOf(previous, server)],
  );
}

export function accepts(filter: KindFilter, kind: Kind): boolean {
  return typeof filter === 'function' ? filter(kind) : filter.id === kind.id;
}

/** The default export of each `controller.ts` under `controllers/`. One actor serves every API server. */
export interface Controller<W = unknown> {
  /** As `sim hold` and the trace spell it. */
  name: string;
  /** For the page, such as `MachineSet controller`. */
  title: string;
  /** One sentence on its job. */
  about: string;
  chart: Chart<W>;
  /** The charts that its reconciles run beside it, through `reconcile.companion`. */
  companions?: readonly Chart[];
  /** The controller in the same process whose writes this one never sees late. `sim lag` slows that one too. */
  sharesCacheWith?: string;
  /** It runs everywhere by default. */
  runsIn?(installation: Installation): boolean;
  /** Every change to an object of this kind queues that object's key. */
  reconciles?: KindFilter;
  watches?: readonly Watch[];
  /** For one that polls the cloud every few seconds: the keys whose poll would find an instance's new state. */
  pollsInstance?(instance: Instance, around: Surroundings): readonly Key[];
  /** Reads what the reconcile starts from. Undefined, as when the object is gone, skips the reconcile. */
  begin(reconcile: Reconcile): W | undefined;
  /** The least time between two reconciles for one key. It stands for work that no state models. */
  restMs?(work: W): number;
  /** Queues every object of `reconciles` this often. */
  resyncMs?: number;
  /** The delay after a failed reconcile doubles from `baseMs` to `maxMs`; controller-runtime's by default. */
  backoff?: { baseMs: number; maxMs: number };
}

/** A reconcile over a large set takes time, in which the changes of many members pile up for the next. */
export function restForSize(members: number): number {
  return members > 100 ? members : 0;
}

/** Checks a controller against its working data, which the runtime then only hands from `begin` to the chart. */
export function defineController<W>(controller: Controller<W>): Controller {
  const chart: Chart = controller.chart;
  return { ...controller, chart };
}
