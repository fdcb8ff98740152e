import type { Taint } from '../api/kinds/node';
import type { KubeObject, Manifest, StringMap } from '../api/object';
import type { Platform } from '../platforms';
import type { InstanceType } from '../platforms/platform';
import { boundsOf, type Bounds } from './autoscaling';
import { Resource } from './resource';

export interface GroupObject extends KubeObject {
  spec?: object & { replicas?: number };
  status?: object & { replicas?: number };
}

/** What tells one template from another. */
export interface Revision {
  template: string;
  /** The part that an in-place upgrade changes. */
  config?: string;
  /** The annotation in which a Node reports the `config` that it has. */
  configAnnotation?: string;
}

/** A number in a group's status, and what it claims to count. */
export interface ReportedCount {
  label: string;
  value: number | undefined;
  of: 'all' | 'upToDate' | 'available';
  withoutDeleting?: boolean;
}

/** How far a rollout may stray from the desired size, as the user wrote it: a number or a percentage. */
export interface RolloutLimits {
  maxSurge: number | string;
  maxUnavailable: number | string;
  /** It replaces only the machines that someone else deletes. */
  onDelete?: boolean;
}

/** A group's claim that a rollout is over. */
export interface Completion {
  /** Differs from one rollout to the next. */
  id: string;
  /** How it says so, as in `reads as complete`. */
  wording: string;
}

/** The Node that a group's next machine would bring. */
export interface NodeTemplate {
  platform?: Platform;
  /** For a platform whose instance types cannot be looked up. */
  size?: InstanceType;
  labels?: StringMap;
  taints?: Taint[];
}

/** A merge patch for a group, and any object that must exist first. */
export interface Edit {
  create?: Manifest;
  patch: object;
}

/** What keeps a number of machines. The defaults describe a plain set, and an adapter overrides what differs. */
export abstract class Group<T extends GroupObject = GroupObject> extends Resource<T> {
  /** A `set` owns machines, and a `deployment` owns sets. A `pool` drives a set or a deployment of another API. */
  readonly tier: 'set' | 'deployment' | 'pool' = 'set';
  /** It replaces a machine only once that is gone, and not as soon as its deletion begins. */
  readonly countsDeleting: boolean = true;

  get desired(): number | undefined {
    return this.object.spec?.replicas;
  }

  /** Whether a user sets its size. */
  get scalable(): boolean {
    return this.kind.scalable ?? false;
  }

  /** By how much its size may change. */
  get scaleStep(): number {
    return 1;
  }

  get bounds(): Bounds | undefined {
    return boundsOf(this.object);
  }

  /** Of the machines that it makes now. */
  get revision(): Revision {
    return { template: this.instanceType ?? '' };
  }

  /** Whether a set or a machine that it owns has its present template. Only a group that rolls out can say no. */
  isUpToDate?(child: Resource): boolean;

  /** A change of template replaces its machines. */
  get rollsOut(): boolean {
    return this.isUpToDate !== undefined;
  }

  get rolloutLimits(): RolloutLimits | undefined {
    return undefined;
  }

  get rolloutPaused(): boolean {
    return false;
  }

  /** `oldest` or `newest`, if a scale-down goes by age. */
  get deletesFirst(): string | undefined {
    return undefined;
  }

  get reported(): ReportedCount[] {
    return [
      { label: 'machines', value: this.object.status?.replicas, of: 'all', withoutDeleting: !this.countsDeleting },
    ];
  }

  get reportsUpdating(): boolean {
    return false;
  }

  get completion(): Completion | undefined {
    return undefined;
  }

  /** A few facts to show under its name. */
  get notes(): (string | undefined)[] {
    return [this.instanceType, this.deletesFirst && `${this.deletesFirst} goes first`];
  }

  get nodeTemplate(): NodeTemplate {
    return {};
  }

  /** The edit that gives its next machines another instance type. */
  withInstanceType?(type: string): Edit | undefined;

  /** The edit that takes the machines that it has to the next patch release. */
  get inPlaceUpgrade(): Edit | undefined {
    return undefined;
  }
}
