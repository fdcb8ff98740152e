import type { Key } from '../../../api/key';
import type { ConfigMap } from '../../../api/kinds/core';
import type { Node } from '../../../api/kinds/node';
import type { Pod } from '../../../api/kinds/workloads';
import type { View } from '../../../api/view';
import type { Clock } from '../../../engine/clock';
import { HOUR } from '../../../engine/duration';
import type { Badge } from '../../../engine/trace';
import type { Host } from '../../kubernetes/scheduler/fit';
import type { Companion } from '../../../runtime/reconcile';
import type { GroupLife } from '../group/steps';
import type { NodeDeletion } from '../node-deletion/steps';
import type { Options } from '../options';
import type { Removal } from '../provider/delete-nodes';
import type { AnyMachine, Group, Provider } from '../provider/group';
import type { Instance } from '../provider/instances';
import type { NodeNotes } from '../scale-down/node-notes';
import type { Unneeded } from '../scale-down/planner';
import type { Pause } from '../scale-down/eligibility';
import type { Increase, Option } from '../scale-up/options';
import type { Counts } from './readiness';
import type { Snapshot } from './snapshot';
import type { Status } from './status';
import { Loop, wholeSecond, type ScanTime } from './timing';
import type { Voice } from './voice';

/** What one running autoscaler keeps between scans. A restart loses it all. */
export interface Memory {
  /** Its Deployment's identity and pod template: when that changes, it restarts. */
  revision: string;
  options: Options;
  nodeServer: string;
  clock: Clock;
  loop: Loop;
  /** Each Node with its pods. A change to one of the pods drops the entry. */
  hosts: Map<string, Host>;
  /** By group key, as are the next three. */
  instances: Map<Key, { list: Instance[]; stale: boolean; behindSinceMs?: number }>;
  templates: Map<Key, Host>;
  shortfalls: Map<Key, { registered: number; target: number; sinceMs: number }>;
  lives: Map<Key, Companion<GroupLife>>;
  startMs: number;
  cleanedUp: boolean;
  /** By instance ID. */
  unregisteredSince: Map<string, number>;
  /** By Node name, as are the next two. */
  unneeded: Map<string, Unneeded>;
  pauses: Map<string, Pause>;
  deletions: Map<string, Companion<NodeDeletion>>;
  lastScaleUpMs: number;
  lastDeleteMs: number;
  lastFailureMs: number;
  /** Keys the draws of the random expander. */
  scaleUpsTried: number;
  statusMap?: ConfigMap;
  status?: Status;
  said: ReadonlySet<string>;
  badges: ReadonlyMap<string, [subject: Key, slot: string, badge: Badge]>;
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
export interface ScanGroup extends Group {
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
  life: Companion<GroupLife>;
  template?: Host;
}

export interface TaintChange {
  node: Node;
  key: string;
  present: boolean;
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
  voice: Voice;
  progressed: boolean;

  groups: ScanGroup[];
  nodes: Node[];
  /** By Node name. */
  members: Map<string, { group: ScanGroup; machine: string }>;
  snapshot: Snapshot;
  /** The keys of the sets that discovery dropped. */
  unseen: Key[];
  counts: Counts;

  shrinks: { group: ScanGroup; by: number }[];
  stage: 'unregistered' | 'createErrors';
  removals: Removal[];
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
  /** The unneeded Nodes whose wait is over, and why each Node that stays does so. */
  due: Unneeded[];
  kept: NodeNotes;
  scaledDown: boolean;
  taintChanges: TaintChange[];
}
