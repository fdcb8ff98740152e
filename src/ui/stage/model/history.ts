import equal from 'fast-deep-equal';
import { MAIN_SERVER, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { isA } from '../../../api/kind';
import { Pods } from '../../../api/kinds/workloads';
import { isShown } from './folded';
import type { KubeObject, Write } from '../../../api/object';
import type { Group, Revision } from '../../../model/group';
import type { Machine } from '../../../model/machine';
import type { Model } from '../../../model/model';
import { Revisions } from './revision';

/** What the whole run knows of one group. */
export interface GroupLife {
  born: number;
  /** As it last stood, for a box that outlives its object. */
  last: Group;
  /** The name at the top of its tree, which mirrors share. */
  tree: string;
  revisions: Revisions;
  machines: number;
  /** Its slots and tiles as they last stood; for a deployment, those of all its sets. */
  cells: number;
  parent?: GroupLife;
  /** The most slots and tiles that it ever has, and the last write that it had any before. */
  peak: number;
  busyUntil: number;
  /** Each write of its counts. */
  reports: Write[];
}

export interface MachineLife {
  key: Key;
  /** The parts of its key, which is dear to take apart. */
  kind: string;
  namespace?: string;
  name: string;
  /** The writes that made it and removed it. */
  made: number;
  gone: number;
  /** The write that made it, or else the half of its pair that came first. */
  born: number;
  tree: string;
  /** That of its set when it was made, among that set's. */
  revision?: { of: Revision; among: Revisions };
}

export function looseTree(machine: Machine): string {
  return machine.controlPlane ? '/control-plane' : '/no-set';
}

/** What stays the same from moment to moment, so that the picture is steady: order, hues and sizes. */
export class History {
  readonly groups = new Map<string, GroupLife>();
  readonly machines = new Map<string, MachineLife>();
  /** The trees that something happens to, each with the write that made its first box. */
  readonly active = new Map<string, number>();
  readonly serversWithPods = new Set<string>();
  /** The write that made each Node. */
  readonly births = new Map<string, number>();
  /** Each Node's key, by its uid. Building and hashing a key is the dearest part of a look-up. */
  readonly nodeKeys = new Map<string, Key>();
  private readonly treeBirths = new Map<string, number>();
  private readonly livingByName = new Map<string, MachineLife>();
  private readonly treeByProviderId = new Map<string, string>();
  private read = 0;

  constructor(private readonly model: Model) {}

  /** A long run's trace grows while it is watched. */
  catchUp(): void {
    const { model } = this;
    for (let write; (write = model.api.engine.trace.writes[this.read]); this.read++) {
      const [machine, group] = [model.machine(write.kind, write.object), model.group(write.kind, write.object)];
      if (machine && write.server === MAIN_SERVER) this.readMachine(write, machine);
      else if (group) this.readGroup(write, group);
      else if (write.kind === Nodes.id) this.readNode(write);
      else if (write.atMs >= 0 && isA(Pods, write.object) && !this.serversWithPods.has(write.server))
        if (isShown(write.object)) this.serversWithPods.add(write.server);
    }
  }

  private readGroup(write: Write, group: Group): void {
    const { object, previous, verb, index } = write;
    const { uid, name } = object.metadata;
    const life = this.groups.get(uid) ?? this.newGroup(write, group);
    const parent = this.ownerOf(object);
    Object.assign(life, { last: group, tree: parent?.tree ?? name }, parent && { revisions: parent.revisions });
    if (!this.treeBirths.has(life.tree)) this.treeBirths.set(life.tree, index);
    life.parent ??= parent;
    if (group.tier === 'set') life.revisions.add(group.revision);
    this.measure(life, index);
    const before = this.model.group(write.kind, previous);
    if (previous?.status !== object.status && (write.note?.rule.caveat || !equal(before?.reported, group.reported)))
      life.reports.push(write);
    const resized = before?.desired !== group.desired;
    const bounded =
      previous?.metadata.annotations !== object.metadata.annotations && !equal(before?.bounds, group.bounds);
    if (verb !== 'update' || resized || bounded || write.actor === 'user') this.touch(life.tree, write);
  }

  private ownerOf(object: KubeObject | undefined): GroupLife | undefined {
    return object && this.groups.get(this.model.ownerUidOf(object) ?? '');
  }

  private newGroup({ index }: Write, group: Group): GroupLife {
    const { uid, name } = group;
    const life = {
      born: index,
      last: group,
      tree: name,
      revisions: new Revisions(),
      machines: 0,
      cells: 0,
      peak: 0,
      busyUntil: 0,
      reports: [],
    };
    this.groups.set(uid, life);
    return life;
  }

  private readMachine(write: Write, machine: Machine): void {
    const { verb, index, kind, object, previous } = write;
    const { uid, name, providerId } = machine;
    const [setBefore, set] = [this.ownerOf(previous), this.ownerOf(object)];
    if (setBefore) setBefore.machines--;
    if (set && verb !== 'delete') set.machines++;
    for (const changed of [setBefore, set]) if (changed) this.measure(changed, index);

    const life = this.machines.get(uid) ?? this.newMachine(write);
    life.tree = set?.tree ?? looseTree(machine);
    if (set) life.revision ??= { of: set.last.revision, among: set.revisions };
    if (providerId) this.treeByProviderId.set(providerId, life.tree);
    if (verb === 'delete') {
      life.gone = index;
      this.livingByName.delete(name);
    }
    const moved = this.model.machine(kind, previous)?.phase !== machine.phase || machine.deleting;
    if (verb !== 'update' || moved || write.actor === 'user') this.touch(life.tree, write);
  }

  /** A mirror takes its place and its hue from the half that came first. */
  private newMachine({ object, index, key, kind }: Write): MachineLife {
    const { uid, namespace, name } = object.metadata;
    const { born = index, revision } = this.livingByName.get(name) ?? {};
    const life: MachineLife = { key, kind, namespace, name, made: index, gone: Infinity, born, tree: '', revision };
    this.machines.set(uid, life);
    this.livingByName.set(name, life);
    return life;
  }

  private readNode(write: Write): void {
    const [node, previous] = [write.object, write.previous] as [Node, Node | undefined];
    if (!previous) this.nodeKeys.set(node.metadata.uid, write.key);
    if (!previous) return void this.births.set(node.metadata.uid, write.index);
    const changed =
      readiness(previous) !== readiness(node) || previous.spec?.unschedulable !== node.spec?.unschedulable;
    const tree = this.treeByProviderId.get(node.spec?.providerID ?? '');
    if (changed && tree) this.touch(tree, write);
  }

  private measure(life: GroupLife, index: number): void {
    const cells = Math.max(life.machines, life.last.desired ?? 0);
    life.peak = Math.max(life.peak, cells);
    if (life.parent) {
      life.parent.cells += cells - life.cells;
      life.parent.peak = Math.max(life.parent.peak, life.parent.cells);
      life.cells = cells;
    }
    life.busyUntil = cells > 0 ? Infinity : Math.min(life.busyUntil, index);
  }

  private touch(tree: string, { atMs }: Write): void {
    if (atMs >= 0) this.active.set(tree, this.treeBirths.get(tree) ?? Infinity);
  }
}
