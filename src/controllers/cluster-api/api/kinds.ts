import type { Profile } from '../../../versions/profile';
import { asV1beta1, CLUSTER_MOVES, DEPLOYMENT_MOVES, hiding, MACHINE_MOVES, SET_MOVES } from './conversion';
import { defaultDeployment, defaultMachine, defaultSet } from './defaults';
import { CAPI_GROUP } from './names';
import { CLUSTER_SCHEMA, V1BETA1, V1BETA2 } from './schemas';
import type { Cluster, Machine, MachineDeployment, MachineSet } from './types';
import { AGE, conditionColumn, defineKind, type Column, type Kind } from '../../../api/kind';

export function servesV1beta2(profile: Profile): boolean {
  return profile.atLeast('capi', '1.11');
}

function column(header: string, path: string, wide?: boolean): Column {
  return { header, path, wide };
}

const CLUSTER = column('CLUSTER', '.spec.clusterName');
const PHASE = column('PHASE', '.status.phase');
const PAUSED = conditionColumn('PAUSED', 'Paused', true);
const TEMPLATE_VERSION = column('VERSION', '.spec.template.spec.version');
const OLD_COUNTS = [
  column('DESIRED', '.spec.replicas', true),
  column('REPLICAS', '.status.replicas'),
  column('READY', '.status.readyReplicas'),
];
const COUNTS = [
  column('DESIRED', '.spec.replicas'),
  column('CURRENT', '.status.replicas'),
  column('READY', '.status.readyReplicas'),
  column('AVAILABLE', '.status.availableReplicas'),
  column('UP-TO-DATE', '.status.upToDateReplicas'),
  PAUSED,
];

export const CapiMachines: Kind<Machine> = defineKind<Machine>({
  group: CAPI_GROUP,
  kind: 'Machine',
  shortNames: ['ma'],
  status: 'subresource',
  countsAs: () => 'machines',
  defaults: defaultMachine,
  versions: [
    {
      name: 'v1beta2',
      servedBy: servesV1beta2,
      schema: V1BETA2.machine,
      columns: [
        CLUSTER,
        column('NODE NAME', '.status.nodeRef.name'),
        column('PROVIDER ID', '.spec.providerID', true),
        conditionColumn('READY', 'Ready'),
        conditionColumn('AVAILABLE', 'Available'),
        conditionColumn('UP-TO-DATE', 'UpToDate'),
        column('INTERNAL-IP', '.status.addresses[?(@.type=="InternalIP")].address', true),
        column('EXTERNAL-IP', '.status.addresses[?(@.type=="ExternalIP")].address', true),
        column('OS-IMAGE', '.status.nodeInfo.osImage', true),
        PAUSED,
        PHASE,
        AGE,
        column('VERSION', '.spec.version'),
      ],
    },
    {
      name: 'v1beta1',
      schema: V1BETA1.machine,
      ...asV1beta1<Machine>(MACHINE_MOVES, ['spec.minReadySeconds']),
      columns: [
        CLUSTER,
        column('NODENAME', '.status.nodeRef.name'),
        column('PROVIDERID', '.spec.providerID'),
        PHASE,
        AGE,
        column('VERSION', '.spec.version'),
      ],
    },
  ],
});

export const CapiMachineSets: Kind<MachineSet> = defineKind<MachineSet>({
  group: CAPI_GROUP,
  kind: 'MachineSet',
  shortNames: ['ms'],
  status: 'subresource',
  scalable: true,
  defaults: defaultSet,
  versions: [
    {
      name: 'v1beta2',
      servedBy: servesV1beta2,
      schema: V1BETA2.set,
      columns: [CLUSTER, ...COUNTS, AGE, TEMPLATE_VERSION],
    },
    {
      name: 'v1beta1',
      schema: V1BETA1.set,
      ...asV1beta1<MachineSet>(SET_MOVES),
      columns: [CLUSTER, ...OLD_COUNTS, column('AVAILABLE', '.status.availableReplicas'), AGE, TEMPLATE_VERSION],
    },
  ],
});

export const MachineDeployments: Kind<MachineDeployment> = defineKind<MachineDeployment>({
  group: CAPI_GROUP,
  kind: 'MachineDeployment',
  shortNames: ['md'],
  status: 'subresource',
  scalable: true,
  defaults: defaultDeployment,
  versions: [
    {
      name: 'v1beta2',
      servedBy: servesV1beta2,
      schema: V1BETA2.deployment,
      ...hiding<MachineDeployment>(['spec.revisionHistoryLimit', 'spec.progressDeadlineSeconds']),
      columns: [CLUSTER, conditionColumn('AVAILABLE', 'Available'), ...COUNTS, PHASE, AGE, TEMPLATE_VERSION],
    },
    {
      name: 'v1beta1',
      schema: V1BETA1.deployment,
      ...asV1beta1<MachineDeployment>(DEPLOYMENT_MOVES),
      columns: [
        CLUSTER,
        ...OLD_COUNTS,
        column('UPDATED', '.status.updatedReplicas'),
        column('UNAVAILABLE', '.status.unavailableReplicas'),
        PHASE,
        AGE,
        TEMPLATE_VERSION,
      ],
    },
  ],
});

const CLUSTER_COLUMNS = [
  column('CLUSTERCLASS', '.spec.topology.class'),
  PHASE,
  AGE,
  column('VERSION', '.spec.topology.version'),
];

const CLUSTER_COUNTS = [
  column('CLUSTERCLASS', '.spec.topology.classRef.name'),
  conditionColumn('AVAILABLE', 'Available'),
  ...Object.entries({ CP: 'controlPlane', W: 'workers' }).flatMap(([prefix, field]) => [
    column(`${prefix} DESIRED`, `.status.${field}.desiredReplicas`),
    column(`${prefix} CURRENT`, `.status.${field}.replicas`, true),
    column(`${prefix} READY`, `.status.${field}.readyReplicas`, true),
    column(`${prefix} AVAILABLE`, `.status.${field}.availableReplicas`),
    column(`${prefix} UP-TO-DATE`, `.status.${field}.upToDateReplicas`),
  ]),
  PAUSED,
  ...CLUSTER_COLUMNS.slice(1),
];

export const Clusters: Kind<Cluster> = defineKind<Cluster>({
  group: CAPI_GROUP,
  kind: 'Cluster',
  shortNames: ['cl'],
  status: 'subresource',
  versions: [
    { name: 'v1beta2', servedBy: servesV1beta2, schema: CLUSTER_SCHEMA, columns: CLUSTER_COUNTS },
    { name: 'v1beta1', schema: CLUSTER_SCHEMA, ...asV1beta1<Cluster>(CLUSTER_MOVES), columns: CLUSTER_COLUMNS },
  ],
});
