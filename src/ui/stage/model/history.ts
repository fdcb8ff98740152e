import type { Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { Pods } from '../../../api/kinds/workloads';
import { isDeleting, type KubeObject, type Trace, type Write } from '../../../api/object';
import { STATUS_MIXED, STATUS_WRITTEN } from '../../../controllers/cluster-api/machinedeployment/rules';
import {
  GROUP_IDS,
  isControlPlane,
  MACHINE_IDS,
  ownerUid,
  SET_IDS,
  type AnyMachine,
  type AnySet,
  type Scalable,
} from './objects';
import { revisionOf, Revisions, type Revision } from './revision';

/** What the whole run knows of one NodePool, deployment or set. */
export interface GroupLife {
  born: number;
  /** As it last stood, for a box that outlives its object. */
  last: KubeObject;
  /** The name at the top of its tree, which twins share. */
  family: string;
  revisions: Revisions;
  machines: number;
  /** Its slots and tiles as they last stood; for a deployment, those of all its sets. */
  cells: number;
  parent?: GroupLife;
  /** The most slots and tiles that it ever has, and the last write that it had any before. */
  peak: number;
  busyUntil: number;
  /** For a deployment: each write of its counts, and the two readings if it mixed them. */
  readings: { index: number; mix?: { inCache: number; inReply: number } }[];
}

export interface MachineLife {
  key: Key;
  /** The subject of its instance's badges. */
  instance?: string;
  born: number;
  family: string;
  /** That of its set when it was made, among that set's. */
  revision?: { of: Revision; among: Revisions };
}

export function looseFamily(machine: KubeObject): string {
  return isControlPlane(machine) ? '/control-plane' : '/no-set';
}

/** What stays the same from moment to moment, so that the picture is steady: order, hues and sizes. */
export class History {
  readonly groups = new Map<string, GroupLife>();
  readonly machines = new Map<string, MachineLife>();
  /** The families that something happens to, each with the write that made its first box. */
  readonly active = new Map<string, number>();
  readonly serversWithPods = new Set<string>();
  /** The write that made each Pod and Node. */
  readonly births = new Map<string, number>();
  /** Each Node's key, by its uid. Building and hashing a key is the dearest part of a look-up. */
  readonly nodeKeys = new Map<string, Key>();
  private readonly familyBirths = new Map<string, number>();
  private readonly livingByName = new Map<string, MachineLife>();
  private readonly familyByProviderId = new Map<string, string>();
  private read = 0;

  constructor(private readonly trace: Trace) {}

  /** A long run's trace grows while it is watched. */
  catchUp(): void {
    for (let write; (write = this.trace.writes[this.read]); this.read++) {
      if (MACHINE_IDS.includes(write.kind)) this.readMachine(write);
      else if (GROUP_IDS.includes(write.kind)) this.readGroup(write);
      else if (write.kind === Nodes.id) this.readNode(write);
      else if (write.kind === Pods.id && write.verb === 'create') {
        this.serversWithPods.add(write.server);
        this.births.set(write.object.metadata.uid, write.index);
      }
    }
  }

  private readGroup(write: Write): void {
    const { object, previous, verb, index } = write;
    const { uid, name } = object.metadata;
    const life = this.groups.get(uid) ?? this.newGroup(write);
    const parent = this.groups.get(ownerUid(object, 'MachineDeployment') ?? '');
    Object.assign(life, { last: object, family: parent?.family ?? name }, parent && { revisions: parent.revisions });
    if (!this.familyBirths.has(life.family)) this.familyBirths.set(life.family, index);
    life.parent ??= parent;
    if (SET_IDS.includes(write.kind)) life.revisions.add(revisionOf(object as AnySet));
    this.measure(life, index);
    if (write.note?.rule === STATUS_MIXED)
      life.readings.push({ index, mix: write.note.facts as GroupLife['readings'][0]['mix'] });
    else if (write.note?.rule === STATUS_WRITTEN) life.readings.push({ index });
    const resized = (previous as Scalable | undefined)?.spec?.replicas !== (object as Scalable).spec?.replicas;
    const annotated =
      previous?.metadata.annotations !== object.metadata.annotations && write.actor.includes('autoscaler');
    if (verb !== 'update' || resized || annotated || write.actor === 'user') this.touch(life.family, write);
  }

  private newGroup({ object, index }: Write): GroupLife {
    const { uid, name } = object.metadata;
    const life = {
      born: index,
      last: object,
      family: name,
      revisions: new Revisions(),
      machines: 0,
      cells: 0,
      peak: 0,
      busyUntil: 0,
      readings: [],
    };
    this.groups.set(uid, life);
    return life;
  }

  private readMachine(write: Write): void {
    const { verb, index } = write;
    const [machine, previous] = [write.object, write.previous] as [AnyMachine, AnyMachine | undefined];
    const { uid, name } = machine.metadata;
    const setBefore = this.groups.get((previous && ownerUid(previous, 'MachineSet')) ?? '');
    const set = this.groups.get(ownerUid(machine, 'MachineSet') ?? '');
    if (setBefore) setBefore.machines--;
    if (set && verb !== 'delete') set.machines++;
    for (const changed of [setBefore, set]) if (changed) this.measure(changed, index);

    const life = this.machines.get(uid) ?? this.newMachine(write);
    life.family = set?.family ?? looseFamily(machine);
    if (set) life.revision ??= { of: revisionOf(set.last as AnySet), among: set.revisions };
    if (machine.spec?.providerID) life.instance ??= `instance/${machine.spec.providerID}`;
    if (machine.spec?.providerID) this.familyByProviderId.set(machine.spec.providerID, life.family);
    if (verb === 'delete') this.livingByName.delete(name);
    const moved = previous?.status?.phase !== machine.status?.phase || isDeleting(machine);
    if (verb !== 'update' || moved || write.actor === 'user') this.touch(life.family, write);
  }

  /** A mirror takes its place and its hue from the twin that came first. */
  private newMachine({ object, index, key }: Write): MachineLife {
    const { uid, name } = object.metadata;
    const life: MachineLife = { born: index, family: '', ...this.livingByName.get(name), key, instance: undefined };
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
    const family = this.familyByProviderId.get(node.spec?.providerID ?? '');
    if (changed && family) this.touch(family, write);
  }

  private measure(life: GroupLife, index: number): void {
    const cells = Math.max(life.machines, (life.last as Scalable).spec?.replicas ?? 0);
    life.peak = Math.max(life.peak, cells);
    if (life.parent) {
      life.parent.cells += cells - life.cells;
      life.parent.peak = Math.max(life.parent.peak, life.parent.cells);
      life.cells = cells;
    }
    life.busyUntil = cells > 0 ? Infinity : Math.min(life.busyUntil, index);
  }

  private touch(family: string, { atMs }: Write): void {
    if (atMs >= 0) this.active.set(family, this.familyBirths.get(family) ?? Infinity);
  }
}
