import { fieldsIn, textIn, type Fields } from '../fields';
import { launchProblem, validate } from './provider-spec';
import type { MachineApiProvider } from '../platform';

// openshift/machine-api-provider-aws. The default type is from machine-api-operator 951196122, pkg/webhooks.

const kind = 'AWSMachineProviderConfig';

function zoneFields({ cluster, zone }: { cluster: string; zone: string }): Fields {
  return { subnet: { filters: [{ name: 'tag:Name', values: [`${cluster}-subnet-private-${zone}`] }] } };
}

export const machineApi: MachineApiProvider = {
  kind,
  defaultType: 'm5.large',
  providerFields: ({ cluster, role, region, zone }) => ({
    ami: { id: 'ami-0123456789abcdef0' },
    iamInstanceProfile: { id: `${cluster}-${role}-profile` },
    kind,
    placement: { availabilityZone: zone, region },
    ...zoneFields({ cluster, zone }),
  }),
  defaults: ({ placement, credentialsSecret }, { region }) => ({
    placement: { region: fieldsIn(placement).region || region },
    credentialsSecret: credentialsSecret ?? { name: 'aws-cloud-credentials' },
  }),
  validate,
  namesUserData: 'once-fixed',
  launchProblem,
  // pkg/actuators/machine/instances.go, getInstanceMarketOptionsRequest.
  panicsOn: ({ spotMarketOptions, marketType }, has) =>
    marketType === 'Spot' && !spotMarketOptions && has('readsMarketType') && !has('launchesBareSpot'),
  isSpot: ({ spotMarketOptions, marketType }, has) =>
    Boolean(spotMarketOptions) || (marketType === 'Spot' && has('readsMarketType')),
  launchedId: ({ instanceId }) => textIn(instanceId) || undefined,
  zoneFields,
  regionPath: 'placement.region',
  zonePath: 'placement.availabilityZone',
  withoutBootImage: ({ ami, ...rest }) => rest,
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
