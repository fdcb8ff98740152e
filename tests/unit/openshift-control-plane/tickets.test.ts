import { expect, test } from 'vitest';
import { importSources } from '../../../src/cli/library';
import { fixture, playOk } from '../../support/play';
import { SET, voters } from './steps';

const [resize, stuck, set, machines] = ['resize', 'stuck', 'set', 'machines'].map((name) =>
  fixture(`masters/${name}.txt`),
);
const imported = (text) => importSources([{ name: 'ticket.txt', text }]);
const edited = (text, pattern, replacement) => {
  expect(text).toMatch(pattern);
  return text.replace(pattern, replacement);
};
const PATCH = /Change the instance type\n\n.*\n.*\n/;
const STEPS = `
Steps to Reproduce:
1. Edit the CPMS and set the strategy to OnDelete
2. Delete two of the control plane machines
3. Wait 2 minutes

Actual results:
$ oc get controlplanemachineset -n openshift-machine-api
NAME      DESIRED   CURRENT   READY   UPDATED   UNAVAILABLE   STATE    AGE
cluster   3         5         3       3                       Active   25m
`;

test.each([
  ['a resize that is under way', resize, 'reproduced'],
  ['a resize in prose', edited(resize, PATCH, 'Resize the masters to m6i.2xlarge\n'), 'reproduced'],
  [
    'a resize in an editor, with no list of machines',
    edited(
      edited(resize, /\$ oc get machines.*\n(?:\S.*\n)+/g, ''),
      PATCH,
      'Edit the controlplanemachineset and change instanceType to m6i.2xlarge\n\n$ oc edit controlplanemachineset cluster -n openshift-machine-api\ncontrolplanemachineset.machine.openshift.io/cluster edited\n',
    ),
    'reproduced',
  ],
  ['a master that an Inactive set leaves on its hook', stuck, 'reproduced'],
  ['the same under an Active set, which would replace it', edited(stuck, 'Inactive', 'Active  '), 'not-reproduced'],
  [
    'the same in prose, with no word of the set, and with a look into etcd',
    `${edited(edited(edited(stuck, /.*controlplanemachineset.*\n.*\n.*\n/, ''), /.*oc delete.*\n.*\n\^C\n/, '\nThe customer deleted the machine.\n'), /The customer wanted.*/, '')}
$ oc rsh -n openshift-etcd etcd-ip-10-0-140-12.ec2.internal
$ etcdctl member list`,
    'reproduced',
  ],
  ['steps on a set that is pasted alone', set + STEPS, 'reproduced'],
])('%s', async (_, text, wanted) => {
  const { verdict, gaps } = await imported(text);
  expect({ verdict, gaps }).toEqual({ verdict: wanted, gaps: [] });
});

test.each([
  ['a set and its masters', set + machines],
  ['masters without their set', machines],
])('a dump of %s is Active and at rest', async (_, text) => {
  const { scenario } = await imported(text);
  await playOk({
    ...scenario,
    steps: [
      ...scenario.steps,
      'sleep 5m',
      { expect: `oc get ${SET}`, matches: 'cluster +3 +3 +3 +3 +Active' },
      { expect: `oc get machine.m -o name | grep -c 'master-[012]$'`, equals: '3' },
      voters('true true true'),
    ],
  });
});
