import { CLUSTER_NAME_LABEL, INFRA_GROUP } from '../../cluster-api/api/names';
import type { MachineSpec, MachineTemplate } from '../../cluster-api/api/types';
import type { Kind } from '../../../api/kind';
import { MapiMachines } from '../../machine-api/api/kinds';
import { readProviderSpec } from '../../machine-api/api/provider-spec';
import type { MapiMachineSpec } from '../../machine-api/api/types';
import { isJsonObject, mergePatch, type JsonObject } from '../../../api/merge-patch';
import type { TemplateMeta } from '../../../api/object';
import { PLATFORMS } from '../../../platforms';
import { isPlaceholder, textIn } from '../../../platforms/fields';
import type { Reconcile } from '../../../runtime/reconcile';
import { REFUSES_OTHER_CREDENTIALS } from '../switches';
import {
  annotationsToCapi,
  annotationsToMapi,
  hooksToCapi,
  hooksToMapi,
  labelsToCapi,
  labelsToMapi,
  orAbsent,
  withoutCapiKeys,
} from './metadata';

// openshift/cluster-capi-operator 4716dec071, pkg/conversion: machine.go and aws.go in mapi2capi and capi2mapi.
// A set's template converts as a Machine does, so these take either.

export interface MapiTemplate {
  metadata?: TemplateMeta;
  spec?: MapiMachineSpec;
}

export interface Setting {
  clusterName: string;
  /** The value of the switch `migrationMapsDeleteAnnotation`. */
  mapsDelete: boolean;
}

const CREDENTIALS_SECRET = 'aws-cloud-credentials';
const NODE_DELETION_TIMEOUT_SECONDS = 10;

function fieldOf(parent: unknown, field: string): unknown {
  return isJsonObject(parent) ? parent[field] : undefined;
}

export function problemForCapi(spec: MapiMachineSpec | undefined, reconcile: Reconcile): string | undefined {
  if (spec?.taints?.length) return 'spec.taints: Invalid value: taints are not currently supported';
  const { platform, kind } = readProviderSpec(spec);
  if (platform !== 'aws') return `spec.providerSpec.value: Invalid value: ${kind ?? 'it'} is not an AWS provider spec`;
  const secret = textIn(fieldOf(spec?.providerSpec?.value?.credentialsSecret, 'name') ?? CREDENTIALS_SECRET);
  if (secret === CREDENTIALS_SECRET || isPlaceholder(secret) || !reconcile.switchValue(REFUSES_OTHER_CREDENTIALS))
    return undefined;
  return `spec.providerSpec.value.credentialsSecret: Invalid value: ${JSON.stringify(secret)}: credential secret does not match the default of "${CREDENTIALS_SECRET}", manual conversion is necessary`;
}

export function problemForMapi({ version, deletion = {} }: MachineSpec): string | undefined {
  const unsupported = {
    version: version !== undefined,
    nodeDrainTimeout: deletion.nodeDrainTimeoutSeconds !== undefined,
    nodeVolumeDetachTimeout: deletion.nodeVolumeDetachTimeoutSeconds !== undefined,
    nodeDeletionTimeout:
      (deletion.nodeDeletionTimeoutSeconds ?? NODE_DELETION_TIMEOUT_SECONDS) !== NODE_DELETION_TIMEOUT_SECONDS,
  };
  const [field] = Object.entries(unsupported).find(([, present]) => present) ?? [];
  return field && `spec.${field}: Invalid value: ${field} is not supported`;
}

/** The spec of an AWSMachine, or of its template. */
export function infraSpecOf(spec: MapiMachineSpec | undefined): JsonObject {
  const value = spec?.providerSpec?.value;
  const converted = {
    ami: value?.ami,
    iamInstanceProfile: fieldOf(value?.iamInstanceProfile, 'id'),
    instanceType: value?.instanceType,
    providerID: spec?.providerID,
    spotMarketOptions: value?.spotMarketOptions,
    subnet: value?.subnet,
  };
  return mergePatch({}, converted);
}

export function machineToCapi(
  { metadata, spec }: MapiTemplate,
  infrastructure: { kind: Kind; name: string },
  { clusterName, mapsDelete }: Setting,
): Required<MachineTemplate> {
  const secret = fieldOf(spec?.providerSpec?.value?.userDataSecret, 'name');
  const { zone } = readProviderSpec(spec);
  const annotations = orAbsent({
    ...annotationsToCapi(metadata?.annotations, mapsDelete),
    ...spec?.metadata?.annotations,
    ...hooksToCapi(spec?.lifecycleHooks),
  });
  return {
    metadata: {
      labels: { ...labelsToCapi(metadata?.labels), ...spec?.metadata?.labels, [CLUSTER_NAME_LABEL]: clusterName },
      ...(annotations && { annotations }),
    },
    spec: {
      clusterName,
      bootstrap: { dataSecretName: typeof secret === 'string' ? secret : 'worker-user-data' },
      infrastructureRef: { apiGroup: INFRA_GROUP, kind: infrastructure.kind.kind, name: infrastructure.name },
      deletion: { nodeDeletionTimeoutSeconds: NODE_DELETION_TIMEOUT_SECONDS },
      ...(zone && { failureDomain: zone }),
      ...(spec?.providerID && { providerID: spec.providerID }),
    },
  };
}

/** Only the fields that `infraSpecOf` converts come back. The others stay as `base` has them. */
function providerValueOf(spec: MachineSpec, infraSpec: JsonObject, base: MapiMachineSpec | undefined): JsonObject {
  const { region = PLATFORMS.aws.region } = readProviderSpec(base);
  const kept = mergePatch(base?.providerSpec?.value ?? {}, { ami: null, subnet: null });
  return mergePatch(kept, {
    // The simulated provider needs no AMI, as a real one can look one up. The Machine API's webhook does.
    ami: infraSpec.ami ?? base?.providerSpec?.value?.ami ?? { id: 'ami-0123456789abcdef0' },
    apiVersion: MapiMachines.apiVersion,
    credentialsSecret: kept.credentialsSecret ?? { name: CREDENTIALS_SECRET },
    iamInstanceProfile: infraSpec.iamInstanceProfile ? { id: infraSpec.iamInstanceProfile } : null,
    instanceType: infraSpec.instanceType,
    kind: 'AWSMachineProviderConfig',
    placement: { availabilityZone: spec.failureDomain ?? null, region },
    spotMarketOptions: infraSpec.spotMarketOptions ?? null,
    subnet: infraSpec.subnet,
    userDataSecret: spec.bootstrap?.dataSecretName ? { name: spec.bootstrap.dataSecretName } : null,
  });
}

/** `base` is the mirror as it stands, or for a new one its set's template. */
export function machineToMapi(
  { metadata, spec }: MachineTemplate,
  infraSpec: JsonObject,
  base: MapiTemplate | undefined,
  { mapsDelete }: Setting,
): Required<MapiTemplate> {
  const annotations = orAbsent(annotationsToMapi(metadata?.annotations, mapsDelete));
  const forNode = {
    labels: orAbsent(withoutCapiKeys(metadata?.labels)),
    annotations: orAbsent(withoutCapiKeys(metadata?.annotations)),
  };
  return {
    metadata: { labels: labelsToMapi(metadata?.labels, base?.metadata?.labels), ...(annotations && { annotations }) },
    spec: {
      lifecycleHooks: hooksToMapi(metadata?.annotations),
      metadata: mergePatch({}, forNode),
      providerSpec: { value: providerValueOf(spec, infraSpec, base?.spec) },
      ...(spec.providerID && { providerID: spec.providerID }),
    },
  };
}
