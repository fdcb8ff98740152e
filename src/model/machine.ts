import { byProviderId, Nodes, type Node } from '../api/kinds/node';
import { annotationOf, labelOf, type KubeObject } from '../api/object';
import { Resource } from './resource';

/** The fields that the machine APIs spell alike. An adapter whose kind spells them otherwise overrides the getters. */
export interface MachineObject extends KubeObject {
  spec?: object & { providerID?: string };
  status?: object & { phase?: string; nodeRef?: { name?: string } };
}

/** The names of the hooks that a deletion waits for, at each point. */
export type Hooks = Record<'pre-drain' | 'pre-terminate', string[]>;

/** What stands for one instance and its Node. */
export abstract class Machine<T extends MachineObject = MachineObject> extends Resource<T> {
  /** Empty while it reports none. */
  get phase(): string {
    return this.object.status?.phase ?? '';
  }

  /** Names its instance. */
  get providerId(): string | undefined {
    return this.object.spec?.providerID;
  }

  /** The Node that it reports. */
  get nodeName(): string | undefined {
    return this.object.status?.nodeRef?.name;
  }

  /** Found by its provider ID until it reports one, and so also for a mirror with no status. */
  get node(): Node | undefined {
    const [view, name] = [this.objects.snapshot.view(this.nodeServer), this.nodeName];
    return name ? view.get(Nodes, undefined, name) : view.lookup<Node>(Nodes, byProviderId, this.providerId ?? '')[0];
  }

  override get controlPlane(): boolean {
    return labelOf(this.object, 'node-role.kubernetes.io/master') !== undefined;
  }

  /** It will never run, whatever its phase says. */
  get failed(): boolean {
    return this.phase === 'Failed';
  }

  get failure(): { reason?: string; message?: string } {
    return {};
  }

  /** It must stay ready for longer before it counts as available. */
  get awaitsMinReady(): boolean {
    return false;
  }

  get hooks(): Hooks | undefined {
    return undefined;
  }

  /** The annotation that makes it the first to go in a scale-down, if its API has one. */
  get deleteAnnotation(): { key: string; nonEmpty?: boolean } | undefined {
    return undefined;
  }

  /** Whether its group obeys one of the delete annotations that it has. */
  honours(key: string): boolean {
    const own = this.deleteAnnotation;
    return key === own?.key && !(own.nonEmpty && annotationOf(this.object, key) === '');
  }
}
