import type { Key } from '../../../api/key';
import type { Caveat } from '../../../engine/rule';
import type { Badge } from '../../../engine/trace';
import type { Authority } from '../../../model/family';
import type { Group } from '../../../model/group';

// What the stage draws, as plain data that can leave the worker.

/** A few words on a tile or a box. With `sinceMs` and `untilMs` it is a deadline, drawn as a ring. */
export type Chip = Badge;

export interface PodDot {
  uid: string;
  key: Key;
  name: string;
  state: 'waiting' | 'starting' | 'running' | 'leaving';
  daemon: boolean;
}

export interface Tile {
  uid: string;
  key: Key;
  name: string;
  /** The end of the name, which tells it from its siblings. */
  shortName: string;
  api: string;
  /** Empty while the Machine reports none. */
  phase: string;
  /** Its template revision, counted from 0 within its group. Absent for a Machine with no set. */
  hue?: number;
  instanceType?: string;
  /** Rises with age, and is the same for a Machine and its mirror. */
  order: number;
  /** When it was made, if its set deletes by age. */
  bornMs?: number;
  deleting: boolean;
  authority?: Authority;
  /** The delete annotation, or else that it leads etcd. */
  flag?: Chip;
  chips: Chip[];
  /** Only the first few, and none among very many machines. */
  pods: PodDot[];
  podCount: number;
}

export interface Count {
  label: string;
  actual: number;
  /** What the object's status says. */
  reported?: number;
}

/** A button that runs a real command. */
export interface Offer {
  id: string;
  label: string;
  run: string;
  /** What the narration says of it. */
  say: string;
  /** For a change of size: `run` is `command` and a number. */
  scale?: { name: string; command: string; by: number };
}

/** A group, or the Machines that have none. */
export interface Box {
  uid: string;
  /** Absent when no object stands behind the box. */
  key?: Key;
  /** `Loose` for the Machines that have no group. */
  kind: string;
  tier: Group['tier'];
  api: string;
  apiName: string;
  name: string;
  /** Such as its revision and instance type. */
  notes: string[];
  hue?: number;
  controlPlane: boolean;
  /** A Machine keeps its slot until it is gone. */
  countsDeleting: boolean;
  wanted?: number;
  counts: Count[];
  caveat?: Caveat;
  chips: Chip[];
  authority?: Authority;
  /** The object is gone, but something that it owned is still here. */
  gone: boolean;
  /** It has bounds, but the autoscaler does not know of it. */
  unseen: boolean;
  /** The most slots and tiles that it holds from now on; 0 once it is empty for good. */
  room: number;
  /** The most slots and tiles that its sets ever hold at once. */
  peak: number;
  tiles: Tile[];
  children: Box[];
  offers: Offer[];
}

export interface BoxGroup {
  id: string;
  /** One box, or a mirrored pair. */
  boxes: Box[];
  /** Nothing happens to it in this run. */
  quiet: boolean;
  /** The hosted cluster that its Machines join. */
  hosted?: string;
}

export interface NodeDot {
  uid: string;
  key: Key;
  name: string;
  ready: boolean;
  cordoned: boolean;
  /** The key of its Machine. */
  machine?: Key;
}

/** One API server's Nodes and Pods. */
export interface Side {
  server: string;
  hosted: boolean;
  /** For a hosted cluster all of them, and otherwise those that have no Machine. */
  nodes: NodeDot[];
  /** The first few. */
  waiting: PodDot[];
  waitingCount: number;
  placedCount: number;
  /** Whether it has a pod at any time in the run. */
  hasPods: boolean;
}

/** What the last write did, and what led to it. */
export interface Change {
  /** The key of the tile or box that shows it. */
  effect: Key;
  cause?: Key;
  label: string;
  atMs: number;
}

export interface StageModel {
  writeCount: number;
  lastWriteMs: number;
  /** With this many writes, the model holds from the first time up to the second. */
  spanMs: [number, number];
  groups: BoxGroup[];
  sides: Side[];
  /** The names of the groups that took part in the run, and are gone. */
  departed: string[];
  faults: Chip[];
  /** The last change to machines, pods or counts. */
  change?: Change;
  /** The very last write, if it is only bookkeeping, such as a status. It is shown while stepping. */
  bookkeeping?: Change;
  machineCount: number;
  /** Whether a ring or an age is shown, so that the picture changes with the time. */
  ticks: boolean;
}

/** A point in a run. Without `writeCount`, it is after every write up to that time. */
export interface StageMoment {
  atMs: number;
  writeCount?: number;
}

/** Above this many machines the stage is a canvas. */
export const FLEET_SIZE = 300;
