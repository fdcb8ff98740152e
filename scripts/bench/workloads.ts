import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scenario } from '../../src/scenario/format';
import { parseScenario } from '../../src/scenario/parse';

/** Both sides run the baseline's files. */
export function bundled(name: string): Scenario {
  return parseScenario(readFileSync(join(process.env.SCENARIOS ?? 'scenarios', `${name}.yaml`), 'utf8'));
}

/** Creates the pools, and then rolls them all to a new version. */
export function rollout(pools: number, replicas: number): Scenario {
  const patch =
    'spec: { rollout: { strategy: { rollingUpdate: { maxSurge: 25% } } }, template: { spec: { version: v1.36.1 } } }';
  return {
    format: 1,
    title: `${pools} pools of ${replicas}`,
    cluster: 'cluster-api',
    steps: [
      {
        run: `for n in $(seq ${pools}); do sim new machinedeployment pool-$n --replicas ${replicas}; echo ---; done | oc create -f -`,
      },
      { run: `sim settle; oc patch $(oc get machinedeployments -o name) --type=merge -p '${patch}'; sim settle` },
      { expect: "oc get nodes --no-headers | grep -c ' Ready .*v1.36.1'", equals: String(pools * replicas) },
    ],
  };
}

/** Starts the pods on Nodes that take 200 each, and then removes them. */
export function pods(replicas: number): Scenario {
  return {
    format: 1,
    title: `${replicas} pods`,
    steps: [
      { run: `sim new machineset room --replicas ${replicas / 200} | oc create -f -; sim settle` },
      { run: `oc create deployment web --image web --replicas ${replicas}; sim settle` },
      { expect: 'oc get deployment web -o jsonpath={.status.readyReplicas}', equals: String(replicas) },
      { run: 'oc delete deployment web' },
    ],
  };
}

/** Every hour, the autoscaler adds ten machines for a burst of pods, and then takes them away. */
export function hoursOfAutoscaling(hours: number): Scenario {
  const bounds = 'machine.openshift.io/cluster-api-autoscaler-node-group';
  const burst = [
    { run: 'oc scale deployment web --replicas 26; sleep 20m' },
    { expect: 'oc get deployment web -o jsonpath={.status.readyReplicas}', equals: '26' },
    { run: 'oc scale deployment web --replicas 0; sleep 40m' },
  ];
  return {
    format: 1,
    title: `${hours} hours`,
    steps: [
      { run: `oc annotate machineset demo-worker-us-east-2a ${bounds}-min-size=1 ${bounds}-max-size=20` },
      {
        run: 'CAPI_GROUP=machine.openshift.io sim autoscaler; sim new workload web --replicas 0 --cpu 1400m | oc create -f -',
      },
      ...Array.from({ length: hours }, () => burst).flat(),
    ],
  };
}
