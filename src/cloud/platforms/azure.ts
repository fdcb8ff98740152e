import type { CloudPlatform, InstanceType, LaunchRefusal } from '../platform';

const GIB_PER_CPU: Record<string, number> = { D: 4, E: 8, F: 2, NC: 7 };
const SIZE = /^Standard_(?:([DEF])(2|4|8|16|32|48|64|96)([adps]{0,3})_v[2-6]|(NC)(4|8)as_T4_v3)$/i;
const GROUP = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/demo-rg';

function instanceType(name: string): InstanceType | undefined {
  const parts = SIZE.exec(name);
  if (!parts) return undefined;
  const family = parts[1]?.toUpperCase() ?? 'NC';
  const cpu = Number(parts[2] ?? parts[5]);
  const memoryMiB = cpu * (GIB_PER_CPU[family] ?? 4) * 1024;
  return { cpu, memoryMiB, gpu: family === 'NC' ? 1 : 0, arch: parts[3]?.includes('p') ? 'arm64' : 'amd64' };
}

function refusal(reason: LaunchRefusal, type: string): string {
  if (reason === 'invalid') return `InvalidParameter: The value ${type} provided for the VM size is not valid.`;
  if (reason === 'quota') return `OperationNotAllowed: Another ${type} would exceed the approved cores quota.`;
  return `ZonalAllocationFailed: The zone has no ${type} capacity left.`;
}

export const azure: CloudPlatform = {
  name: 'azure',
  title: 'Azure',
  region: 'centralus',
  zones: ['1', '2', '3'],
  workerType: 'Standard_D4s_v3',
  smallType: 'Standard_D2s_v3',
  typeField: 'vmSize',
  instanceType,
  providerId: ({ machine }): string => `azure://${GROUP}/providers/Microsoft.Compute/virtualMachines/${machine}`,
  nodeName: ({ machine }): string => machine,
  zoneLabel: ({ region, zone }): string => `${region}-${zone}`,
  refusal,
  providerFields: ({ cluster, region, zone }) => ({
    kind: 'AzureMachineProviderSpec',
    location: region,
    resourceGroup: `${cluster}-rg`,
    zone,
  }),
  setSuffix: ({ region, zone }): string => region + zone,
  hostedFields: (location) => ({ location, subnetID: 'demo-subnet' }),
};
