import { DELETE_MACHINE_ANNOTATION } from '../../controllers/cluster-api/api/names';
import { INFRA_PROVIDERS } from '../../controllers/cluster-api/api/infrastructure';
import { MAPI_DELETE_ANNOTATION } from '../../controllers/machine-api/api/names';
import { PLATFORMS } from '../../platforms';
import { addAutoscaler, addHealthCheck, patch, releaseImage, type Group, type Setting } from './groups';

/** A script that a user might run on a group. It may fail, as when the group has no Machine. */
export type Move = (setting: Setting, group: Group) => string;

const WORKLOAD_CONTROLLERS = ['scheduler', 'garbage-collector', 'deployment', 'replicaset', 'kubelet', 'autoscaler'];
const CLUSTER_API_CONTROLLERS = ['capi-machineset', 'capi-machine', 'capi-infrastructure', 'capi-healthcheck'];
const CONTROLLERS = {
  'machineset.m': ['mapi-machineset', 'mapi-machine', 'mapi-drain', 'mapi-nodelink', 'mapi-healthcheck'],
  'machineset.c': CLUSTER_API_CONTROLLERS,
  machinedeployment: [...CLUSTER_API_CONTROLLERS, 'capi-machinedeployment'],
  nodepool: [
    ...CLUSTER_API_CONTROLLERS,
    'capi-machinedeployment',
    'nodepool',
    'inplace-upgrader',
    'inplace-drainer',
    'machine-config-daemon',
  ],
};
const MIGRATION_CONTROLLERS = ['machine-sync', 'machineset-sync', 'machine-migration', 'machineset-migration'];

export function hasMirrors({ cluster, platform }: Setting): boolean {
  return cluster === 'openshift-tech-preview' && platform === 'aws';
}

/** Sets `$M` to one of its Machines, as `oc` takes it, and `$NAME` to that Machine's name. */
function chooseMachine({ dice }: Setting, { machines }: Group): string {
  const namespace = /-n \S+/.exec(machines)?.[0];
  return `M=$(oc get ${machines} -o name | ${dice.pick(['head', 'tail'])} -1); test -n "$M"; NAME=\${M#*/}; M="$M ${namespace}"\n`;
}

function controller(setting: Setting, { sort }: Group): string {
  const { dice } = setting;
  if (hasMirrors(setting) && dice.oneIn(2)) return dice.pick(MIGRATION_CONTROLLERS);
  return dice.pick(dice.oneIn(4) ? WORKLOAD_CONTROLLERS : CONTROLLERS[sort]);
}

function lasting({ dice }: Setting): string {
  return dice.pick(['', ' --for 20s', ' --for 6m']);
}

function editTemplate({ dice, platform }: Setting, { sort, name, namespace, target }: Group): string {
  const { templates, typeField } = INFRA_PROVIDERS[platform];
  const type = PLATFORMS[platform].largeType;
  const size = { [PLATFORMS[platform].typeField]: type };
  if (sort === 'nodepool') {
    const image = releaseImage(dice.between(1, 3));
    return patch(target, { spec: dice.oneIn(3) ? { platform: { [platform]: size } } : { release: { image } } });
  }
  if (dice.oneIn(3))
    return patch(target, { spec: { template: { metadata: { labels: { edit: `e${dice.between(1, 9)}` } } } } });
  if (sort === 'machineset.m')
    return patch(target, { spec: { template: { spec: { providerSpec: { value: size } } } } });
  const metadata = { name: `${name}-${dice.between(1, 3)}`, namespace };
  const template = {
    apiVersion: templates.apiVersion,
    kind: templates.kind,
    metadata,
    spec: { template: { spec: { [typeField]: type } } },
  };
  return `echo '${JSON.stringify(template)}' | oc apply -f -\n${patch(target, { spec: { template: { spec: { infrastructureRef: { name: metadata.name } } } } })}`;
}

const scale: Move = ({ dice }, { target }) => `oc scale ${target} --replicas ${dice.between(0, 4)}`;

export const EDITS: readonly Move[] = [
  scale,
  scale,
  editTemplate,
  editTemplate,
  addHealthCheck,
  addAutoscaler,
  (setting, group) => `${chooseMachine(setting, group)}oc delete $M --wait=false`,
  (setting, group) =>
    `${chooseMachine(setting, group)}oc annotate $M ${group.sort === 'machineset.m' ? MAPI_DELETE_ANNOTATION : DELETE_MACHINE_ANNOTATION}=true`,
  ({ dice }, { target }) =>
    `oc delete ${target} --wait=false --cascade=${dice.pick(['background', 'foreground', 'orphan'])}`,
  ({ dice, workloadOc }) => `${workloadOc} scale deployment web --replicas ${dice.between(0, 8)}`,
];

function authority({ dice }: Setting): object {
  return { spec: { authoritativeAPI: dice.pick(['ClusterAPI', 'ClusterAPI', 'MachineAPI']) } };
}

/** For a Machine API set that has a mirror. */
export const MIGRATIONS: readonly Move[] = [
  (setting, { target }) => patch(target, authority(setting)),
  (setting, group) => chooseMachine(setting, group) + patch('$M', authority(setting)),
  ({ dice }, { name }) => `oc scale machineset.c ${name} -n openshift-cluster-api --replicas ${dice.between(0, 3)}`,
];

export const FAULTS: readonly Move[] = [
  (setting) => `sim fail launch --reason ${setting.dice.pick(['invalid', 'capacity', 'quota'])}${lasting(setting)}`,
  (setting) => `sim fail join${lasting(setting)}`,
  (setting, group) => `${chooseMachine(setting, group)}sim instance stop $NAME${lasting(setting)}`,
  (setting, group) => `${chooseMachine(setting, group)}sim instance stop $NAME; sleep 1m; sim instance start $NAME`,
  (setting, group) => `${chooseMachine(setting, group)}sim instance terminate $NAME; echo $M >> lost`,
  (setting, group) => `${chooseMachine(setting, group)}sim node $NAME not-ready${lasting(setting)}`,
  (setting, group) => `sim hold ${controller(setting, group)}${lasting(setting)}`,
  (setting, group) => `C=${controller(setting, group)}; sim hold $C; sleep 5; sim step $C; sim resume $C`,
  (setting, group) => `sim restart ${setting.dice.oneIn(4) ? 'all' : controller(setting, group)}`,
  (setting, group) =>
    `sim lag ${controller(setting, group)} --kind ${setting.dice.pick(['Machine', 'MachineSet', 'Node', 'Pod'])} --by ${setting.dice.pick(['1s', '20s'])}${lasting(setting)}`,
  ...['--fail', '--crash', '--delay 10s'].map(
    (effect): Move =>
      (setting, group): string =>
        `sim write ${controller(setting, group)} --nth ${setting.dice.between(1, 8)} ${effect}`,
  ),
];
