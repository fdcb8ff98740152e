import { fieldsIn, isPlaceholder, listIn, textIn, type Fields } from '../fields';
import { CLUSTER_NAME, type Findings, type HasChange, type SpecChange } from '../platform';
import { found, invalid, isAmong, missing, notAmong, unknownFields } from '../webhook';

const FIELDS = `ami instanceType cpuOptions tags iamInstanceProfile keyName deviceIndex publicIp networkInterfaceType
  securityGroups subnet placement loadBalancers blockDevices spotMarketOptions metadataServiceOptions placementGroupName
  placementGroupPartition capacityReservationId marketType`;

const LATER_FIELDS = new Map<string, SpecChange>([
  ['placementGroupPartition', 'checksPartition'],
  ['marketType', 'checksMarketType'],
  ['cpuOptions', 'checksCpuOptions'],
]);

/** A zone of a region, or a Local or Wavelength Zone, at the end of a text. */
const ZONE = /[a-z]{2}(?:-[a-z]+){1,2}-\d(?:[a-z]|-[a-z\d-]+-\d[a-z]?)$/;

function unpopulated(path: string, expected: string = path): string {
  return missing(path, `expected providerSpec.${expected} to be populated`);
}

function unusable(spec: Fields, field: string, title: string, forms: readonly string[], usable: string): string[] {
  return forms
    .filter((form) => fieldsIn(spec[field])[form])
    .map((form) => `can't use providerSpec.${field}.${form}, only ${usable} can be used to reference ${title}`);
}

function partitionProblems(
  { placementGroupPartition: partition, placementGroupName }: Fields,
  has: HasChange,
): string[] {
  if (typeof partition !== 'number' || !has('checksPartition')) return [];
  return found(
    (partition < 1 || partition > 7) && 'must be between 1 and 7',
    !placementGroupName && 'is set but providerSpec.placementGroupName is empty',
  ).map((detail) => invalid('placementGroupPartition', partition, `providerSpec.placementGroupPartition ${detail}`));
}

function reservationProblems(spec: Fields, has: HasChange): string[] {
  const id = textIn(spec.capacityReservationId);
  if (!id) return [];
  return found(
    !/^cr-[\da-f]{17}$/.test(id) &&
      !isPlaceholder(id) &&
      has('checksReservation') &&
      `invalid value for capacityReservationId: "${id}", it must start with 'cr-' and be exactly 20 characters long with 17 hexadecimal characters`,
    spec.spotMarketOptions &&
      !spec.marketType &&
      has('refusesReservedSpot') &&
      'spotMarketOptions and capacityReservationID may not be used together',
  ).map((detail) => invalid('capacityReservationId', id, detail));
}

/** validateAWSInstanceMarketType, which stops at its first finding. */
function marketProblems(
  { marketType: type, spotMarketOptions, capacityReservationId }: Fields,
  has: HasChange,
): string[] {
  if (!type || !has('checksMarketType')) return [];
  const [detail] = found(
    spotMarketOptions && [
      type === 'CapacityBlock' &&
        'invalid marketType: marketType set to CapacityBlock and spotMarketOptions cannot be used together',
      type === 'OnDemand' &&
        'invalid marketType: setting marketType to OnDemand and spotMarketOptions cannot be used together',
    ],
    type === 'CapacityBlock' &&
      !capacityReservationId &&
      'capacityReservationID is required when CapacityBlock is provided',
    type === 'Spot' &&
      capacityReservationId &&
      has('refusesReservedSpot') &&
      'invalid marketType: marketType set to Spot and capacityReservationID may not be used together',
    !isAmong(type, ['OnDemand', 'Spot', 'CapacityBlock']) &&
      has('refusesReservedSpot') &&
      `invalid marketType: ${textIn(type)} valid values are: OnDemand, Spot, CapacityBlock and omitted`,
  );
  return found(detail && invalid('marketType', type, detail));
}

function throughputProblems(spec: Fields, has: HasChange): string[] {
  return listIn(spec.blockDevices).flatMap(({ ebs }, index) => {
    const { volumeType, throughputMib: rate } = fieldsIn(ebs);
    if (!volumeType || typeof rate !== 'number' || !has('checksThroughput')) return [];
    const detail =
      volumeType === 'gp3'
        ? (rate < 125 || rate > 2000) && 'must be a value between 125 and 2000'
        : 'only valid for gp3 volumes';
    return found(detail && invalid(`blockDevices[${index}].ebs.throughputMib`, rate, detail));
  });
}

function cpuProblems({ cpuOptions }: Fields, has: HasChange): string[] {
  if (!cpuOptions || !has('checksCpuOptions')) return [];
  const { confidentialCompute } = fieldsIn(cpuOptions);
  if (confidentialCompute === undefined)
    return [invalid('CPUOptions', '{}', 'At least one field must be set if cpuOptions is provided')];
  const allowed = ['Disabled', 'AMDEncryptedVirtualizationNestedPaging'];
  const detail = `Allowed values are ${allowed.join(', ')} and omitted`;
  return notAmong('CPUOptions.ConfidentialCompute', confidentialCompute, allowed, detail);
}

/** machine-api-operator 951196122, pkg/webhooks/machine_webhook.go, validateAWS. */
export function validate(spec: Fields, has: HasChange): Findings {
  const { region, tenancy } = fieldsIn(spec.placement);
  const { id, arn, filters } = fieldsIn(spec.subnet);
  const tags = listIn(spec.tags).map(({ name }) => textIn(name));
  const repeated = [...new Set(tags.filter((name, index) => tags.indexOf(name) < index))].join(',');
  const problems = found(
    typeof fieldsIn(spec.ami).id !== 'string' && unpopulated('ami', 'ami.id'),
    !region && unpopulated('placement.region'),
    !spec.instanceType && unpopulated('instanceType'),
    ['userDataSecret', 'credentialsSecret'].map((field) => !spec[field] && unpopulated(field)),
    spec.userDataSecret &&
      !fieldsIn(spec.userDataSecret).name &&
      has('namesUserData') &&
      missing('userDataSecret.name', 'expected providerSpec.userDataSecret.name to be provided'),
    reservationProblems(spec, has),
    marketProblems(spec, has),
    throughputProblems(spec, has),
    notAmong(
      'tenancy',
      tenancy,
      ['default', 'dedicated', 'host'],
      'Invalid providerSpec.tenancy, the only allowed options are: default, dedicated, host, or omitted',
    ),
    partitionProblems(spec, has),
    notAmong(
      'networkInterfaceType',
      spec.networkInterfaceType,
      ['ENA', 'EFA'],
      'Valid values are: ENA, EFA and omitted',
    ),
    notAmong(
      'metadataServiceOptions.authentication',
      fieldsIn(spec.metadataServiceOptions).authentication,
      ['Optional', 'Required'],
      "Allowed values are either 'Optional' or 'Required'",
    ),
    cpuProblems(spec, has),
  );
  const warnings = found(
    unknownFields(spec, FIELDS, (name) => {
      const change = LATER_FIELDS.get(name);
      return change !== undefined && !has(change);
    }),
    unusable(spec, 'ami', 'AMI', ['arn', 'filters'], 'providerSpec.ami.id'),
    [
      ...unusable(spec, 'subnet', 'Subnet', ['arn'], 'providerSpec.subnet.id or providerSpec.subnet.filters'),
      ...unusable(
        spec,
        'iamInstanceProfile',
        'IAMInstanceProfile',
        ['arn', 'filters'],
        'providerSpec.iamInstanceProfile.id',
      ),
    ].filter(() => has('warnsOfUnusedReferences')),
    !id &&
      !arn &&
      !filters &&
      'providerSpec.subnet: No subnet has been provided. Instances may be created in an unexpected subnet and may not join the cluster.',
    !spec.iamInstanceProfile &&
      'providerSpec.iamInstanceProfile: no IAM instance profile provided: nodes may be unable to join the cluster',
    repeated && `providerSpec.tags: duplicated tag names (${repeated}): only the first value will be used.`,
  );
  return { problems, warnings };
}

/** Only the simulated region's zones are known. No real region has one past f. */
function zoneExists(zone: string, region: string): boolean {
  if (isPlaceholder(zone + region)) return true;
  const letters = region === 'us-east-2' ? /^[a-c]$/ : /^[a-f]$/;
  return zone.startsWith(region) && (letters.test(zone.slice(region.length)) || zone[region.length] === '-');
}

/** The installer ends a subnet's name with its zone. Of any other name, only the starting cluster's cloud can tell. */
function subnetFound(name: string, zone: string, region: string, cluster: string): boolean {
  const own = ZONE.exec(name.slice(Math.max(0, name.lastIndexOf(region))))?.[0];
  if (isPlaceholder(name + zone + region)) return true;
  return own ? zoneExists(own, region) && (!zone || own === zone) : cluster !== CLUSTER_NAME;
}

function isMalformed(id: string, prefix: string): boolean {
  return !id.startsWith(prefix) && !isPlaceholder(id);
}

/** machine-api-provider-aws 10718580c, pkg/actuators/machine/instances.go: getAMI, getSubnetIDs and launchInstance. */
export function launchProblem(spec: Fields, { cluster }: { cluster: string }): string | undefined {
  const [ami, subnet, placement] = [fieldsIn(spec.ami), fieldsIn(spec.subnet), fieldsIn(spec.placement)];
  const [zone, region] = [textIn(placement.availabilityZone), textIn(placement.region)];
  if (ami.id === undefined && !ami.filters) return 'error getting AMI: AMI ID or AMI filters need to be specified';
  if (!subnet.id && zone && !zoneExists(zone, region))
    return `error getting subnet IDs: error describing availability zones: InvalidParameterValue: Invalid availability zone: [${zone}]`;
  const names = listIn(subnet.filters).flatMap(({ name, values }) =>
    name === 'tag:Name' && Array.isArray(values) ? values.map(textIn) : [],
  );
  if (!subnet.id && names.length > 0 && !names.some((name) => subnetFound(name, zone, region, cluster)))
    return 'error getting subnet IDs: no subnet IDs were found';
  if (ami.id !== undefined && isMalformed(textIn(ami.id), 'ami-'))
    return `error launching instance: Invalid id: "${textIn(ami.id)}" (expecting "ami-...")`;
  return subnet.id && isMalformed(textIn(subnet.id), 'subnet-')
    ? `error launching instance: The subnet ID '${textIn(subnet.id)}' does not exist`
    : undefined;
}
