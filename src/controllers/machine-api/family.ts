import { MapiHealthChecks } from './api/health-check';
import { MapiMachines, MapiMachineSets } from './api/kinds';
import {
  MAPI_DELETE_ANNOTATION,
  MAPI_EXCLUDE_DRAIN_ANNOTATION,
  MAPI_OLD_DELETE_ANNOTATION,
  MAPI_ROLE_LABEL,
  MAPI_SERVICE_ACCOUNT,
} from './api/names';
import { readProviderSpec, type Provider } from './api/provider-spec';
import type { MapiMachine, MapiMachineSet } from './api/types';
import { annotationOf, labelOf } from '../../api/object';
import type { Family } from '../../model/family';
import { Group, type Edit, type NodeTemplate, type Revision } from '../../model/group';
import { Machine, type Hooks } from '../../model/machine';
import { adapt, type Unblocking } from '../../model/resource';
import { PLATFORMS } from '../../platforms';
import type { Controller } from '../../runtime/controller';
import { admission } from './admission';
import { restorer } from './restore';

const API_NAME = 'Machine API';
const DELETE_ANNOTATIONS = [MAPI_DELETE_ANNOTATION, MAPI_OLD_DELETE_ANNOTATION];

class MachineAdapter extends Machine<MapiMachine> {
  readonly apiName = API_NAME;

  override get instanceType(): string | undefined {
    return readProviderSpec(this.object.spec).type || undefined;
  }

  override get controlPlane(): boolean {
    return labelOf(this.object, MAPI_ROLE_LABEL) === 'master' || super.controlPlane;
  }

  override get failure(): Machine['failure'] {
    return { reason: this.object.status?.errorReason, message: this.object.status?.errorMessage };
  }

  override get hooks(): Hooks | undefined {
    if (!this.object.spec?.lifecycleHooks) return undefined;
    const { preDrain = [], preTerminate = [] } = this.object.spec.lifecycleHooks;
    return { 'pre-drain': preDrain.map(({ name }) => name), 'pre-terminate': preTerminate.map(({ name }) => name) };
  }

  override get unblockings(): Unblocking[] {
    if (!this.deleting) return [];
    const hooks = { deed: 'Take the hooks off', patch: { spec: { lifecycleHooks: null } } };
    const drain = {
      deed: 'Skip the drain of',
      patch: { metadata: { annotations: { [MAPI_EXCLUDE_DRAIN_ANNOTATION]: '' } } },
    };
    return Object.values(this.hooks ?? {}).flat().length > 0 ? [hooks, drain] : [drain];
  }

  override get deleteAnnotation(): Machine['deleteAnnotation'] {
    return { key: MAPI_DELETE_ANNOTATION, nonEmpty: true };
  }

  override honours(key: string): boolean {
    return DELETE_ANNOTATIONS.includes(key) && annotationOf(this.object, key) !== '';
  }
}

class SetAdapter extends Group<MapiMachineSet> {
  readonly apiName = API_NAME;
  override readonly countsDeleting = false;

  override get instanceType(): string | undefined {
    return this.provider.type || undefined;
  }

  override get revision(): Revision {
    const { ami, image } = this.object.spec?.template?.spec?.providerSpec?.value ?? {};
    return { template: JSON.stringify([this.instanceType, ami ?? image]) };
  }

  override get deletesFirst(): string | undefined {
    const policy = this.object.spec?.deletePolicy;
    return policy === 'Random' ? undefined : policy?.toLowerCase();
  }

  override get nodeTemplate(): NodeTemplate {
    const { platform, size } = this.provider;
    const { metadata, taints } = this.object.spec?.template?.spec ?? {};
    return { platform, size, labels: metadata?.labels, taints };
  }

  override withInstanceType(type: string): Edit | undefined {
    const { platform } = this.provider;
    const value = platform && { [PLATFORMS[platform].typeField]: type };
    return value && { patch: { spec: { template: { spec: { providerSpec: { value } } } } } };
  }

  private get provider(): Provider {
    return readProviderSpec(this.object.spec?.template?.spec, this.objects.api.installation.platform);
  }
}

const machineApi: Family = {
  name: 'machine-api',
  kinds: [MapiMachines, MapiMachineSets, MapiHealthChecks],
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
  admission,
  restorers: [restorer],
  caller: { username: MAPI_SERVICE_ACCOUNT },
  groups: [adapt(MapiMachineSets, SetAdapter)],
  machines: [adapt(MapiMachines, MachineAdapter)],
  deleteAnnotations: DELETE_ANNOTATIONS,
};

export default machineApi;
