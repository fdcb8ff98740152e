import { infraMachineKind } from './api/contract';
import {
  CONTROL_PLANE_LABEL,
  DELETE_MACHINE_ANNOTATION,
  INFRA_GROUP,
  PAUSED_ANNOTATION,
  PRE_DRAIN_HOOK_PREFIX,
  PRE_TERMINATE_HOOK_PREFIX,
  REVISION_ANNOTATION,
} from './api/names';
import type * as capi from './api/types';
import { isTrue } from '../../api/conditions';
import { TARGET_CONFIG_VERSION } from '../hypershift/api/names';
import { keyFor, MAIN_SERVER, parseKey } from '../../api/key';
import { KubeadmConfigs, KubeadmConfigTemplates } from './api/bootstrap';
import { MachineDrainRules } from './api/drain-rule';
import { CapiHealthChecks } from './api/health-check';
import { CapiMachines, CapiMachineSets, Clusters, MachineDeployments } from './api/kinds';
import { INFRA_KINDS, instanceTypeOf } from './api/infrastructure';
import { MAPI_DELETE_ANNOTATION } from '../machine-api/api/names';
import { sameJson } from '../../api/merge-patch';
import { annotationOf, labelOf } from '../../api/object';
import type { Family } from '../../model/family';
import {
  type Group,
  type Completion,
  type Edit,
  type ReportedCount,
  type Revision,
  type RolloutLimits,
} from '../../model/group';
import { Machine, type Hooks } from '../../model/machine';
import { adapt, type Resource, type Unblocking } from '../../model/resource';
import type { Controller } from '../../runtime/controller';
import { capiHonoursMapiDeleteAnnotation } from './switches';
import { admission } from './admission';
import { referenceRestorers } from './restore-references';
import { restorer } from './restore';
import { API_NAME, referred, Templated } from './templated';
import { hurryingDeletion, unpausing } from './unblockings';

const NODE_CONFIG = 'machineconfiguration.openshift.io/currentConfig';

class MachineAdapter extends Machine<capi.Machine> {
  readonly apiName = API_NAME;

  override get paused(): boolean {
    return annotationOf(this.object, PAUSED_ANNOTATION) !== undefined || super.paused;
  }

  override get instanceType(): string | undefined {
    const { objects, object } = this;
    return instanceTypeOf(referred(infraMachineKind, objects, object, object.spec?.infrastructureRef)?.spec);
  }

  override get controlPlane(): boolean {
    return labelOf(this.object, CONTROL_PLANE_LABEL) !== undefined || super.controlPlane;
  }

  override get failed(): boolean {
    return super.failed || this.failure.message !== undefined;
  }

  override get failure(): Machine['failure'] {
    const { failureReason, failureMessage } = this.object.status?.deprecated?.v1beta1 ?? {};
    return { reason: failureReason, message: failureMessage };
  }

  override get awaitsMinReady(): boolean {
    return Boolean(this.object.spec?.minReadySeconds) && !isTrue(this.object.status?.conditions, 'Available');
  }

  override get hooks(): Hooks | undefined {
    const { annotations } = this.object.metadata;
    if (!annotations) return undefined;
    const under = (prefix: string): string[] =>
      Object.keys(annotations).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length + 1)] : []));
    return { 'pre-drain': under(PRE_DRAIN_HOOK_PREFIX), 'pre-terminate': under(PRE_TERMINATE_HOOK_PREFIX) };
  }

  override get unblockings(): Unblocking[] {
    return [...unpausing(this.object), ...hurryingDeletion(this.object)];
  }

  override get deleteAnnotation(): Machine['deleteAnnotation'] {
    return { key: DELETE_MACHINE_ANNOTATION };
  }

  override honours(key: string): boolean {
    if (key !== MAPI_DELETE_ANNOTATION) return super.honours(key);
    const profile = this.objects.api.profileOf(MAIN_SERVER, this.object.metadata.namespace);
    return profile.switchValue(capiHonoursMapiDeleteAnnotation) && annotationOf(this.object, key) !== '';
  }
}

abstract class Scalable<T extends capi.MachineSet | capi.MachineDeployment> extends Templated<T> {
  get machineSpec(): Partial<capi.MachineSpec> {
    return this.object.spec?.template?.spec ?? {};
  }

  protected override pointedAt(name: string): Edit['patch'] {
    return { spec: { template: { spec: { infrastructureRef: { name } } } } };
  }
}

class SetAdapter extends Scalable<capi.MachineSet> {
  /** A deployment's set is one revision for life. A bare set has a new one whenever its template changes. */
  override get revision(): Revision {
    if (this.object.metadata.ownerReferences?.some(({ kind }) => kind === MachineDeployments.kind))
      return { template: this.uid };
    const { infrastructureRef, version } = this.machineSpec;
    const [template, config] = [infrastructureRef?.name ?? '', annotationOf(this.object, TARGET_CONFIG_VERSION)];
    return config ? { template, config, configAnnotation: NODE_CONFIG } : { template: `${template} ${version}` };
  }

  override get deletesFirst(): string | undefined {
    const order = this.object.spec?.deletion?.order;
    return order === 'Random' ? undefined : order?.toLowerCase();
  }

  override get notes(): Group['notes'] {
    const revision = annotationOf(this.object, REVISION_ANNOTATION);
    return [revision && `revision ${revision}`, ...super.notes];
  }
}

class DeploymentAdapter extends Scalable<capi.MachineDeployment> {
  override readonly tier = 'deployment';

  /** Read from the objects alone, so that a check can hold the controller to it. */
  override isUpToDate(set: Resource): boolean {
    if (!(set instanceof SetAdapter)) return false;
    const { api, clock } = this.objects;
    const afterMs = Date.parse(this.object.spec?.rollout?.after ?? '');
    const isDue = afterMs <= api.engine.clock.epochMs + clock.nowMs;
    if (isDue && Date.parse(set.object.metadata.creationTimestamp) < afterMs) return false;
    const [wanted, had] = [this, set].map(
      ({ machineSpec: { infrastructureRef, bootstrap, version, failureDomain } }) => ({
        infrastructureRef,
        bootstrap: bootstrap?.configRef ?? bootstrap?.dataSecretName,
        version,
        failureDomain,
      }),
    );
    return sameJson(wanted, had);
  }

  override get rolloutLimits(): RolloutLimits {
    const { type, rollingUpdate } = this.object.spec?.rollout?.strategy ?? {};
    if (type === 'OnDelete') return { maxSurge: 0, maxUnavailable: 0, onDelete: true };
    return { maxSurge: rollingUpdate?.maxSurge ?? 1, maxUnavailable: rollingUpdate?.maxUnavailable ?? 0 };
  }

  override get rolloutPaused(): boolean {
    return this.object.spec?.paused ?? false;
  }

  override get reported(): ReportedCount[] {
    const { status } = this.object;
    // HyperShift reads v1beta1 in every release.
    const old = this.nodeServer !== MAIN_SERVER || !this.servesV1beta2;
    const { updatedReplicas, availableReplicas } = status?.deprecated?.v1beta1 ?? {};
    const [updated, available] = (
      old ? [updatedReplicas, availableReplicas] : [status?.upToDateReplicas, status?.availableReplicas]
    ).map((value) => (status?.replicas === undefined ? undefined : (value ?? 0)));
    return [
      ...super.reported,
      { label: 'updated', value: updated, of: 'upToDate' },
      { label: 'available', value: available, of: 'available', withoutDeleting: !old },
    ];
  }

  /** The usual test on the v1beta1 counters. */
  override get completion(): Completion | undefined {
    const { metadata, status } = this.object;
    const { updatedReplicas, availableReplicas } = status?.deprecated?.v1beta1 ?? {};
    const counts = [status?.replicas, updatedReplicas, availableReplicas];
    const observed = (status?.observedGeneration ?? 0) >= (metadata.generation ?? 0);
    if (!observed || counts.some((count) => count !== this.desired)) return undefined;
    return { id: String(metadata.generation), wording: `reads as complete (${counts.join('/')})` };
  }

  override get notes(): Group['notes'] {
    const { maxSurge, maxUnavailable, onDelete } = this.rolloutLimits;
    return [onDelete ? 'OnDelete' : `maxSurge ${maxSurge}, maxUnavailable ${maxUnavailable}`];
  }
}

const clusterApi: Family = {
  name: 'cluster-api',
  kinds: [
    CapiMachines,
    CapiMachineSets,
    MachineDeployments,
    Clusters,
    CapiHealthChecks,
    MachineDrainRules,
    KubeadmConfigs,
    KubeadmConfigTemplates,
    ...INFRA_KINDS,
  ],
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
  admission,
  restorers: [restorer, ...referenceRestorers],
  groups: [adapt(CapiMachineSets, SetAdapter), adapt(MachineDeployments, DeploymentAdapter)],
  machines: [adapt(CapiMachines, MachineAdapter)],
  deleteAnnotations: [DELETE_MACHINE_ANNOTATION],
  machineBehind(key) {
    const { kind, namespace, name } = parseKey(key);
    return kind.endsWith(`machines.${INFRA_GROUP}`) ? keyFor(CapiMachines, namespace, name) : undefined;
  },
};

export default clusterApi;
