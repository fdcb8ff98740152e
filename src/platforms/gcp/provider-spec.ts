import { isPlaceholder, listIn, textIn, type Fields } from '../fields';
import type { Findings, HasChange } from '../platform';
import { found, invalid, isAmong, missing, notAmong, secretProblems, unknownFields } from '../webhook';

// machine-api-operator 951196122, pkg/webhooks/machine_webhook.go: defaultGCP and validateGCP.

const FIELDS = `canIPForward deletionProtection disks labels gcpMetadata networkInterfaces serviceAccounts tags targetPools
  machineType region zone projectID gpus preemptible provisioningModel onHostMaintenance restartPolicy
  shieldedInstanceConfig confidentialCompute resourceManagerTags`;
const DISK_TYPES = ['pd-balanced', 'pd-ssd', 'pd-standard'];
const IMAGE = 'projects/rhcos-cloud/global/images/rhcos-414-92-202307070025-0-gcp-x86-64';

function defaultedDisk(disk: Fields, has: HasChange): Fields {
  const getsImage = !disk.image && (disk.boot === true || !has('imagesBootDiskOnly'));
  return { ...disk, type: disk.type || 'pd-standard', ...(getsImage && { image: IMAGE }) };
}

export function defaults(spec: Fields, { cluster }: { cluster: string }, has: HasChange): Fields {
  const fallbacks: Record<string, unknown[]> = {
    networkInterfaces: [{ network: `${cluster}-network`, subnetwork: `${cluster}-worker-subnet` }],
    disks: [{ autoDelete: true, boot: true, image: IMAGE, sizeGb: 128, type: 'pd-standard' }],
    tags: [`${cluster}-worker`],
  };
  return {
    ...Object.fromEntries(Object.entries(fallbacks).filter(([field]) => listIn(spec[field]).length === 0)),
    ...(listIn(spec.disks).length > 0 && { disks: listIn(spec.disks).map((disk) => defaultedDisk(disk, has)) }),
    credentialsSecret: spec.credentialsSecret ?? { name: 'gcp-cloud-credentials' },
  };
}

function eachOf(spec: Fields, field: string, noun: string, check: (item: Fields, path: string) => string[]): string[] {
  const items = listIn(spec[field]);
  if (items.length === 0) return [missing(field, `at least 1 ${noun} is required`)];
  return items.flatMap((item, index) => check(item, `${field}[${index}]`));
}

function diskProblems({ sizeGb, type }: Fields, path: string, has: HasChange): string[] {
  const types =
    isAmong(type, DISK_TYPES) || !has('takesHyperdisk') ? DISK_TYPES : ['hyperdisk-balanced', ...DISK_TYPES];
  return found(
    sizeGb && Number(sizeGb) < 16 && invalid(`${path}.sizeGb`, sizeGb, 'must be at least 16GB in size'),
    Number(sizeGb) > 65536 &&
      invalid(`${path}.sizeGb`, sizeGb, 'exceeding maximum GCP disk size limit, must be below 65536'),
    !isAmong(type, types) &&
      `providerSpec.${path}.type: Unsupported value: "${textIn(type)}": supported values: "${types.join('", "')}"`,
  );
}

export function validate(spec: Fields, has: HasChange): Findings {
  const model = spec.provisioningModel && has('takesGcpSpot') ? spec.provisioningModel : undefined;
  const [zone, region, accounts] = [textIn(spec.zone), textIn(spec.region), listIn(spec.serviceAccounts)];
  const hasGpus = listIn(spec.gpus).length > 0 || textIn(spec.machineType).startsWith('a2-');
  const problems = found(
    !region && missing('region', 'region is required'),
    !zone.startsWith(region) &&
      !isPlaceholder(zone + region) &&
      invalid('zone', zone, `zone not in configured region (${region})`),
    !spec.machineType && missing('machineType', 'machineType should be set to one of the supported GCP machine types'),
    notAmong(
      'onHostMaintenance',
      spec.onHostMaintenance,
      ['Migrate', 'Terminate'],
      'onHostMaintenance must be either Migrate or Terminate.',
    ),
    notAmong('restartPolicy', spec.restartPolicy, ['Never', 'Always'], 'restartPolicy must be either Never or Always.'),
    notAmong(
      'provisioningModel',
      model,
      ['Spot'],
      'provisioningModel must be "Spot" or omit for standard provisioning',
    ),
    spec.preemptible &&
      model === 'Spot' &&
      'providerSpec.provisioningModel: Forbidden: preemptible cannot be used together with "Spot" provisioning model',
    hasGpus &&
      spec.onHostMaintenance === 'Migrate' &&
      'providerSpec.onHostMaintenance: Forbidden: When GPUs are specified or using machineType with pre-attached GPUs(A2 machine family), onHostMaintenance must be set to Terminate.',
    eachOf(spec, 'networkInterfaces', 'network interface', (item, path) =>
      found(
        ['network', 'subnetwork'].map((field) => !item[field] && missing(`${path}.${field}`, `${field} is required`)),
      ),
    ),
    eachOf(spec, 'disks', 'disk', (disk, path) => diskProblems(disk, path, has)),
    accounts.length > 1 &&
      invalid(
        'serviceAccounts',
        `${accounts.length} service accounts supplied`,
        'exactly 1 service account must be supplied',
      ),
    accounts.length === 1 && [
      !accounts[0]?.email && missing('serviceAccounts[0].email', 'email is required'),
      listIn(accounts[0]?.scopes).length === 0 && missing('serviceAccounts[0].scopes', 'at least 1 scope is required'),
    ],
    secretProblems(spec),
  );
  const warnings = found(
    unknownFields(spec, FIELDS, (name) => name === 'provisioningModel' && !has('takesGcpSpot')),
    accounts.length === 0 &&
      'providerSpec.serviceAccounts: no service account provided: nodes may be unable to join the cluster',
  );
  return { problems, warnings };
}

/** machine-api-provider-gcp 065e2b60, pkg/cloud/gcp/actuators/machine/reconciler.go, exists. No region has a zone past f. */
export function launchProblem(spec: Fields): string | undefined {
  const zone = textIn(spec.zone);
  return /^$|\d-(?:[a-f]|ai\d[a-z])$/.test(zone) || isPlaceholder(zone) ? undefined : `${zone}: Zone does not exist`;
}
