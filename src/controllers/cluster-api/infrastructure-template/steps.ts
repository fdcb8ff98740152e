import { ignoring } from '../../../api/errors';
import { annotationOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { InstanceType } from '../../../platforms/platform';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Switch } from '../../../versions/switch';
import type { InfraProvider } from '../api/infrastructure';
import { servesV1beta2 } from '../api/kinds';
import { PAUSED_ANNOTATION } from '../api/names';
import type { Cluster, InfraTemplate } from '../api/types';
import { awsFillsTemplates, azureFillsTemplates, hostedTemplatesHaveStatus } from '../switches';
import { CAPACITY_STATED, TYPE_UNKNOWN } from './rules';

export interface Work {
  template: InfraTemplate;
  provider: InfraProvider;
  type: string;
  /** The one that owns it. */
  cluster: Cluster | undefined;
  size?: InstanceType;
}

/** The providers that have this controller. */
export const FILLERS: Partial<Record<string, Switch<boolean>>> = {
  aws: awsFillsTemplates,
  azure: azureFillsTemplates,
};

function asQuantity(mebibytes: number): string {
  return mebibytes % 1024 === 0 ? `${mebibytes / 1024}Gi` : `${mebibytes}Mi`;
}

export const guards = {
  providerTooOld: ({ provider }: Work, reconcile: Reconcile): boolean =>
    !reconcile.switchValue(required(FILLERS[provider.platform])) ||
    // Those releases of the providers are built on Cluster API 1.11. HyperShift alone mixes them with an older one.
    (reconcile.nodeServer === reconcile.server && !servesV1beta2(reconcile.installation.profile)),
  statusNotServed: (_: Work, reconcile: Reconcile): boolean =>
    reconcile.nodeServer !== reconcile.server && !reconcile.switchValue(hostedTemplatesHaveStatus),
  unowned: ({ cluster }: Work): boolean => cluster === undefined,
  paused: ({ cluster, template }: Work): boolean =>
    cluster?.spec?.paused === true || annotationOf(template, PAUSED_ANNOTATION) !== undefined,
  typeKnown: ({ size }: Work): boolean => size !== undefined,
};

export const actions = {
  describeType(work: Work, reconcile: Reconcile): void {
    reconcile.cloud(
      (cloud) => cloud.instanceType(work.provider.platform, work.type),
      (size) => void (work.size = size),
    );
  },
  /** Neither provider states the GPUs. */
  stateCapacity({ template, provider, type, size }: Work, reconcile: Reconcile): void {
    const { cpu, memoryMiB, arch } = required(size);
    const status = {
      capacity: { cpu: String(cpu), memory: asQuantity(memoryMiB) },
      nodeInfo: { architecture: arch, operatingSystem: 'linux' },
    };
    reconcile.note(CAPACITY_STATED, { template: reconcile.name, type, cpu, memoryMiB });
    reconcile.write((client) => ignoring('NotFound', () => client.patchStatus(provider.templates, template, status)));
  },
  warnOfType({ template, type }: Work, reconcile: Reconcile): void {
    reconcile.note(TYPE_UNKNOWN, { template: reconcile.name, type });
    reconcile.event(template, 'Warning', 'CapacityQueryFailed', `Failed to query capacity for instance type "${type}"`);
  },
};
