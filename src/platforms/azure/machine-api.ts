import type { MachineApiProvider } from '../platform';
import { defaults, launchProblem, validate } from './provider-spec';

// openshift/machine-api-provider-azure. The default type is from machine-api-operator 951196122, pkg/webhooks.

const kind = 'AzureMachineProviderSpec';

export const machineApi: MachineApiProvider = {
  kind,
  defaultType: 'Standard_D4s_v3',
  providerFields: ({ cluster, role, region, zone }) => ({
    ...defaults({}, { cluster }, () => false),
    ...(role === 'master' && { internalLoadBalancer: `${cluster}-internal` }),
    kind,
    location: region,
    osDisk: { diskSizeGB: 128, managedDisk: { storageAccountType: 'Premium_LRS' }, osType: 'Linux' },
    resourceGroup: `${cluster}-rg`,
    zone,
  }),
  defaults,
  validate,
  namesUserData: 'always',
  launchProblem,
  isSpot: ({ spotVMOptions }) => Boolean(spotVMOptions),
  regionPath: 'location',
  zonePath: 'zone',
  withoutBootImage: ({ image, ...rest }) => rest,
  setSuffix: ({ region, zone }) => region + zone,
  retried: [],
  awaitsRunning: false,
  stateNames: {
    pending: 'Creating',
    running: 'Running',
    stopped: 'Stopped',
    'shutting-down': 'Deleting',
    terminated: 'Deleting',
  },
  providerStatus: ({ providerId }, state) => ({ vmId: providerId.replace('azure://', ''), vmState: state }),
  launchError: (machine, message) => `failed to reconcile machine "${machine}": ${message}`,
};
