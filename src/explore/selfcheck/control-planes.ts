import { INFRA_PROVIDERS } from '../../controllers/cluster-api/api/infrastructure';
import { DELETE_MACHINE_ANNOTATION } from '../../controllers/cluster-api/api/names';
import { MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { DEFAULT_PLATFORM, PLATFORM_NAMES, PLATFORMS, type Platform } from '../../platforms';
import type { Scenario, Step } from '../../scenario/format';
import { Dice } from './dice';
import { create, patch } from './groups';

/** A control plane, as commands reach it. */
interface Plane {
  cluster: Scenario['cluster'];
  preparation: string;
  /** The arguments of `oc get` that list its Machines. */
  machines: string;
  controllers: string[];
  /** It is down to two voters in a rollout, and then survives no failure, by design. */
  shrinksFirst?: boolean;
  /** Changes that a user might make in a round. Each takes its Machines through a rollout or a resize. */
  edits(round: number): string[];
}

const PAUSES = ['0.05', '1', '15', '1m', '200', '215', '4m', '7m', '11m'];
const PLANE = 'kubeadmcontrolplane wren';
const MASTERS = 'controlplanemachineset cluster';

function typeFor(platform: Platform, round: number): string {
  const { largeType, workerType } = PLATFORMS[platform];
  return round % 2 === 0 ? largeType : workerType;
}

function kubeadmPlane(dice: Dice, platform: Platform): Plane {
  const shrinksFirst = dice.oneIn(4);
  const { templates, typeField } = INFRA_PROVIDERS[platform];
  const machines = 'machine.c -l cluster.x-k8s.io/control-plane';
  return {
    cluster: 'cluster-api',
    preparation: [
      `sim new controlplane wren --replicas ${dice.pick([3, 3, 5])} --version v1.34.0 | oc create -f -`,
      ...(shrinksFirst ? [patch(PLANE, { spec: { rollout: { strategy: { rollingUpdate: { maxSurge: 0 } } } } })] : []),
      ...(dice.oneIn(2) ? [`sim new healthcheck wren --timeout ${dice.pick(['30s', '5m'])} | oc create -f -`] : []),
      ...(dice.oneIn(3) ? ['sim new machinedeployment red | oc create -f -'] : []),
    ].join('\n'),
    machines,
    controllers: [
      'capi-kubeadm-controlplane',
      'capi-kubeadm-controlplane',
      'capi-machine',
      'capi-healthcheck',
      'kubeadm',
    ],
    shrinksFirst,
    edits(round): string[] {
      const name = `wren-${round}`;
      const spec = { template: { spec: { [typeField]: typeFor(platform, round) } } };
      const rotation = { spec: { machineTemplate: { spec: { infrastructureRef: { name } } } } };
      return [
        `${create(templates.apiVersion, templates.kind, { name }, spec)}\n${patch(PLANE, rotation)}`,
        patch(PLANE, { spec: { version: `v1.34.${round + 1}` } }),
        'clusterctl alpha rollout restart kubeadmcontrolplane/wren',
        `oc scale ${PLANE} --replicas 5`,
        `oc annotate --overwrite $(oc get ${machines} -o name | tail -1) ${DELETE_MACHINE_ANNOTATION}=yes\noc scale ${PLANE} --replicas 3`,
      ];
    },
  };
}

function openShiftPlane(dice: Dice, platform: Platform): Plane {
  const role = { 'machine.openshift.io/cluster-api-machine-role': 'master' };
  const check = {
    selector: { matchLabels: role },
    maxUnhealthy: 1,
    unhealthyConditions: ['Unknown', 'False'].map((status) => ({ type: 'Ready', status, timeout: '5m' })),
  };
  const metadata = { name: 'masters', namespace: MAPI_NAMESPACE };
  return {
    cluster: 'openshift',
    preparation: dice.oneIn(3) ? create('machine.openshift.io/v1beta1', 'MachineHealthCheck', metadata, check) : ':',
    machines: `machine.m -l ${Object.entries(role).flat().join('=')}`,
    controllers: ['controlplane-machineset', 'etcd-operator', 'mapi-machine', 'mapi-drain', 'mapi-nodelink'],
    edits(round): string[] {
      const value = { [PLATFORMS[platform].typeField]: typeFor(platform, round) };
      const template = { machines_v1beta1_machine_openshift_io: { spec: { providerSpec: { value } } } };
      return [patch(MASTERS, { spec: { template } })];
    },
  };
}

function machineFault(dice: Dice, { machines }: Plane): string {
  const fault = dice.pick([
    'oc delete $M --wait=false',
    'sim instance stop $NAME',
    'sim instance stop $NAME; sleep 1m; sim instance start $NAME',
    'sim instance terminate $NAME; echo $M >> lost',
    'sim node $NAME not-ready',
  ]);
  return `M=$(oc get ${machines} -o name | sed -n ${dice.between(1, 3)}p); test -n "$M"; NAME=\${M#*/}\n${fault}`;
}

function otherFault(dice: Dice, { controllers }: Plane): string {
  const controller = dice.pick(controllers);
  return dice.pick([
    `sim fail launch --reason ${dice.pick(['capacity', 'quota'])}`,
    'sim fail join',
    `sim hold ${controller}`,
    `sim restart ${dice.oneIn(4) ? 'all' : controller}`,
    `sim lag ${controller} --kind ${dice.pick(['Machine', 'Node'])} --by ${dice.pick(['1s', '20s'])}`,
    `sim write ${controller} --nth ${dice.between(1, 12)} ${dice.pick(['--fail', '--crash', '--delay 10s'])}`,
  ]);
}

/** An edit or none, one fault while that is under way, and what an administrator would do to get over it. */
function round(dice: Dice, plane: Plane, index: number): Step[] {
  const edit = dice.oneIn(4) ? undefined : dice.pick(plane.edits(index));
  const hitsMachine = !edit || (!plane.shrinksFirst && dice.oneIn(2));
  const fault = hitsMachine ? machineFault(dice, plane) : otherFault(dice, plane);
  const failed = `oc get ${plane.machines} -o jsonpath='{range .items[*]}machine/{.metadata.name} {.status.phase} {.status.deprecated.v1beta1.failureReason}{"\\n"}{end}' | grep -E ' Failed | [A-Za-z]+Error$' | cut -d' ' -f1`;
  const recovery = `sleep ${dice.pick(['20', '2m', '8m', '15m'])}; sim clear; sleep 5m
${failed} >> lost
cat lost | while read M; do oc delete $M --ignore-not-found --wait=false; done
: > lost; sleep 1; sim settle --timeout 2h`;
  return [
    ...(edit ? [{ run: `${edit}\nsleep ${dice.pick(PAUSES)}` }] : []),
    { run: fault, mayFail: true },
    { run: recovery },
  ];
}

/** A control plane of either kind that is resized and broken, with time to recover from each fault before the next. */
export function controlPlaneScenario(seed: number): Scenario {
  const dice = new Dice(seed);
  const platform = dice.pick([DEFAULT_PLATFORM, DEFAULT_PLATFORM, ...PLATFORM_NAMES]);
  const plane = dice.pick([kubeadmPlane, openShiftPlane])(dice, platform);
  const steps: Step[] = [
    { run: `: > lost\n${plane.preparation}\nsim settle`, setup: true },
    ...Array.from({ length: dice.between(1, 2) }, (_, index) => round(dice, plane, index)).flat(),
  ];
  return {
    format: 1,
    title: `Self-check ${seed}`,
    cluster: plane.cluster,
    platform,
    seed,
    settle: '1h',
    steps,
  };
}
