import { AGE, defineKind, type Column, type Kind, type WriteContext } from '../../../api/kind';
import {
  INSTANCE_STATE_ANNOTATION,
  MAPI_GROUP,
  MAPI_INSTANCE_TYPE_LABEL,
  MAPI_REGION_LABEL,
  MAPI_ZONE_LABEL,
} from './names';
import type { MapiMachine, MapiMachineSet } from './types';
import { withDefaults } from '../../../api/merge-patch';
import { annotationOf, labelOf } from '../../../api/object';
import {
  anything,
  arrayOf,
  conditions,
  integer,
  labelSelector,
  object,
  oneOf,
  openObject,
  string,
  taints,
  templateMeta,
  type Schema,
} from '../../../api/schema';

const requestedAuthority = oneOf('MachineAPI', 'ClusterAPI');
const hooks = arrayOf(object({ name: string, owner: string }, ['name', 'owner']));

export const MACHINE_SPEC_SCHEMA: Schema = object({
  authoritativeAPI: requestedAuthority,
  lifecycleHooks: object({ preDrain: hooks, preTerminate: hooks }),
  metadata: templateMeta,
  providerID: string,
  providerSpec: object({ value: openObject({}) }),
  taints,
});

const commonStatus = {
  authoritativeAPI: oneOf('MachineAPI', 'ClusterAPI', 'Migrating'),
  synchronizedGeneration: integer,
  conditions,
  errorReason: string,
  errorMessage: string,
};

const MACHINE_SCHEMA = object({
  spec: MACHINE_SPEC_SCHEMA,
  status: openObject({
    ...commonStatus,
    phase: string,
    lastUpdated: string,
    nodeRef: openObject({ name: string }),
    addresses: arrayOf(object({ type: string, address: string }, ['address', 'type'])),
    providerStatus: anything,
  }),
});

const SET_SCHEMA = object({
  spec: object({
    authoritativeAPI: requestedAuthority,
    deletePolicy: oneOf('Random', 'Newest', 'Oldest'),
    minReadySeconds: integer,
    replicas: integer,
    selector: labelSelector,
    template: object({ metadata: templateMeta, spec: MACHINE_SPEC_SCHEMA }),
  }),
  status: openObject({
    ...commonStatus,
    replicas: integer,
    fullyLabeledReplicas: integer,
    readyReplicas: integer,
    availableReplicas: integer,
    observedGeneration: integer,
  }),
});

/** Only Tech Preview's CRDs have `authoritativeAPI`, and so its default. */
const DEFAULT_AUTHORITY = { authoritativeAPI: 'MachineAPI' } as const;

function defaultMachine(machine: MapiMachine, { techPreview }: WriteContext<MapiMachine>): MapiMachine {
  return withDefaults(machine, { spec: techPreview ? DEFAULT_AUTHORITY : {} });
}

function defaultSet(offered: MapiMachineSet, { techPreview }: WriteContext<MapiMachineSet>): MapiMachineSet {
  const set = withDefaults(offered, { spec: { replicas: 1 } });
  if (!techPreview) return set;
  const template = set.spec.template?.spec && { spec: DEFAULT_AUTHORITY };
  return withDefaults(set, { spec: { ...DEFAULT_AUTHORITY, template } });
}

function labelColumn(header: string, key: string): Column {
  return { header, cell: (machine) => labelOf(machine, key) ?? '' };
}

export const MapiMachines: Kind<MapiMachine> = defineKind<MapiMachine>({
  group: MAPI_GROUP,
  kind: 'Machine',
  status: 'subresource',
  countsAs: () => 'machines',
  celRules: true,
  defaults: defaultMachine,
  versions: [
    {
      name: 'v1beta1',
      schema: MACHINE_SCHEMA,
      columns: [
        { header: 'PHASE', path: '.status.phase' },
        labelColumn('TYPE', MAPI_INSTANCE_TYPE_LABEL),
        labelColumn('REGION', MAPI_REGION_LABEL),
        labelColumn('ZONE', MAPI_ZONE_LABEL),
        AGE,
        { header: 'NODE', path: '.status.nodeRef.name', wide: true },
        { header: 'PROVIDERID', path: '.spec.providerID', wide: true },
        {
          header: 'STATE',
          cell: (machine) => annotationOf(machine, INSTANCE_STATE_ANNOTATION) ?? '',
          wide: true,
        },
      ],
    },
  ],
});

export const MapiMachineSets: Kind<MapiMachineSet> = defineKind<MapiMachineSet>({
  group: MAPI_GROUP,
  kind: 'MachineSet',
  status: 'subresource',
  scalable: true,
  celRules: true,
  defaults: defaultSet,
  versions: [
    {
      name: 'v1beta1',
      schema: SET_SCHEMA,
      columns: [
        { header: 'DESIRED', path: '.spec.replicas' },
        { header: 'CURRENT', path: '.status.replicas' },
        { header: 'READY', path: '.status.readyReplicas' },
        { header: 'AVAILABLE', path: '.status.availableReplicas' },
        AGE,
      ],
    },
  ],
});
