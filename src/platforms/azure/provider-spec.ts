import { fieldsIn, isPlaceholder, textIn, type Fields } from '../fields';
import type { Findings, HasChange } from '../platform';
import { found, invalid, missing, notAmong, secretProblems, unknownFields } from '../webhook';

// machine-api-operator 951196122, pkg/webhooks/machine_webhook.go: defaultAzure and validateAzure.

const FIELDS = `location vmSize image osDisk dataDisks sshPublicKey publicIP tags securityGroup applicationSecurityGroups
  subnet publicLoadBalancer internalLoadBalancer natRule managedIdentity vnet zone networkResourceGroup resourceGroup
  spotVMOptions securityProfile ultraSSDCapability acceleratedNetworking availabilitySet diagnostics
  capacityReservationGroupID`;
const MARKETPLACE = ['Offer', 'Publisher', 'SKU', 'Version'];

function isBlank(image: unknown): boolean {
  return !Object.values(fieldsIn(image)).some(Boolean);
}

function defaultImage({ securityProfile }: Fields, cluster: string, has: HasChange): Fields {
  const gallery = `/resourceGroups/${cluster}-rg/providers/Microsoft.Compute/galleries/gallery_${cluster.replaceAll('-', '_')}`;
  const inGallery = (name: string): Fields => ({ resourceID: `${gallery}/images/${name}/versions/latest` });
  if (!has('defaultsAzureMarketplace')) return inGallery(cluster);
  return securityProfile && has('keepsConfidentialGallery')
    ? inGallery(`${cluster}-gen2`)
    : { offer: 'aro4', publisher: 'azureopenshift', sku: 'aro_420', version: '9.6.20251015' };
}

export function defaults(spec: Fields, { cluster }: { cluster: string }, has: HasChange): Fields {
  const { name, namespace } = fieldsIn(spec.credentialsSecret);
  return {
    ...(!spec.vnet && !spec.subnet && { vnet: `${cluster}-vnet`, subnet: `${cluster}-worker-subnet` }),
    ...(isBlank(spec.image) && { image: defaultImage(spec, cluster, has) }),
    credentialsSecret: { name: name || 'azure-cloud-credentials', namespace: namespace || 'openshift-machine-api' },
  };
}

function imageProblems(image: Fields): string[] {
  const absent = MARKETPLACE.filter((part) => !image[part.toLowerCase()]);
  if (isBlank(image)) return [missing('image', 'an image reference must be provided')];
  if (!image.resourceID) return absent.map((part) => missing(`image.${part}`, `${part} must be provided`));
  return found(
    absent.length < MARKETPLACE.length &&
      missing(
        'image.resourceID',
        `resourceID is already specified, other fields such as [${MARKETPLACE.join(', ')}] should not be set`,
      ),
  );
}

export function validate(spec: Fields): Findings {
  const { diskSizeGB = 0, cachingType = '', diskSettings } = fieldsIn(spec.osDisk);
  const storage = fieldsIn(diskSettings).ephemeralStorageLocation;
  const problems = found(
    !spec.vmSize && missing('vmSize', 'vmSize should be set to one of the supported Azure VM sizes'),
    spec.vnet && !spec.subnet && missing('subnet', 'must provide a subnet when a virtual network is specified'),
    spec.subnet && !spec.vnet && missing('vnet', 'must provide a virtual network when supplying subnets'),
    imageProblems(fieldsIn(spec.image)),
    secretProblems(spec),
    !(Number(diskSizeGB) > 0 && Number(diskSizeGB) < 32768) &&
      invalid('osDisk.diskSizeGB', diskSizeGB, 'diskSizeGB must be greater than zero and less than 32768'),
    notAmong(
      'osDisk.diskSettings.ephemeralStorageLocation',
      storage,
      ['Local'],
      'osDisk.diskSettings.ephemeralStorageLocation can either be omitted or set to Local',
    ),
    notAmong(
      'osDisk.cachingType',
      cachingType,
      ['None', 'ReadOnly', 'ReadWrite'],
      'osDisk.cachingType can be only None, ReadOnly, ReadWrite or omitted',
    ),
    storage === 'Local' &&
      cachingType !== 'ReadOnly' &&
      invalid('osDisk.cachingType', cachingType, 'Instances using an ephemeral OS disk support only Readonly caching'),
    notAmong(
      'ultraSSDCapability',
      spec.ultraSSDCapability,
      ['Enabled', 'Disabled'],
      'ultraSSDCapability can be only Enabled, Disabled or omitted',
    ),
  );
  return { problems, warnings: unknownFields(spec, FIELDS) };
}

/** Azure refuses the VM, and the provider fails the Machine on that. */
export function launchProblem(spec: Fields, { name }: { name: string }): string | undefined {
  const zone = textIn(spec.zone);
  if (/^[1-4]?$/.test(zone) || isPlaceholder(zone)) return undefined;
  return `failed to reconcile machine "${name}": InvalidAvailabilityZone: Location ${textIn(spec.location)} has no zone ${zone}.`;
}
