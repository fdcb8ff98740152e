import type { LaunchRefusal, PlatformDefinition } from '../platform';
import { hypershift } from './hypershift';
import { instanceType } from './instance-types';
import { machineApi } from './machine-api';

function refusal(reason: LaunchRefusal, type: string): string {
  if (reason === 'invalid') return `InvalidParameterValue: Invalid value '${type}' for InstanceType.`;
  if (reason === 'quota') return `VcpuLimitExceeded: The account's vCPU limit leaves no room for another ${type}.`;
  return `InsufficientInstanceCapacity: The zone has no ${type} capacity left.`;
}

export const aws: PlatformDefinition = {
  title: 'AWS',
  region: 'us-east-2',
  zones: ['us-east-2a', 'us-east-2b', 'us-east-2c'],
  regionOf: (zone) => zone.replace(/(?<=\d)-?[a-z]$/, ''),
  workerType: 'm6i.xlarge',
  smallType: 'm5.large',
  largeType: 'm5.2xlarge',
  typeField: 'instanceType',
  instanceType,
  sizes: { pattern: /(?<=\.)\w+$/, ladder: ['large', 'xlarge', '2xlarge', '4xlarge'] },
  spotNoticeMs: 120_000,
  providerId: ({ zone, id }) => `aws:///${zone}/i-${id}`,
  nodeName: ({ address, region }) => `ip-${address.replaceAll('.', '-')}.${region}.compute.internal`,
  zoneLabel: ({ zone }) => zone,
  refusal,
  clues: { certain: /AWSMachine|aws:\/\/|\b[a-z]\d[a-z]*\.\d*x?large\b/, words: /\b(?:aws|capa|ec2|rosa)\b/i },
  balancingIgnoredLabels: [
    'topology.ebs.csi.aws.com/zone',
    'lifecycle',
    'k8s.amazonaws.com/eniConfig',
    'eks.amazonaws.com/nodegroup',
    'alpha.eksctl.io/nodegroup-name',
    'alpha.eksctl.io/instance-id',
    'topology.k8s.aws/zone-id',
  ],
  storage: {
    driver: 'ebs.csi.aws.com',
    inTreeName: 'kubernetes.io/aws-ebs',
    zoneLabel: 'topology.ebs.csi.aws.com/zone',
    pinsByZoneLabel: false,
    // openshift/csi-operator 4.21: assets/overlays/aws-ebs/base/storageclass_gp3.yaml and storageclass_gp2.yaml.
    classes: ['gp3-csi', 'gp2-csi'],
  },
  machineApi,
  // cluster-api-provider-aws v2.11: awsmachinetemplate_webhook.go, ValidateUpdate; awsmachine_controller.go, reconcileNormal.
  clusterApi: {
    kindPrefix: 'AWS',
    versions: ['v1beta2', 'v1beta1'],
    typeField: 'instanceType',
    immutable: 'spec.template.spec: Invalid value: "object": AWSMachineTemplate.Spec is immutable',
    whenLost: { failure: () => 'EC2 instance state "terminated" is unexpected' },
  },
  hypershift,
};
