import type { Api } from '../api/api';
import { isTrue, type Conditions } from '../api/conditions';
import { keyOf, MAIN_SERVER, type Key } from '../api/key';
import type { Kind } from '../api/kind';
import { isDeleting, type KubeObject } from '../api/object';
import type { Snapshot, View } from '../api/view';

/** A world's objects at one moment: the present of a run, or any point of its trace. */
export interface Objects {
  /** Only for what never changes in a run: the installation, the kinds, and which namespace has which server. */
  readonly api: Api;
  readonly snapshot: Snapshot;
  readonly clock: { readonly nowMs: number };
}

/** What a user can do to one object to let it go on. */
export interface Unblocking {
  /** In the imperative, to be followed by the object's name. */
  deed: string;
  patch: object;
}

/** One version of a group's or a machine's object, read in terms that every family shares. */
export abstract class Resource<T extends KubeObject = KubeObject> {
  /** Its API as a reader knows it, such as `Cluster API`. */
  abstract readonly apiName: string;

  // Only declared: as fields of a class with many subclasses, they would make it several times slower to construct.
  declare readonly kind: Kind<T>;
  declare readonly object: T;
  declare protected readonly objects: Objects;

  constructor(kind: Kind<T>, object: T, objects: Objects) {
    this.kind = kind;
    this.object = object;
    this.objects = objects;
  }

  get name(): string {
    return this.object.metadata.name;
  }

  get uid(): string {
    return this.object.metadata.uid;
  }

  get key(): Key {
    return keyOf(this.kind, this.object);
  }

  get deleting(): boolean {
    return isDeleting(this.object);
  }

  /** Its controller leaves it alone. */
  get paused(): boolean {
    const { conditions }: { conditions?: Conditions } = this.object.status ?? {};
    return isTrue(conditions, 'Paused');
  }

  get controlPlane(): boolean {
    return false;
  }

  /** The merge patches that would lift what holds it now. */
  get unblockings(): Unblocking[] {
    return [];
  }

  /** The type that a machine has, or that a group gives to its next one. */
  get instanceType(): string | undefined {
    return undefined;
  }

  /** The server that its Nodes join. */
  get nodeServer(): string {
    return this.objects.api.nodeServerOf(this.object.metadata.namespace);
  }

  protected get view(): View {
    return this.objects.snapshot.view(MAIN_SERVER);
  }
}

/** How one kind is read as a group or a machine. */
export interface Adapter<R extends Resource> {
  kind: Kind;
  read(object: KubeObject, objects: Objects): R;
}

export function adapt<T extends KubeObject, R extends Resource>(
  kind: Kind<T>,
  Reader: new (kind: Kind<T>, object: T, objects: Objects) => R,
): Adapter<R> {
  return { kind, read: (object: T, objects) => new Reader(kind, object, objects) };
}
