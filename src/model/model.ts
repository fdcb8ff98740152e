import type { Api } from '../api/api';
import { keyFor, MAIN_SERVER, parseKey, type Key } from '../api/key';
import type { Kind } from '../api/kind';
import { annotationOf, type KubeObject } from '../api/object';
import { byOwnerUid, type Index } from '../api/table';
import type { Snapshot } from '../api/view';
import { bound } from '../engine/copy';
import { sum } from '../engine/order';
import type { Controller } from '../runtime/controller';
import type { EtcdCluster } from './etcd';
import type { Authority, Autoscaler, Family, Mirroring } from './family';
import { Group } from './group';
import type { Machine } from './machine';
import type { Adapter, Objects, Resource } from './resource';

function byKindId<R extends Resource>(adapters: readonly Adapter<R>[]): ReadonlyMap<string, Adapter<R>> {
  return new Map(adapters.map((adapter) => [adapter.kind.id, adapter]));
}

/** The groups and machines of every family, and how they are related. */
export class Model implements Objects {
  readonly controllers: readonly Controller[];
  private readonly groupAdapters: ReadonlyMap<string, Adapter<Group>>;
  private readonly machineAdapters: ReadonlyMap<string, Adapter<Machine>>;
  private readonly mirrorings: readonly Mirroring[];
  /** By a list of owner references, which an object's versions share. The stage asks for every machine in every frame. */
  private readonly ownerUids = new WeakMap<object, string | undefined>();
  private readonly byManager: Index = bound(this.managersOf, this);

  /** It reads the true state, unless it is given a snapshot and that snapshot's time. */
  constructor(
    readonly families: readonly Family[],
    readonly api: Api,
    readonly snapshot: Snapshot = api.truth,
    readonly clock: Objects['clock'] = api.engine.clock,
  ) {
    this.controllers = families.flatMap(({ controllers }) => controllers);
    this.groupAdapters = byKindId(families.flatMap(({ groups = [] }) => groups));
    this.machineAdapters = byKindId(families.flatMap(({ machines = [] }) => machines));
    this.mirrorings = families.flatMap(({ mirroring }) => mirroring ?? []);
  }

  controllerNamed(name: string): Controller | undefined {
    return this.controllers.find((controller) => controller.name === name);
  }

  isGroupKind(kindId: string): boolean {
    return this.groupAdapters.has(kindId);
  }

  isMachineKind(kindId: string): boolean {
    return this.machineAdapters.has(kindId);
  }

  /** Undefined for an object of any other kind. */
  group(kindId: string, object: KubeObject | undefined): Group | undefined {
    return object && this.groupAdapters.get(kindId)?.read(object, this);
  }

  machine(kindId: string, object: KubeObject | undefined): Machine | undefined {
    return object && this.machineAdapters.get(kindId)?.read(object, this);
  }

  /** The group or machine of that key, if there is one. */
  get(key: Key): Group | Machine | undefined {
    const { kind, namespace, name } = parseKey(key);
    return this.find(kind, namespace, name);
  }

  /** In no fixed order: a sorted list is dear to keep up while seeking. */
  groups(): Group[] {
    return this.all(this.groupAdapters);
  }

  machines(): Machine[] {
    return this.all(this.machineAdapters);
  }

  /** The owner reference that names a group, which may be gone. */
  ownerUidOf({ metadata: { ownerReferences: owners } }: KubeObject): string | undefined {
    if (!owners) return undefined;
    if (!this.ownerUids.has(owners))
      this.ownerUids.set(owners, owners.find((owner) => this.isGroupKind(this.api.catalog.of(owner)?.id ?? ''))?.uid);
    return this.ownerUids.get(owners);
  }

  /** The key of the group that manages an object without owning it. */
  managerOf(object: KubeObject): Key | undefined {
    for (const family of this.families) {
      const key = family.managerOf?.(object);
      if (key) return key;
    }
    return undefined;
  }

  /** The key of the machine that another object is a part of. */
  machineBehind(key: Key): Key | undefined {
    return this.families.map((family) => family.machineBehind?.(key)).find(Boolean);
  }

  /** The group that owns it, or else that manages it. */
  parentOf({ object }: Resource): Group | undefined {
    const uid = this.ownerUidOf(object);
    const owner = object.metadata.ownerReferences?.find((reference) => reference.uid === uid);
    const parent = owner
      ? this.find(this.api.catalog.of(owner)?.id ?? '', object.metadata.namespace, owner.name)
      : this.get(this.managerOf(object) ?? '');
    return parent instanceof Group && (!owner || parent.uid === uid) ? parent : undefined;
  }

  /** The groups above it, nearest first. */
  ancestorsOf(resource: Resource): Group[] {
    const found: Group[] = [];
    // A user can write owner references that run in a circle.
    for (let up = this.parentOf(resource); up && !found.some(({ uid }) => uid === up?.uid); up = this.parentOf(up))
      found.push(up);
    return found;
  }

  /** The groups directly beneath it. Each is of a lower tier, so there is an end to them. */
  childrenOf(group: Group): Group[] {
    if (group.tier === 'set') return [];
    if (group.tier === 'deployment')
      return this.lookup(this.groupAdapters, byOwnerUid, group.uid).filter(({ tier }) => tier === 'set');
    return this.lookup(this.groupAdapters, this.byManager, group.key).filter(
      ({ tier, object }) => tier !== 'pool' && !this.ownerUidOf(object),
    );
  }

  /** Every machine beneath it. */
  membersOf(group: Group): Machine[] {
    if (group.tier === 'set') return this.lookup(this.machineAdapters, byOwnerUid, group.uid);
    return this.childrenOf(group).flatMap((child) => this.membersOf(child));
  }

  /** How many members it has, without listing them. */
  sizeOf(group: Group): number {
    if (group.tier !== 'set') return sum(this.childrenOf(group), (child) => this.sizeOf(child));
    return sum([...this.machineAdapters.keys()], (id) =>
      this.snapshot.table(MAIN_SERVER, id).countOf(byOwnerUid, group.uid),
    );
  }

  /** The members that a rollout has yet to replace. */
  outdatedOf(group: Group): Machine[] {
    const isOld = (child: Resource): boolean => group.isUpToDate?.(child) === false;
    if (group.tier === 'set') return group.isUpToDate ? this.membersOf(group).filter(isOld) : [];
    return this.childrenOf(group).flatMap((child) => (isOld(child) ? this.membersOf(child) : this.outdatedOf(child)));
  }

  /** The delete annotations that a machine has. A user means the same by any of them, whichever API reads it. */
  deleteMarksOn({ object }: Machine): string[] {
    if (!object.metadata.annotations) return [];
    return this.families
      .flatMap(({ deleteAnnotations = [] }) => deleteAnnotations)
      .filter((key) => annotationOf(object, key) !== undefined);
  }

  /** Defined if the object is where one half of a mirrored pair lives, whether or not the other half exists. */
  mirroringOf(object: KubeObject): Mirroring | undefined {
    return this.mirrorings.find((mirroring) => mirroring.placeOfMirror(object, this.api.installation));
  }

  /** The key that its mirror has, or would have. */
  mirrorKeyOf(object: KubeObject): Key | undefined {
    const place = this.placeOfMirror(object);
    return place && keyFor(place.kind, place.namespace, object.metadata.name);
  }

  mirrorOf({ object, name }: Resource): Group | Machine | undefined {
    const place = this.placeOfMirror(object);
    return place && this.find(place.kind.id, place.namespace, name);
  }

  /** One that has no mirror is at most `paused`. */
  authorityOf(resource: Resource): Authority | undefined {
    const mirroring = this.mirroringOf(resource.object);
    const mirror = mirroring && this.mirrorOf(resource);
    const recorder = mirroring?.recordsAuthority(resource.object) ? resource : mirror;
    const recorded = recorder && mirroring?.authorityOf(recorder.object);
    if (recorded === 'migrating') return recorded;
    if (mirror && recorded)
      return (recorded === 'authoritative') === (recorder === resource) ? 'authoritative' : 'paused';
    return resource.paused ? 'paused' : undefined;
  }

  etcdClusters(): EtcdCluster[] {
    return this.families.flatMap((family) => family.etcdClusters?.(this) ?? []);
  }

  autoscalers(): Autoscaler[] {
    return this.families.flatMap((family) => family.autoscalers?.(this) ?? []);
  }

  /** The groups with bounds that an autoscaler should keep. Of a mirrored pair, that is the authoritative one. */
  groupsUnder(autoscaler: Autoscaler): Group[] {
    return this.groups().filter((group) => {
      if (!group.bounds || this.ownerUidOf(group.object) || this.authorityOf(group) === 'paused') return false;
      const mirror = this.authorityOf(group) === 'authoritative' && this.mirrorOf(group);
      return autoscaler.watches(group) || (mirror instanceof Group && autoscaler.watches(mirror));
    });
  }

  private placeOfMirror(object: KubeObject): { kind: Kind; namespace: string } | undefined {
    return this.mirroringOf(object)?.placeOfMirror(object, this.api.installation);
  }

  private find(kindId: string, namespace: string | undefined, name: string): Group | Machine | undefined {
    const adapter = this.groupAdapters.get(kindId) ?? this.machineAdapters.get(kindId);
    const object = adapter && this.snapshot.view(MAIN_SERVER).get(adapter.kind, namespace, name);
    return object && adapter.read(object, this);
  }

  private all<R extends Resource>(adapters: ReadonlyMap<string, Adapter<R>>): R[] {
    return [...adapters].flatMap(([id, { read }]) =>
      this.snapshot
        .table(MAIN_SERVER, id)
        .inCreationOrder()
        .map((object) => read(object, this)),
    );
  }

  private lookup<R extends Resource>(adapters: ReadonlyMap<string, Adapter<R>>, index: Index, value: string): R[] {
    return [...adapters].flatMap(([id, { read }]) =>
      this.snapshot
        .table(MAIN_SERVER, id)
        .lookup(index, value)
        .map((object) => read(object, this)),
    );
  }

  private managersOf(object: KubeObject): string[] {
    return [this.managerOf(object) ?? []].flat();
  }
}
