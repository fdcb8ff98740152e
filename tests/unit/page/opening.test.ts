import { expect, test } from 'vitest';
import { parseScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';
import { openingOf } from '../../../src/ui/player/landmarks';
import { RunContext } from '../../../src/ui/worker/context';

const SET = 'sim new machineset a --api machine --replicas 2 | oc create -f -';
const MACHINE = `{ apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: { name: m, namespace: openshift-machine-api } }`;

test.each([
  ['a set that is created', { steps: [{ run: 'oc create namespace x' }, { run: SET }] }, 2],
  ['a set that is then scaled', { steps: [{ run: SET }, { run: 'oc scale machineset a --replicas 5' }] }, 2],
  ['a step that is narrated', { steps: [{ run: SET, say: 'Watch.' }] }, 0],
  ['an expectation that comes first', { steps: [{ expect: 'true' }, { run: SET }] }, 0],
  ['a set beside machines that were there', { bare: false, steps: [{ run: SET }] }, 6],
  ['a dump beside them', { bare: false, files: { m: MACHINE }, steps: [{ run: 'sim load -f m' }] }, 7],
])('the page opens on the machines of %s', async (_, fields, count) => {
  const scenario = parseScenario(JSON.stringify({ format: 1, bare: true, settle: '1m', ...fields }));
  const context = new RunContext(scenario, await simulate(scenario));
  const before = context.run.trace.writes.slice(0, openingOf(context).writeCount);
  expect(before.filter(({ verb, object }) => verb === 'create' && object.kind === 'Machine')).toHaveLength(count);
});
