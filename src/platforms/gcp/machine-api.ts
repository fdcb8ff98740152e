import { listIn } from '../fields';
import type { MachineApiProvider } from '../platform';
import { defaults, launchProblem, validate } from './provider-spec';

// openshift/machine-api-provider-gcp. The default type is from machine-api-operator 951196122, pkg/webhooks.

const kind = 'GCPMachineProviderSpec';

export const machineApi: MachineApiProvider = {
  kind,
  defaultType: 'n1-standard-4',
  providerFields: ({ cluster, region, zone }) => ({
    ...defaults({}, { cluster }, () => false),
    kind,
    projectID: cluster,
    region,
    serviceAccounts: [
      {
        email: `${cluster}-w@${cluster}.iam.gserviceaccount.com`,
        scopes: ['https://www.googleapis.com/auth/cloud-platform'],
      },
    ],
    zone,
  }),
  defaults,
  validate,
  launchProblem,
  isSpot: ({ preemptible, provisioningModel }, has) =>
    preemptible === true || (provisioningModel === 'Spot' && has('takesGcpSpot')),
  regionPath: 'region',
  zonePath: 'zone',
  withoutBootImage: (value) => ({ ...value, disks: listIn(value.disks).map(({ image, ...disk }) => disk) }),
  setSuffix: ({ zone }) => zone.slice(-1),
  retried: ['capacity'],
  awaitsRunning: true,
  stateNames: {
    pending: 'PROVISIONING',
    running: 'RUNNING',
    stopped: 'TERMINATED',
    'shutting-down': 'STOPPING',
    terminated: 'TERMINATED',
  },
  providerStatus: ({ machine }, state) => ({ instanceId: machine, instanceState: state }),
  launchError: (_, message) => `error launching instance: ${message}`,
};
