import type { Key } from '../../../api/key';

// What a scan finds out about Nodes and groups, as plain data.

export interface Counts {
  registered: number;
  ready: number;
  notStarted: number;
  unready: number;
  suspended: number;
  deleted: number;
  unregistered: number;
  longUnregistered: number;
}

/** A Node that could not be emptied is left alone for a while. */
export interface Pause {
  untilMs: number;
  pod: string;
  podKey: Key;
  reason: string;
  /** The loop's count of changes when it began. Without a further one, the next check will end as this one did. */
  changes: number;
}

export interface Utilisation {
  resource: string;
  fraction: number;
}

export type Aspect = 'health' | 'scaleUp' | 'scaleDown';

/** The state of the cluster, or of one group. */
export interface Entry extends Record<Aspect, string> {
  name?: string;
  counts: Counts;
  sizes?: { cloudProviderTarget: number; minSize: number; maxSize: number };
  backoffInfo?: { errorCode: string; errorMessage: string };
  candidates: number;
}

/** The first entry is the cluster's. `since` has each aspect's last transition, by name and aspect. */
export interface Status {
  entries: Entry[];
  since: Map<string, string>;
}
