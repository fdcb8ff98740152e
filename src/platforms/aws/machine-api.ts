import type { MachineApiProvider } from '../platform';

// openshift/machine-api-provider-aws. The default type is from machine-api-operator 951196122, pkg/webhooks.

const kind = 'AWSMachineProviderConfig';

export const machineApi: MachineApiProvider = {
  kind,
  defaultType: 'm5.large',
  providerFields: ({ cluster, role, region, zone }) => ({
    ami: { id: 'ami-0123456789abcdef0' },
    iamInstanceProfile: { id: `${cluster}-${role}-profile` },
    kind,
    placement: { availabilityZone: zone, region },
    subnet: { filters: [{ name: 'tag:Name', values: [`${cluster}-subnet-private-${zone}`] }] },
  }),
  regionPath: 'placement.region',
  zonePath: 'placement.availabilityZone',
  // Without a zone, the subnet would decide.
  defaultZone: (region) => `${region}a`,
  setSuffix: ({ zone }) => zone,
  retried: ['capacity'],
  awaitsRunning: true,
  stateNames: {
    pending: 'pending',
    running: 'running',
    stopped: 'stopped',
    'shutting-down': 'shutting-down',
    terminated: 'terminated',
  },
  providerStatus: ({ providerId }, state) => ({ instanceId: providerId.split('/').at(-1), instanceState: state }),
  launchError: (_, message) => `error launching instance: ${message}`,
};
