import { expect, test } from 'vitest';
import { play } from '../../support/play';
import { pairRig } from './rig';

const CAPI = '-n openshift-cluster-api';
const SET = 'demo-worker-us-east-2a';
const MACHINE = `M=$(oc get machine.m -l machine.openshift.io/cluster-api-machineset=${SET} -o jsonpath='{.items[0].metadata.name}')`;
const migrate = (target) =>
  `oc patch ${target} --type merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'; sleep 10s`;
const template = (field) =>
  `oc get awsmachinetemplate ${CAPI} -o json | jq '.items[0] | .metadata = {name: "t"} | .spec.template.spec.${field}' | oc create ${CAPI} -f - 2>&1`;
const patchSpec = (spec) => `--type merge -p '${JSON.stringify({ spec })}'`;

test.each([
  [
    'a template with a field that the Machine API lacks',
    template('cloudInit.insecureSkipSecretsManager = true'),
    { '4.19': /created/, '4.20': /spec.template.spec.cloudInit is a forbidden field/ },
  ],
  ['a template with a private DNS name', template('privateDnsName = {}'), { '4.22': /forbidden/, '4.23': /created/ }],
  [
    'a set with credentials of its own',
    `oc patch machineset.m ${SET} ${patchSpec({ template: { spec: { providerSpec: { value: { credentialsSecret: { name: 'own' } } } } } })}; sleep 1s
     oc get machineset.m ${SET} -o jsonpath='{.status.conditions[*].message}'`,
    { '4.19.0-0.nightly-2025-04-16': /Successfully/, '4.19': /credential secret does not match/ },
  ],
  [
    "an edit to the providerSpec of a Machine's mirror",
    `${MACHINE}; ${migrate('machine.m $M')}
     oc patch awsmachine $M ${CAPI} ${patchSpec({ instanceType: 'm6i.2xlarge' })}; sleep 1s
     oc get machine.m $M -o jsonpath='{.spec.providerSpec.value.instanceType}'`,
    { '4.20': /m6i.xlarge$/, '4.21.0-0.nightly-2025-10-05': /m6i.2xlarge$/ },
  ],
  [
    "the labels of a Machine's Cluster API mirror",
    `oc get machine.c ${CAPI} -l machine.openshift.io/zone -o name | wc -l`,
    { '4.20': /3/, '4.21': /0/ },
  ],
  [
    "the selector of a set's mirror",
    `${migrate(`machineset.m ${SET}`)}; oc get machineset.m ${SET} -o json | jq '.status.labelSelector | test("cluster-name")'`,
    { '4.22': /false/, '4.23': /true/ },
  ],
])('%s differs by release', async (_, run, outputs) => {
  for (const [openshift, output] of Object.entries(outputs)) {
    const { steps } = await play({
      cluster: 'openshift-tech-preview',
      versions: { openshift },
      settle: '1s',
      steps: [run],
    });
    expect(steps[0].stdout + steps[0].stderr, openshift).toMatch(output);
  }
});

test('before OCPBUGS-56487, the fight over the capacity annotations of a mirror is told, and cut short', () => {
  const { trace, clock } = pairRig('ClusterAPI', '4.19.0-0.nightly-2025-05-20-171842');
  expect([clock.settled, [...trace.notices].join()]).toEqual([true, expect.stringContaining('OCPBUGS-56487')]);
});
