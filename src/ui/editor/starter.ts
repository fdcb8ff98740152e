import { FORMAT, type Scenario, type Step } from '../../scenario/format';
import { scenarioText } from '../../scenario/parse';
import { commandLine } from '../../shell/typing';

/** What the "New scenario" form asks. */
export interface Starter {
  sort: keyof typeof SORTS;
  name: string;
  replicas: number;
  platform: NonNullable<Scenario['platform']>;
  openshift: NonNullable<Scenario['versions']>['openshift'];
  /** Empty for the platform's usual worker. */
  instanceType: string;
  workload: boolean;
}

const SORTS = {
  'machine-api-set': { cluster: 'openshift', kind: 'machineset', noun: 'MachineSet', ready: 'readyReplicas' },
  'cluster-api-set': { cluster: 'cluster-api', kind: 'machineset', noun: 'MachineSet', ready: 'readyReplicas' },
  deployment: { cluster: 'cluster-api', kind: 'machinedeployment', noun: 'MachineDeployment', ready: 'readyReplicas' },
  pool: { cluster: 'hypershift', kind: 'nodepool', noun: 'NodePool', ready: 'replicas' },
} as const;

/** A scenario that creates a group, scales it up by one, and expects the new machine. */
export function starterText({ sort, name, replicas, platform, openshift, instanceType, workload }: Starter): string {
  const { cluster, kind, noun, ready } = SORTS[sort];
  const context = sort === 'pool' ? ' --context hosted' : '';
  const size = instanceType ? ['--instance-type', instanceType] : [];
  const preparation = [
    `${commandLine('sim', 'new', kind, name, '--replicas', String(replicas), ...size)} | oc create -f -`,
    ...(workload ? [`sim new workload web --replicas ${2 * replicas || 1} | oc${context} create -f -`] : []),
    'sim settle',
  ];
  const steps: Step[] = [
    { setup: true, run: `${preparation.join('\n')}\n` },
    {
      say: 'One more machine is asked for.',
      run: commandLine('oc', 'scale', kind, name, '--replicas', String(replicas + 1)),
    },
    {
      name: 'the new machine is ready',
      expect: commandLine('oc', 'get', kind, name, '-o', `jsonpath={.status.${ready}}`),
      equals: String(replicas + 1),
      within: '15m',
    },
  ];
  return scenarioText({
    format: FORMAT,
    title: `The ${noun} ${name}`,
    cluster,
    platform,
    versions: { openshift },
    steps,
  });
}
