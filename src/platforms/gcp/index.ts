import type { LaunchRefusal, PlatformDefinition } from '../platform';
import { instanceType } from './instance-types';
import { machineApi } from './machine-api';

function refusal(reason: LaunchRefusal, type: string): string {
  if (reason === 'invalid') return `Error 400: Machine type with name '${type}' does not exist.`;
  if (reason === 'quota') return `QUOTA_EXCEEDED: Another ${type} would exceed quota 'CPUS'.`;
  return `ZONE_RESOURCE_POOL_EXHAUSTED: The zone has no ${type} capacity left.`;
}

export const gcp: PlatformDefinition = {
  title: 'GCP',
  region: 'us-central1',
  zones: ['us-central1-a', 'us-central1-b', 'us-central1-c'],
  regionOf: (zone) => zone.replace(/(?<=\d)-?[a-z]$/, ''),
  workerType: 'n2-standard-4',
  smallType: 'n2-standard-2',
  largeType: 'n2-standard-8',
  typeField: 'machineType',
  instanceType,
  sizes: { pattern: /(?<=-)\d+$/, ladder: ['2', '4', '8', '16'] },
  providerId: ({ zone, machine }) => `gce://demo/${zone}/${machine}`,
  nodeName: ({ machine }) => machine,
  zoneLabel: ({ zone }) => zone,
  refusal,
  clues: {
    certain: /GCPMachine|"type":"GCP"|gce:\/\/|\b[a-z]\d[a-z]?-(?:standard|highmem|highcpu)-\d/,
    words: /\b(?:gcp|capg|google cloud)\b/i,
  },
  balancingIgnoredLabels: ['topology.gke.io/zone'],
  storage: {
    driver: 'pd.csi.storage.gke.io',
    inTreeName: 'kubernetes.io/gce-pd',
    zoneLabel: 'topology.gke.io/zone',
    pinsByZoneLabel: true,
    // openshift/gcp-pd-csi-driver-operator 4.21: assets/storageclass.yaml and storageclass_ssd.yaml.
    classes: ['standard-csi', 'ssd-csi'],
  },
  machineApi,
  // cluster-api-provider-gcp v1.12: gcpmachinetemplate_webhook.go, ValidateUpdate; gcpmachine_controller.go, reconcile; createOrGetInstance.
  clusterApi: {
    kindPrefix: 'GCP',
    versions: ['v1beta1'],
    typeField: 'instanceType',
    immutable: 'spec: Forbidden: cannot be modified',
    whenStopped: { failure: 'GCPMachine instance state TERMINATED is unexpected' },
    whenLost: 'relaunch',
  },
  hypershift: {
    hostedFields: (region) => ({ region }),
  },
};
