import { INFRA_PROVIDERS } from '../../controllers/cluster-api/api/infrastructure';
import { DEFAULT_PLATFORM, PLATFORM_NAMES } from '../../platforms';
import { CLUSTERS, type Scenario, type Step } from '../../scenario/format';
import { controlPlaneScenario } from './control-planes';
import { Dice } from './dice';
import { addAutoscaler, addHealthCheck, createGroup, groupOf, SORTS_BY_CLUSTER, type Setting } from './groups';
import { EDITS, FAULTS, hasMirrors, MIGRATIONS } from './moves';

const PAUSES = ['0', '0', '0.05', '1', '15', '1m', '4m', '7m'];

/** A Cluster API Machine has no phase for what its provider has given up on. */
const FAILING_KINDS = PLATFORM_NAMES.map((platform) => INFRA_PROVIDERS[platform].machines.plural).join();

/** No controller replaces a Machine that has failed or lost its instance, unless a health check covers it. A user would. */
const RECOVERY = `sim clear; sleep 12m
cat lost | while read M; do oc delete $M --ignore-not-found --wait=false; done
for KIND in machine.m machine.c; do
  oc get $KIND -A -o jsonpath='{range .items[?(@.status.phase=="Failed")]}{.metadata.name} -n {.metadata.namespace}{"\\n"}{end}' |
    while read M; do oc delete $KIND $M --ignore-not-found --wait=false; done
done
oc get ${FAILING_KINDS} -A -o jsonpath='{range .items[?(@.status.failureMessage)]}{.metadata.name} -n {.metadata.namespace}{"\\n"}{end}' |
  while read M; do oc delete machine.c $M --ignore-not-found --wait=false; done`;

function settingOf(seed: number): Setting {
  const dice = new Dice(seed);
  const cluster = dice.pick([...CLUSTERS, 'openshift-tech-preview'] as const);
  const platform = dice.pick([DEFAULT_PLATFORM, DEFAULT_PLATFORM, ...PLATFORM_NAMES]);
  const groups = ['red', 'blue']
    .slice(0, dice.between(1, 2))
    .map((name) => groupOf(cluster, dice.pick(SORTS_BY_CLUSTER[cluster]), name));
  return {
    dice,
    cluster,
    platform,
    groups,
    workloadOc: `oc${cluster === 'hypershift' ? ' --context hosted' : ''} -n default`,
  };
}

function preparation(setting: Setting): string {
  const { dice, groups, workloadOc } = setting;
  return [
    ': > lost',
    ...groups.flatMap((group) => [
      createGroup(setting, group),
      ...(dice.oneIn(3) ? [addHealthCheck(setting, group)] : []),
      ...(dice.oneIn(4) ? [addAutoscaler(setting, group)] : []),
    ]),
    `sim new workload web --replicas ${dice.between(0, 4)} --cpu ${dice.pick(['500m', '1200m'])} | ${workloadOc} create -f -`,
    ...(dice.oneIn(4) ? [`${workloadOc} create pdb web --selector app=web --max-unavailable 1`] : []),
    `sleep ${dice.pick(['1', '30', '5m', '5m'])}`,
  ].join('\n');
}

function move(setting: Setting): Step {
  const { dice, groups } = setting;
  const group = dice.pick(groups);
  const migrates = hasMirrors(setting) && group.sort === 'machineset.m' && dice.oneIn(3);
  const script = dice.pick(migrates ? MIGRATIONS : dice.pick([EDITS, FAULTS]))(setting, group);
  return { run: `${script}\nsleep ${dice.pick(PAUSES)}`, mayFail: true };
}

/** A random cluster on the newest release, random edits and faults, and then the end of every fault. */
function workerScenario(seed: number): Scenario {
  const setting = settingOf(seed);
  const { dice, cluster, platform, workloadOc } = setting;
  const steps: Step[] = [
    { run: preparation(setting), setup: true },
    ...Array.from({ length: dice.between(3, 10) }, () => move(setting)),
    // A budget rightly blocks a drain for ever when its pods have nowhere to go.
    { run: `${workloadOc} delete pdb --all\n${RECOVERY}` },
  ];
  return { format: 1, title: `Self-check ${seed}`, cluster, platform, seed, settle: '1h', steps };
}

/** Every tenth seed is about a control plane, or every one if `controlPlanes` is set. */
export function generateScenario(seed: number, controlPlanes: boolean = false): Scenario {
  return controlPlanes || seed % 10 === 8 ? controlPlaneScenario(seed) : workerScenario(seed);
}
