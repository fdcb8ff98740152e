import { ALL_PLATFORMS, perPlatform, PLATFORMS, type Platform } from '../../../platforms';
import { CLUSTER_NAME_LABEL, INFRA_GROUP } from './names';
import type { InfraMachine, InfraTemplate } from './types';
import { defineKind, type Column, type Kind, type KindVersion } from '../../../api/kind';
import { labelOf, type KubeObject } from '../../../api/object';
import {
  anything,
  arrayOf,
  boolean,
  conditions,
  mapOf,
  object,
  openObject,
  quantity,
  string,
} from '../../../api/schema';

const TYPE_FIELDS = [...new Set(ALL_PLATFORMS.map(({ clusterApi }) => clusterApi.typeField))];

const machineSpec = openObject(Object.fromEntries([...TYPE_FIELDS, 'providerID'].map((field) => [field, string])));

const MACHINE_SCHEMA = object({
  spec: machineSpec,
  status: openObject({ ready: boolean, conditions, addresses: arrayOf(anything) }),
});

const TEMPLATE_SCHEMA = object({
  spec: openObject({ template: openObject({ spec: machineSpec }) }),
  status: openObject({ capacity: mapOf(quantity) }),
});

const MACHINE_COLUMNS: readonly Column[] = [
  { header: 'CLUSTER', cell: (machine) => labelOf(machine, CLUSTER_NAME_LABEL) ?? '' },
  { header: 'STATE', path: '.status.instanceState' },
  { header: 'READY', path: '.status.ready' },
  { header: 'INSTANCEID', path: '.spec.providerID' },
  { header: 'MACHINE', path: '.metadata.ownerReferences[?(@.kind=="Machine")].name' },
];

export interface InfraProvider {
  platform: Platform;
  machines: Kind<InfraMachine>;
  templates: Kind<InfraTemplate>;
  /** The field of the machine spec that names the instance type. */
  typeField: string;
}

export const INFRA_PROVIDERS: Record<Platform, InfraProvider> = perPlatform((platform) => {
  const { kindPrefix, versions: names, typeField } = PLATFORMS[platform].clusterApi;
  /** The providers' versions differ in nothing that is simulated, so each is served as it is stored. */
  function kindOf<T extends KubeObject>(suffix: string, version: Omit<KindVersion<T>, 'name'>): Kind<T> {
    const [stored, ...others] = names;
    const versions: Kind<T>['versions'] = [
      { ...version, name: stored },
      ...others.map((name) => ({ ...version, name })),
    ];
    return defineKind<T>({ group: INFRA_GROUP, kind: kindPrefix + suffix, status: 'subresource', versions });
  }
  return {
    platform,
    machines: kindOf<InfraMachine>('Machine', { schema: MACHINE_SCHEMA, columns: MACHINE_COLUMNS }),
    templates: kindOf<InfraTemplate>('MachineTemplate', { schema: TEMPLATE_SCHEMA }),
    typeField,
  };
});

const PROVIDERS = Object.values(INFRA_PROVIDERS);

export const INFRA_KINDS: readonly Kind[] = PROVIDERS.flatMap(({ machines, templates }) => [machines, templates]);

// The migration and HyperShift's capacity annotations are written for AWS alone.
export const AWSMachines: Kind<InfraMachine> = INFRA_PROVIDERS.aws.machines;
export const AWSMachineTemplates: Kind<InfraTemplate> = INFRA_PROVIDERS.aws.templates;

/** By the name of its machines' or its templates' kind. Undefined for a cloud that is not simulated. */
export function infraProviderOf(kind: string | undefined): InfraProvider | undefined {
  return PROVIDERS.find(({ machines, templates }) => machines.kind === kind || templates.kind === kind);
}

/** Also true of providers that have no kind here, such as VSphereMachine. */
export function isInfraMachineKind({ group, kind }: Kind): boolean {
  return group === INFRA_GROUP && kind.endsWith('Machine');
}

export function isInfraTemplateKind({ group, kind }: Kind): boolean {
  return group === INFRA_GROUP && kind.endsWith('MachineTemplate');
}

/** The instance type in an infrastructure machine's spec, or in a template's. */
export function instanceTypeOf(spec: Record<string, unknown> | undefined): string | undefined {
  const type = spec?.[TYPE_FIELDS.find((field) => spec[field] !== undefined) ?? 'flavor'];
  return typeof type === 'string' ? type : undefined;
}
