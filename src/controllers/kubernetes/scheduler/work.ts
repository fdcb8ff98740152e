import type { Pod } from '../../../api/kinds/workloads';
import { required } from '../../../engine/required';
import type { Cache, Entry, Reservation } from './cache';
import type { Cycle, Cycles } from './cycle';
import type { Host } from './host';
import type { Candidate } from './preemption';
import type { Scores } from './score';
import type { Search } from './search';
import type { Binding } from './volumes';

/** What has been found out about the pod in hand. */
export interface Attempt extends Search {
  entry: Entry;
  cycle: Cycle;
  scores?: Scores;
  host?: Host;
  /** The claims that are still to be given a volume there. */
  bindings: Binding[];
  /** Where preemption would make room, and the one of those that it chose. */
  candidates: Candidate[];
  chosen?: Candidate;
  /** Why preemption did not help. */
  noPreemption?: string;
  nominatedTo: string | undefined;
  /** The victims that are still to be deleted, and the pods that are still to lose their nomination. */
  victims: Pod[];
  outranked: Entry[];
}

export interface Work {
  cache: Cache;
  cycles: Cycles;
  queue: Entry[];
  /** The index in `queue` of the pod in hand. */
  position: number;
  attempt?: Attempt;
  /** The pods whose claims have been bound since a Node was chosen for them. */
  provisioned: Reservation[];
  /** The pods that wait for each Node's room. */
  nominations: Map<string, Pod[]>;
  /** By shape: the pods that fitted nowhere, and why. */
  unfit: Map<string, { message: string; waiting: Entry[] }>;
  writes: number;
}

export function inHand({ attempt }: Work): Attempt {
  return required(attempt);
}

/** Moves a pod's nomination in the scheduler's own books. */
export function nominate({ nominations }: Work, entry: Entry, node: string | undefined): void {
  const { pod, nominatedTo: before } = entry;
  if (before) nominations.set(before, nominations.get(before)?.filter((other) => other !== pod) ?? []);
  if (node) nominations.set(node, [...(nominations.get(node) ?? []), pod]);
  entry.nominatedTo = node;
}
