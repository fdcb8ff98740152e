import type { Platform } from '../api';
import { CLUSTER_NAME_LABEL, INFRA_GROUP } from '../cluster-api/names';
import type { InfraMachine, InfraTemplate } from '../cluster-api/types';
import { defineKind, type Column, type Kind, type KindVersion } from '../kind';
import { labelOf, type KubeObject } from '../object';
import { anything, arrayOf, boolean, conditions, mapOf, object, openObject, quantity, string } from '../schema';

const machineSpec = openObject({ instanceType: string, vmSize: string, providerID: string });

const MACHINE_SCHEMA = object({
  spec: machineSpec,
  status: openObject({ ready: boolean, conditions, addresses: arrayOf(anything) }),
});

const TEMPLATE_SCHEMA = object({
  spec: openObject({ template: openObject({ spec: machineSpec }) }),
  status: openObject({ capacity: mapOf(quantity) }),
});

const MACHINE_COLUMNS: readonly Column[] = [
  { header: 'CLUSTER', cell: (machine): string => labelOf(machine, CLUSTER_NAME_LABEL) ?? '' },
  { header: 'STATE', path: '.status.instanceState' },
  { header: 'READY', path: '.status.ready' },
  { header: 'INSTANCEID', path: '.spec.providerID' },
  { header: 'MACHINE', path: '.metadata.ownerReferences[?(@.kind=="Machine")].name' },
];

/** The providers' versions differ in nothing that is simulated, so each is served as it is stored. */
function infraKind<T extends KubeObject>(kind: string, version: Omit<KindVersion<T>, 'name'>): Kind<T> {
  const v1beta1 = { ...version, name: 'v1beta1' };
  const versions: Kind<T>['versions'] = kind.startsWith('AWS') ? [{ ...version, name: 'v1beta2' }, v1beta1] : [v1beta1];
  return defineKind<T>({ group: INFRA_GROUP, kind, status: 'subresource', versions });
}

function machineKind(provider: string): Kind<InfraMachine> {
  return infraKind<InfraMachine>(`${provider}Machine`, { schema: MACHINE_SCHEMA, columns: MACHINE_COLUMNS });
}

function templateKind(provider: string): Kind<InfraTemplate> {
  return infraKind(`${provider}MachineTemplate`, { schema: TEMPLATE_SCHEMA });
}

export const AWSMachines: Kind<InfraMachine> = machineKind('AWS');
export const AzureMachines: Kind<InfraMachine> = machineKind('Azure');
export const GCPMachines: Kind<InfraMachine> = machineKind('GCP');
export const AWSMachineTemplates: Kind<InfraTemplate> = templateKind('AWS');
export const AzureMachineTemplates: Kind<InfraTemplate> = templateKind('Azure');
export const GCPMachineTemplates: Kind<InfraTemplate> = templateKind('GCP');

export interface InfraProvider {
  machines: Kind<InfraMachine>;
  templates: Kind<InfraTemplate>;
  /** The field of the machine spec that names the instance type. */
  typeField: string;
}

export const INFRA_PROVIDERS: Record<Platform, InfraProvider> = {
  aws: { machines: AWSMachines, templates: AWSMachineTemplates, typeField: 'instanceType' },
  azure: { machines: AzureMachines, templates: AzureMachineTemplates, typeField: 'vmSize' },
  gcp: { machines: GCPMachines, templates: GCPMachineTemplates, typeField: 'instanceType' },
};

/** Also true of providers that have no kind here, such as VSphereMachine. */
export function isInfraMachineKind({ group, kind }: Kind): boolean {
  return group === INFRA_GROUP && kind.endsWith('Machine');
}

export function isInfraTemplateKind({ group, kind }: Kind): boolean {
  return group === INFRA_GROUP && kind.endsWith('MachineTemplate');
}

/** The instance type in an infrastructure machine's spec, or in a template's. */
export function instanceTypeOf(spec: Record<string, unknown> | undefined): string | undefined {
  const type = spec?.instanceType ?? spec?.vmSize ?? spec?.flavor;
  return typeof type === 'string' ? type : undefined;
}
