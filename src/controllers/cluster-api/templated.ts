import type { Catalog } from '../../api/catalog';
import { MAIN_SERVER } from '../../api/key';
import type { Kind } from '../../api/kind';
import { annotationOf, type KubeObject } from '../../api/object';
import { Group, type Edit, type GroupObject, type NodeTemplate } from '../../model/group';
import type { Objects, Unblocking } from '../../model/resource';
import { infraTemplateKind } from './api/contract';
import { INFRA_PROVIDERS, infraProviderOf, instanceTypeOf } from './api/infrastructure';
import { servesV1beta2 } from './api/kinds';
import { PAUSED_ANNOTATION } from './api/names';
import type * as capi from './api/types';
import { unpausing } from './unblockings';

export const API_NAME = 'Cluster API';

export function referred<T extends KubeObject>(
  find: (catalog: Catalog, reference: capi.ObjectReference) => Kind<T> | undefined,
  { api, snapshot }: Objects,
  from: KubeObject,
  to: capi.ObjectReference | undefined,
): T | undefined {
  const kind = to && find(api.catalog, to);
  return kind && snapshot.view(MAIN_SERVER).get(kind, from.metadata.namespace, to.name);
}

/** A group that makes its Machines from an infrastructure template. */
export abstract class Templated<T extends GroupObject> extends Group<T> {
  readonly apiName = API_NAME;

  abstract get machineSpec(): Partial<capi.MachineSpec>;

  /** The patch that gives it another template. */
  protected abstract pointedAt(name: string): Edit['patch'];

  override get paused(): boolean {
    return annotationOf(this.object, PAUSED_ANNOTATION) !== undefined || super.paused;
  }

  override get unblockings(): Unblocking[] {
    const resuming = { deed: 'Resume the rollout of', patch: { spec: { paused: false } } };
    return [...unpausing(this.object), ...(this.rolloutPaused ? [resuming] : [])];
  }

  override get instanceType(): string | undefined {
    return instanceTypeOf(this.infraSpec);
  }

  override get nodeTemplate(): NodeTemplate {
    return { platform: infraProviderOf(this.machineSpec.infrastructureRef?.kind)?.platform };
  }

  /** Infrastructure templates cannot change, so it is pointed at a new one. */
  override withInstanceType(type: string): Edit | undefined {
    const { platform } = this.nodeTemplate;
    if (!platform) return undefined;
    const { templates, typeField } = INFRA_PROVIDERS[platform];
    const name = `${this.name}-${type.toLowerCase().replace(/[^a-z0-9]+/g, '-')}`;
    return {
      create: {
        apiVersion: templates.apiVersion,
        kind: templates.kind,
        metadata: { name, namespace: this.object.metadata.namespace },
        spec: { template: { spec: { ...this.infraSpec, [typeField]: type } } },
      },
      patch: this.pointedAt(name),
    };
  }

  protected get servesV1beta2(): boolean {
    return servesV1beta2(this.objects.api.profileOf(MAIN_SERVER, this.object.metadata.namespace));
  }

  private get infraSpec(): Record<string, unknown> | undefined {
    const reference = this.machineSpec.infrastructureRef;
    return referred(infraTemplateKind, this.objects, this.object, reference)?.spec?.template?.spec;
  }
}
