import { generatedName } from '../../../api/metadata';

// Cluster API v1.11.3, internal/topology/names/names.go, MachineSetMachineNameGenerator.

export const RANDOM_FIELD = '{{ .random }}';
export const DEFAULT_NAMING = `{{ .machineSet.name }}-${RANDOM_FIELD}`;

const MAX_NAME_LENGTH = 63;

/** The name that a template gives. An action that is none of its three fields is left in it. */
export function machineName(
  template: string,
  cluster: string,
  owner: string,
  random: string,
  ownerField: string = 'machineSet',
): string {
  const values = { 'cluster.name': cluster, [`${ownerField}.name`]: owner, random };
  const name = Object.entries(values).reduce(
    (text, [field, value]) => text.replaceAll(new RegExp(`{{\\s*\\.${field}\\s*}}`, 'g'), value),
    template,
  );
  return name.length > MAX_NAME_LENGTH ? generatedName(name, random) : name;
}
