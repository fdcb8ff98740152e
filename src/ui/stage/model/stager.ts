import { MAIN_SERVER, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { countWhile } from '../../../engine/order';
import { Model } from '../../../model/model';
import type { Run } from '../../../scenario/simulate';
import { offersFor, type Offers } from '../offers/offers';
import { BadgeBoard } from './badges';
import { lastChanges } from './change';
import { Cursor } from './cursor';
import { groupsOf } from './groups';
import { History } from './history';
import { Past } from './past';
import { placedCountOf, podDots, podsOn } from './pods';
import { Roster } from './roster';
import type { Frame } from './frame';
import type { Member } from './tiles';
import { type Chip, type NodeDot, type Side, type StageModel, type StageMoment } from './types';

const PODS_WAITING = 60;

type StagedRun = Pick<Run, 'trace' | 'world'>;

function sideOf(frame: Frame, server: string, machineOfNode: Map<Key, Key>): Side {
  const hosted = server !== MAIN_SERVER;
  const born = ({ uid }: NodeDot): number => frame.history.births.get(uid) ?? 0;
  const nodes = frame.past
    .tableOf(server, Nodes)
    .lastWrites()
    .filter(({ key }) => hosted || !machineOfNode.has(key))
    .map(({ key, object }): NodeDot => {
      const node = object as Node;
      const { uid, name } = node.metadata;
      const cordoned = node.spec?.unschedulable ?? false;
      return { uid, key, name, ready: readiness(node) === 'True', cordoned, machine: machineOfNode.get(key) };
    });
  const waiting = podsOn(frame, server, '');
  return {
    server,
    hosted,
    nodes: nodes.sort((a, b) => born(a) - born(b)),
    waiting: podDots(server, waiting, PODS_WAITING),
    waitingCount: waiting.length,
    placedCount: placedCountOf(frame, server),
    hasPods: frame.history.serversWithPods.has(server),
  };
}

function faultsOf({ badges }: Frame): Chip[] {
  return badges.faulty().flatMap((subject): Chip[] => {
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
  private readonly cursor = new Cursor();
  private readonly past: Past;
  private readonly badges: BadgeBoard;
  private readonly clock = { nowMs: 0 };
  private readonly model: Model;
  readonly history: History;
  readonly roster = new Roster();

  constructor(private readonly run: StagedRun) {
    this.past = new Past(run.trace.writes, this.cursor);
    this.model = new Model(run.world.model.families, run.world.api, this.past, this.clock);
    this.badges = new BadgeBoard(run.trace.badges, this.cursor.badges);
    this.history = new History(this.model);
  }

  seek({ atMs, writeCount: asked }: StageMoment): { frame: Frame; spanMs: [number, number] } {
    const { model, past, cursor, badges, history } = this;
    const { writes } = this.run.trace;
    const writeCount = asked ?? countWhile(writes, (write) => write.atMs <= atMs);
    past.seek(writeCount);
    history.catchUp();
    this.clock.nowMs = writes[writeCount - 1]?.atMs ?? 0;
    return { frame: { model, past, cursor, writeCount, badges, history }, spanMs: badges.seek(atMs) };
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
  const stager = stagerOf(run);
  const { frame, spanMs } = stager.seek(moment);
  const { model, history, writeCount } = frame;
  const living = model.groups();
  const ageing = new Set(living.filter(({ deletesFirst }) => deletesFirst).map(({ uid }) => uid));
  const members = stager.roster.membersAt(frame, ageing);
  const machineOfNode = machinesOfNodes(members);
  const groups = groupsOf(frame, living, members);
  const present = new Set(groups.map(({ boxes }) => boxes[0]?.name));
  return {
    writeCount,
    lastWriteMs: model.clock.nowMs,
    spanMs,
    groups,
    sides: model.api.servers.map((server) => sideOf(frame, server, machineOfNode)),
    departed: [...history.active].flatMap(([name, born]) => (born < writeCount && !present.has(name) ? [name] : [])),
    faults: faultsOf(frame),
    ...lastChanges(frame, machineOfNode),
    machineCount: members.length,
    ticks: frame.badges.hasDeadlines() || members.some(({ tile }) => tile.bornMs !== undefined),
  };
}

/** What the whole run, as far as it is computed, knows of its groups and machines. */
export function historyOf(run: StagedRun): History {
  return stagerOf(run).seek({ atMs: 0 }).frame.history;
}

/** What can be done at a moment: to the cluster, and to the selected object. */
export function stageOffers(run: StagedRun, moment: StageMoment, selected?: Key): Offers {
  return offersFor(stagerOf(run).seek(moment).frame, selected);
}
