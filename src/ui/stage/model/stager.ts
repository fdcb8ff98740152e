import { MAIN_SERVER, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { type Pod } from '../../../api/kinds/workloads';
import { Replay } from '../../../api/replay';
import { sum } from '../../../engine/order';
import { Model } from '../../../model/model';
import type { Run } from '../../../scenario/simulate';
import { offersFor, type Offers } from '../offers/offers';
import { BadgeBoard } from './badges';
import { lastChanges } from './change';
import { groupsOf } from './groups';
import { History } from './history';
import { podDots, podsByNode } from './pods';
import type { Frame } from './frame';
import { memberFor, type Member } from './tiles';
import { type Chip, type NodeDot, type Side, type StageModel, type StageMoment } from './types';

const PODS_ON_A_TILE = 24;
/** More machines than this are drawn too small for dots, and their pods are only counted. */
const MOST_WITH_POD_DOTS = 100;
const PODS_WAITING = 60;

type StagedRun = Pick<Run, 'trace' | 'world'>;

function sideOf(frame: Frame, server: string, pods: Map<string, Pod[]>, machineOfNode: Map<Key, Key>): Side {
  const hosted = server !== MAIN_SERVER;
  const born = ({ uid }: NodeDot): number => frame.history.births.get(uid) ?? 0;
  const keyOf = ({ metadata }: Node): Key => frame.history.nodeKeys.get(metadata.uid) ?? '';
  const nodes = frame.model.snapshot
    .view(server)
    .table(Nodes)
    .inCreationOrder()
    .filter((node) => hosted || !machineOfNode.has(keyOf(node)))
    .map((node): NodeDot => {
      const key = keyOf(node);
      const { uid, name } = node.metadata;
      const cordoned = node.spec?.unschedulable ?? false;
      return { uid, key, name, ready: readiness(node) === 'True', cordoned, machine: machineOfNode.get(key) };
    });
  const waiting = pods.get('') ?? [];
  return {
    server,
    hosted,
    nodes: nodes.sort((a, b) => born(a) - born(b)),
    waiting: podDots(frame, server, waiting, PODS_WAITING),
    waitingCount: waiting.length,
    placedCount: sum([...pods.values()], ({ length }) => length) - waiting.length,
    hasPods: frame.history.serversWithPods.has(server),
  };
}

function faultsOf({ badges }: Frame): Chip[] {
  return [...badges.subjects('cloud'), ...badges.subjects('controller/')].flatMap((subject): Chip[] => {
    const who = subject.replace(/^cloud|^controller\//, '');
    return badges
      .on(subject)
      .map((badge) => ({ ...badge, label: badge.label.includes(who) ? badge.label : `${who}: ${badge.label}` }));
  });
}

/** Each Node's key, to the key of the tile that shows it. */
function machinesOfNodes(members: readonly Member[]): Map<Key, Key> {
  const machineOfNode = new Map<Key, Key>();
  for (const { nodeKey: key, tile } of members) {
    if (key && (tile.authority !== 'paused' || !machineOfNode.has(key))) machineOfNode.set(key, tile.key);
  }
  return machineOfNode;
}

/** Makes the stage's model of any moment of one run. */
class Stager {
  private readonly replay: Replay;
  private readonly badges: BadgeBoard;
  private readonly clock = { nowMs: 0 };
  private readonly model: Model;
  readonly history: History;

  constructor(private readonly run: StagedRun) {
    this.replay = new Replay(run.trace.writes);
    this.model = new Model(run.world.model.families, run.world.api, this.replay.seek(0), this.clock);
    this.badges = new BadgeBoard(run.trace.badges);
    this.history = new History(this.model);
  }

  seek({ atMs, writeCount = this.replay.countAt(atMs) }: StageMoment): { frame: Frame; spanMs: [number, number] } {
    const { model, badges, history } = this;
    history.catchUp();
    this.replay.seek(writeCount);
    this.clock.nowMs = this.run.trace.writes[writeCount - 1]?.atMs ?? 0;
    return { frame: { model, writeCount, badges, history }, spanMs: badges.seek(atMs) };
  }
}

const stagers = new WeakMap<object, Stager>();

function stagerOf(run: StagedRun): Stager {
  const stager = stagers.get(run.trace) ?? new Stager(run);
  stagers.set(run.trace, stager);
  return stager;
}

/** What the stage shows at a moment of a run. */
export function stageModel(run: StagedRun, moment: StageMoment): StageModel {
  const { frame, spanMs } = stagerOf(run).seek(moment);
  const { model, history, writeCount } = frame;
  const pods = new Map(model.api.servers.map((server) => [server, podsByNode(frame, server)]));
  const machines = model.machines();
  const podLimit = machines.length > MOST_WITH_POD_DOTS ? 0 : PODS_ON_A_TILE;
  const ageing = new Set(model.groups().flatMap(({ uid, deletesFirst }) => (deletesFirst ? uid : [])));
  const context = { pods, podLimit, ageing };
  const members = machines
    .map((machine) => memberFor(frame, machine, context))
    .sort((a, b) => a.tile.order - b.tile.order);
  const machineOfNode = machinesOfNodes(members);
  const groups = groupsOf(frame, members);
  const present = new Set(groups.map(({ boxes }) => boxes[0]?.name));
  return {
    writeCount,
    lastWriteMs: model.clock.nowMs,
    spanMs,
    groups,
    sides: [...pods].map(([server, byNode]) => sideOf(frame, server, byNode, machineOfNode)),
    departed: [...history.active].flatMap(([name, born]) => (born < writeCount && !present.has(name) ? [name] : [])),
    faults: faultsOf(frame),
    ...lastChanges(frame, machineOfNode),
    machineCount: machines.length,
    ticks: frame.badges.hasDeadlines() || members.some(({ tile }) => tile.bornMs !== undefined),
  };
}

/** What the whole run, as far as it is computed, knows of its groups and machines. */
export function historyOf(run: StagedRun): History {
  const { history } = stagerOf(run);
  history.catchUp();
  return history;
}

/** What can be done at a moment: to the cluster, and to the selected object. */
export function stageOffers(run: StagedRun, moment: StageMoment, selected?: Key): Offers {
  return offersFor(stagerOf(run).seek(moment).frame, selected);
}
