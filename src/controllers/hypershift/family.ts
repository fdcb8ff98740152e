import { isTrue } from '../../api/conditions';
import { controlPlaneNamespace, CURRENT_CONFIG_VERSION, CURRENT_TEMPLATE } from './api/names';
import type { NodePool } from './api/types';
import { MachineDeployments } from '../cluster-api/api/kinds';
import { HostedClusters, NodePools } from './api/kinds';
import { annotationOf } from '../../api/object';
import type { Family } from '../../model/family';
import { Group, type Completion, type Edit, type NodeTemplate, type ReportedCount } from '../../model/group';
import { adapt } from '../../model/resource';
import { PLATFORMS, platformTitled } from '../../platforms';
import type { Controller } from '../../runtime/controller';
import { admission } from './admission';
import { parentPoolKeys } from './pools';
import { restorer } from './restore';

const UPDATING = ['UpdatingVersion', 'UpdatingConfig', 'UpdatingPlatformMachineTemplate'];

class PoolAdapter extends Group<NodePool> {
  readonly apiName = 'HyperShift';
  override readonly tier = 'pool';

  override get scalable(): boolean {
    return !this.object.spec?.autoScaling;
  }

  override get nodeServer(): string {
    return this.objects.api.nodeServerOf(this.childNamespace);
  }

  override get instanceType(): string | undefined {
    const { platform } = this.nodeTemplate;
    const type = platform && this.object.spec.platform[platform]?.[PLATFORMS[platform].typeField];
    return typeof type === 'string' ? type : undefined;
  }

  override get unblockings(): Group['unblockings'] {
    return this.object.spec?.pausedUntil ? [{ deed: 'Unpause', patch: { spec: { pausedUntil: null } } }] : [];
  }

  override get rollsOut(): boolean {
    return this.object.spec?.management?.upgradeType !== 'InPlace';
  }

  override get reported(): ReportedCount[] {
    return [{ label: 'nodes', value: this.object.status?.replicas, of: 'available' }];
  }

  override get reportsUpdating(): boolean {
    return UPDATING.some((type) => isTrue(this.object.status?.conditions, type));
  }

  /** A Replace pool has recorded as current what its deployment asks for. */
  override get completion(): Completion | undefined {
    const spec = this.view.get(MachineDeployments, this.childNamespace, this.name)?.spec?.template?.spec;
    const [template, config = ''] = [CURRENT_TEMPLATE, CURRENT_CONFIG_VERSION].map((key) =>
      annotationOf(this.object, key),
    );
    const recorded = template === spec?.infrastructureRef?.name && spec?.bootstrap?.dataSecretName?.endsWith(config);
    return recorded ? { id: `${template} ${config}`, wording: 'recorded its rollout as complete' } : undefined;
  }

  override get notes(): Group['notes'] {
    return [this.object.spec?.management?.upgradeType, this.instanceType, this.object.status?.version];
  }

  override get nodeTemplate(): NodeTemplate {
    return { platform: platformTitled(this.object.spec?.platform?.type)?.name };
  }

  override withInstanceType(type: string): Edit | undefined {
    const { platform } = this.nodeTemplate;
    return platform && { patch: { spec: { platform: { [platform]: { [PLATFORMS[platform].typeField]: type } } } } };
  }

  override get inPlaceUpgrade(): Edit | undefined {
    const current = this.object.spec?.release?.image ?? '';
    const image = current.replace(/(?<=:\d+\.\d+\.)\d+/, (patch) => String(Number(patch) + 1));
    return this.rollsOut || image === current ? undefined : { patch: { spec: { release: { image } } } };
  }

  private get childNamespace(): string {
    return controlPlaneNamespace(this.object.metadata.namespace, this.object.spec?.clusterName ?? '');
  }
}

const hypershift: Family = {
  name: 'hypershift',
  kinds: [HostedClusters, NodePools],
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
  admission,
  restorers: [restorer],
  caller: { versions: { [MachineDeployments.group]: 'v1beta1' } },
  groups: [adapt(NodePools, PoolAdapter)],
  managerOf: (object) => parentPoolKeys(object)[0],
};

export default hypershift;
