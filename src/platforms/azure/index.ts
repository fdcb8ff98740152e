import type { LaunchRefusal, PlatformDefinition } from '../platform';
import { instanceType } from './instance-types';
import { machineApi } from './machine-api';

const GROUP = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/demo-rg';

function refusal(reason: LaunchRefusal, type: string): string {
  if (reason === 'invalid') return `InvalidParameter: The value ${type} provided for the VM size is not valid.`;
  if (reason === 'quota') return `OperationNotAllowed: Another ${type} would exceed the approved cores quota.`;
  return `ZonalAllocationFailed: The zone has no ${type} capacity left.`;
}

export const azure: PlatformDefinition = {
  title: 'Azure',
  region: 'centralus',
  zones: ['1', '2', '3'],
  workerType: 'Standard_D4s_v3',
  smallType: 'Standard_D2s_v3',
  largeType: 'Standard_D8s_v3',
  typeField: 'vmSize',
  instanceType,
  sizes: { pattern: /(?<=^Standard_[A-Z]+)\d+/, ladder: ['2', '4', '8', '16'] },
  providerId: ({ machine }) => `azure://${GROUP}/providers/Microsoft.Compute/virtualMachines/${machine}`,
  nodeName: ({ machine }) => machine,
  zoneLabel: ({ region, zone }) => `${region}-${zone}`,
  refusal,
  clues: {
    certain: /AzureMachine|"type":"Azure"|(?:nodepool|cluster) azure|azure:\/\/|Standard_[A-Z]/,
    words: /\b(?:azure|capz|aro)\b/i,
  },
  balancingIgnoredLabels: ['topology.disk.csi.azure.com/zone', 'agentpool', 'kubernetes.azure.com/agentpool'],
  storage: {
    driver: 'disk.csi.azure.com',
    inTreeName: 'kubernetes.io/azure-disk',
    zoneLabel: 'topology.disk.csi.azure.com/zone',
    pinsByZoneLabel: true,
    // openshift/csi-operator 4.21: assets/overlays/azure-disk/base/storageclass.yaml.
    classes: ['managed-csi'],
  },
  machineApi,
  // cluster-api-provider-azure v1.26: azuremachinetemplate_webhook.go, ValidateUpdate; azuremachine_controller.go, reconcileNormal.
  clusterApi: {
    kindPrefix: 'Azure',
    versions: ['v1beta1'],
    typeField: 'vmSize',
    immutable:
      'AzureMachineTemplate.spec.template.spec: Invalid value: "object": AzureMachineTemplate spec.template.spec field is immutable. Please create new resource instead.',
    terminal: ['invalid'],
    whenStopped: 'unnoticed',
    whenLost: { failure: (providerId) => `VM with provider id "${providerId}" has been deleted` },
  },
  hypershift: {
    hostedFields: (location) => ({ location, subnetID: 'demo-subnet' }),
  },
};
