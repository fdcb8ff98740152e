import type { Switch } from '../../../versions/switch';

// How the webhook and the providers read a `providerSpec`.

const OPERATOR = 'openshift/machine-api-operator';
const AWS_PROVIDER = 'openshift/machine-api-provider-aws';

function toggle(
  name: string,
  before: string,
  after: string,
  [repo, openshift, commit]: [string, string, string],
): Switch<boolean> {
  return {
    name,
    component: 'machine-api',
    values: [
      { value: false, means: before },
      { value: true, means: after },
    ],
    changes: [{ to: true, repo, commit, openshift }],
  };
}

export const NAMES_USER_DATA = toggle(
  'mapiNamesUserData',
  'On AWS, a userDataSecret with an empty name is let through, and the Machine never launches.',
  'On AWS, a userDataSecret with an empty name becomes worker-user-data, and an edit that empties it is refused.',
  [OPERATOR, '4.19', 'd97773501'],
);

export const CHECKS_PARTITION = toggle(
  'mapiChecksPartition',
  'On AWS, placementGroupPartition is an unknown field.',
  'The webhook wants a placementGroupPartition from 1 to 7, and a placement group with it.',
  [OPERATOR, '4.17', 'b5a32462f'],
);

export const CHECKS_RESERVATION = toggle(
  'mapiChecksReservation',
  'On AWS, the webhook lets any capacityReservationId through.',
  'The webhook refuses a capacityReservationId that is not cr- and 17 hex digits.',
  [OPERATOR, '4.18', '0ee855d49'],
);

export const WARNS_OF_UNUSED_REFERENCES = toggle(
  'mapiWarnsOfUnusedReferences',
  "On AWS, a subnet's ARN, and an instance profile's ARN or filters, are ignored in silence.",
  'The webhook warns that they cannot be used.',
  [OPERATOR, '4.19', '4f3670ce0'],
);

export const CHECKS_MARKET_TYPE = toggle(
  'mapiChecksMarketType',
  'On AWS, marketType is unknown to the webhook.',
  'The webhook refuses a marketType that contradicts spotMarketOptions, and CapacityBlock without a reservation.',
  [OPERATOR, '4.19', '902ba24bd'],
);

export const REFUSES_RESERVED_SPOT = toggle(
  'mapiRefusesReservedSpot',
  'On AWS, the webhook lets through a spot instance with a capacity reservation, and any marketType.',
  'The webhook refuses both.',
  [OPERATOR, '4.19', '2fab37224'],
);

export const CHECKS_CPU_OPTIONS = toggle(
  'mapiChecksCpuOptions',
  'On AWS, cpuOptions is an unknown field.',
  'The webhook refuses empty cpuOptions, and an unknown confidentialCompute.',
  [OPERATOR, '4.21', '4d91e07b3'],
);

export const CHECKS_THROUGHPUT = toggle(
  'mapiChecksThroughput',
  "On AWS, the webhook ignores a volume's throughputMib.",
  'The webhook wants a throughputMib from 125 to 2000, and only on gp3.',
  [OPERATOR, '4.21', 'd9f44eb32'],
);

export const READS_MARKET_TYPE = toggle(
  'mapiReadsMarketType',
  'On AWS, only spotMarketOptions asks for a spot instance.',
  'marketType: Spot asks for one too.',
  [AWS_PROVIDER, '4.19', '5b06b6906'],
);

export const LAUNCHES_BARE_SPOT = toggle(
  'mapiLaunchesBareSpot',
  'An AWS provider that reads marketType panics on Spot without spotMarketOptions.',
  'It launches a spot instance at the default price.',
  [AWS_PROVIDER, '4.19', '79ac1dde3'],
);

export const TAKES_HYPERDISK = toggle(
  'mapiTakesHyperdisk',
  'On GCP, the webhook refuses the disk type hyperdisk-balanced.',
  'The webhook takes hyperdisk-balanced.',
  [OPERATOR, '4.16', '8014a3b73'],
);

export const TAKES_GCP_SPOT = toggle(
  'mapiTakesGcpSpot',
  'On GCP, provisioningModel is an unknown field, and the instance is a standard one.',
  'provisioningModel: Spot asks for a spot instance. The webhook refuses another value, or preemptible with it.',
  [OPERATOR, '4.21', 'fe5205455'],
);

export const IMAGES_BOOT_DISK_ONLY = toggle(
  'mapiImagesBootDiskOnly',
  'On GCP, every disk without an image gets the default one.',
  'Only a boot disk gets the default image.',
  [OPERATOR, '4.22', '211fee16d'],
);

export const DEFAULTS_AZURE_MARKETPLACE = toggle(
  'mapiDefaultsAzureMarketplace',
  "On Azure, the default image is in the cluster's own gallery.",
  'The default image is from the marketplace.',
  [OPERATOR, '4.21', '02eeb5484'],
);

export const KEEPS_CONFIDENTIAL_GALLERY = toggle(
  'mapiKeepsConfidentialGallery',
  'On Azure, a securityProfile makes no difference to the default image.',
  "A spec with a securityProfile defaults to the gallery's second-generation image.",
  [OPERATOR, '4.23', '0e9cb0c55'],
);
