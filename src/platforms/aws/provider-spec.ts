import { fieldsIn, isPlaceholder, listIn, textIn, type Fields } from '../fields';
import { CLUSTER_NAME, type Findings } from '../platform';
import { found, invalid, missing, notAmong, unknownFields } from '../webhook';

const FIELDS = `ami instanceType cpuOptions tags iamInstanceProfile keyName deviceIndex publicIp networkInterfaceType
  securityGroups subnet placement loadBalancers blockDevices spotMarketOptions metadataServiceOptions placementGroupName
  placementGroupPartition capacityReservationId marketType`;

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

/** machine-api-operator 951196122, pkg/webhooks/machine_webhook.go, validateAWS. */
export function validate(spec: Fields): Findings {
  const { region, tenancy } = fieldsIn(spec.placement);
  const { id, arn, filters } = fieldsIn(spec.subnet);
  const { capacityReservationId: reservation, placementGroupPartition: partition } = spec;
  const tags = listIn(spec.tags).map(({ name }) => textIn(name));
  const repeated = [...new Set(tags.filter((name, index) => tags.indexOf(name) < index))].join(',');
  const problems = found(
    typeof fieldsIn(spec.ami).id !== 'string' && unpopulated('ami', 'ami.id'),
    !region && unpopulated('placement.region'),
    !spec.instanceType && unpopulated('instanceType'),
    ['userDataSecret', 'credentialsSecret'].map((field) => !spec[field] && unpopulated(field)),
    reservation &&
      spec.spotMarketOptions &&
      !spec.marketType &&
      invalid(
        'capacityReservationId',
        reservation,
        'spotMarketOptions and capacityReservationID may not be used together',
      ),
    notAmong(
      'tenancy',
      tenancy,
      ['default', 'dedicated', 'host'],
      'Invalid providerSpec.tenancy, the only allowed options are: default, dedicated, host, or omitted',
    ),
    typeof partition === 'number' &&
      (partition < 0 || partition > 7) &&
      invalid('placementGroupPartition', partition, 'providerSpec.placementGroupPartition must be between 1 and 7'),
    partition &&
      !spec.placementGroupName &&
      invalid(
        'placementGroupPartition',
        partition,
        'providerSpec.placementGroupPartition is set but providerSpec.placementGroupName is empty',
      ),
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
  );
  const warnings = found(
    unknownFields(spec, FIELDS),
    unusable(spec, 'ami', 'AMI', ['arn', 'filters'], 'providerSpec.ami.id'),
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
