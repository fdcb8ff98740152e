import type { Key } from '../../../api/key';
import type { ConfigMap } from '../../../api/kinds/core';
import type { Node } from '../../../api/kinds/node';
import type { Pod } from '../../../api/kinds/workloads';
import type { View } from '../../../api/view';
import type { Clock } from '../../../engine/clock';
import { HOUR } from '../../../engine/duration';
import type { Ranked } from '../../../engine/rule';
import type { Companion } from '../../../runtime/reconcile';
import type { Host } from '../../kubernetes/scheduler/host';
import type { Options } from '../options';
import type { Removal } from '../provider/delete-nodes';
import type { AnyMachine, Group, Provider } from '../provider/group';
import type { Instance } from '../provider/instances';
import type { NodeNotes } from '../scale-down/node-notes';
import type { TaintChange, TaintUpdate } from '../taints';
import type { Counts, Pause, Status, Utilisation } from './findings';
import type { Reported, Reporter } from './reporter';
import type { HostCache, Snapshot } from './snapshot';
import { Loop, wholeSecond, type ScanTime } from './timing';

/** What one running autoscaler keeps between scans. A restart loses it all. */
export interface Memory extends HostCache, Reported {
  /** Its Deployment's identity and pod template: when that changes, it restarts. */
  revision: string;
  clock: Clock;
  loop: Loop;
  /** By group key, as are the next three. */
  instances: Map<Key, { list: Instance[]; stale: boolean; behindSinceMs?: number }>;
  templates: Map<Key, Host>;
  shortfalls: Map<Key, { registered: number; target: number; sinceMs: number }>;
  lives: Map<Key, Companion<GroupLife>>;
  startMs: number;
  cleanedUp: boolean;
  /** It has crashed, and starts again once something that it reads has changed. */
  panicked?: boolean;
  /** By instance ID. */
  unregisteredSince: Map<string, number>;
  /** By Node name, as are the next three. */
  members: ReadonlyMap<string, Member>;
  unneeded: Map<string, Unneeded>;
  pauses: Map<string, Pause>;
  deletions: Map<string, Companion<NodeDeletion>>;
  lastScaleUpMs: number;
  lastDeleteMs: number;
  lastFailureMs: number;
  /** Keys the draws of the random expander. */
  scaleUpsTried: number;
  status?: Status;
  /** Whether a call of DeleteNodes holds the provider's lock. */
  providerLocked?: boolean;
}

export function freshMemory(revision: string, options: Options, nodeServer: string, clock: Clock): Memory {
  const { nowMs } = clock;
  const longAgoMs = nowMs - HOUR;
  return {
    revision,
    options,
    nodeServer,
    clock,
    loop: new Loop(options.scanMs, nowMs),
    hosts: new Map(),
    instances: new Map(),
    templates: new Map(),
    shortfalls: new Map(),
    lives: new Map(),
    startMs: wholeSecond(nowMs),
    unregisteredSince: new Map(),
    members: new Map(),
    unneeded: new Map(),
    pauses: new Map(),
    deletions: new Map(),
    lastScaleUpMs: longAgoMs,
    lastDeleteMs: longAgoMs,
    lastFailureMs: longAgoMs,
    scaleUpsTried: 0,
    cleanedUp: false,
    said: new Set(),
    badges: new Map(),
  };
}

/** A group, with what this scan has found out about it. */
export interface SurveyedGroup extends Group {
  machines: AnyMachine[];
  nodes: Node[];
  instances: Instance[];
  /** Instances past their provision time. */
  overdue: Instance[];
  /** Absent while it has neither a Node nor an unregistered instance. */
  counts?: Counts;
  notStarted: Node[];
  /** The target that the registry last took note of. */
  registeredTarget: number;
  template?: Host;
  /** The template is made from what the group declares, and from no Node. */
  imagined?: boolean;
}

export interface ScanGroup extends SurveyedGroup {
  life: Companion<GroupLife>;
}

/** A Node of a group. */
export interface Member {
  group: ScanGroup;
  machine: string;
  /** The Node's and the Machine's. Scans hand them on, so that the notes in the trace share them. */
  keys: readonly [Key, Key];
}

/** The working data of one scan. The fields are filled in the order of its stages. */
export interface Scan {
  /** Why this reconcile runs. All but `scan` leave most fields empty. */
  occasion: 'scan' | 'start' | 'stop' | 'crash';
  startError?: string;
  memory: Memory;
  options: Options;
  provider: Provider;
  nodeView: View;
  time: ScanTime;
  reporter: Reporter;
  progressed: boolean;

  groups: ScanGroup[];
  nodes: Node[];
  /** By Node name. */
  members: Map<string, Member>;
  snapshot: Snapshot;
  /** The keys of the sets that discovery dropped. */
  unseen: Key[];
  counts: Counts;

  shrinks: { group: SurveyedGroup; by: number }[];
  stage: 'unregistered' | 'createErrors';
  removals: (Removal & { group: ScanGroup })[];
  removal?: Removal;
  removedAny: boolean;

  /** The Nodes that there will be: the started ones, and a placeholder for each that is on its way. */
  expected: Node[];
  /** By the placeholder's name. */
  placeholders: Map<string, ScanGroup>;
  pending: Pod[];
  podsTooNew: boolean;
  expansions: Option[];
  increases: Increase[];
  scaleUp?: 'succeeded' | 'failed';
  /** The unneeded Nodes whose wait is over, how many of them are dealt with, and why each Node that stays does so. */
  due: Unneeded[];
  examined: number;
  kept: NodeNotes;
  scaledDown: boolean;
  taintChanges: TaintChange[];
  taintUpdate?: TaintUpdate;
  /** The status that is to be written, and its ConfigMap as the server has it. */
  statusText?: string;
  liveStatusMap?: ConfigMap;
}

// These refer to the scan or its memory, as those do to them.

export interface Request {
  increase: number;
  sinceMs: number;
  untilMs: number;
}

export interface Failure {
  code: string;
  message: string;
  /** For the explanation, as a clause. */
  cause: string;
}

export interface Backoff extends Failure {
  sinceMs: number;
  durationMs: number;
}

export interface GroupLife {
  request?: Request;
  /** It outlasts its end, so that the next one is longer. */
  backoff?: Backoff;

  // What comes with an event.
  scan: Scan;
  group: SurveyedGroup;
  increase?: number;
  /** Machines that were not in error on the last scan. */
  newlyFailed?: string[];
  failure?: Failure;
}

export interface NodeDeletion {
  memory: Memory;
  provider: Provider;
  node: Node;
  removal: Removal;
  taintUpdate?: TaintUpdate;
  utilisation: Utilisation;
  waitMs: number;
  drains: boolean;
  /** The pods that have yet to leave. */
  pods: readonly Pod[];
  /** Those not yet tried in this round of evictions, and those refused in it. */
  toEvict: Pod[];
  refused: Pod[];
  /** Of the evictions, and then of the wait. */
  deadlineMs: number;
  error?: string;
}

export interface Unneeded {
  node: Node;
  group: ScanGroup;
  utilisation: Utilisation;
  sinceMs: number;
  /** How long it must stay unneeded. */
  waitMs: number;
}

/** One way to help: this many Nodes of this group would hold these pods. */
export interface Option {
  group: ScanGroup;
  template: Host;
  similar: ScanGroup[];
  nodes: number;
  pods: Pod[];
}

/** One write of a scale-up. Without an option, it enforces a minimum. */
export interface Increase {
  group: ScanGroup;
  from: number;
  to: number;
  option?: Option;
  /** How the group was chosen, to end a sentence with. */
  chosen?: string;
  ranking?: Ranked[];
  /** On the last write: the whole plan, as events spell it. */
  plan?: string;
}
