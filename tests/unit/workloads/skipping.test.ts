import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Nodes } from '../../../src/api/kinds/node';
import { DaemonSets, Deployments, Pods } from '../../../src/api/kinds/workloads';
import * as daemonSet from '../../../src/controllers/kubernetes/daemonset/chart';
import * as replicaSet from '../../../src/controllers/kubernetes/replicaset/steps';
import { seeded } from '../../support/seeded';
import { template, withNodes } from './rig';

const happening = fc.record({
  afterMs: fc.constantFrom(1, 30, 2000, 45_000),
  what: fc.constantFrom('scale', 'roll', 'slow', 'relabel', 'kill', 'addNode', 'loseNode', 'deleteNode'),
  amount: fc.constantFrom(0, 1, 2, 3, 7, 55),
});

function live(history: { afterMs: number; what: string; amount: number }[]) {
  const c = withNodes('a', 'b');
  const small = (app: string) => template(app, {}, { resources: {} });
  const web = c.deploy('web', 3, small('web'));
  const spec = { selector: { matchLabels: { app: 'agent' } }, template: small('agent') };
  const agent = c.user.create(DaemonSets, { metadata: { name: 'agent' }, spec });
  const patchBoth = (change: any) => {
    c.user.patch(Deployments, web, { spec: change });
    c.user.patch(DaemonSets, agent, { spec: change });
  };
  for (const [turn, { afterMs, what, amount }] of history.entries()) {
    c.advance(afterMs);
    const [pod, node] = [c.pods()[amount], c.view.list(Nodes)[amount]];
    ({
      scale: () => c.user.scale(Deployments, web, amount),
      roll: () => patchBoth({ template: { metadata: { labels: { turn: String(turn) } } } }),
      slow: () => patchBoth({ minReadySeconds: amount }),
      relabel: () => pod && c.user.patch(Pods, pod, { metadata: { labels: { app: 'stray' } } }),
      kill: () => pod && c.user.delete(Pods, pod),
      addNode: () => c.addNode(`n${turn}`),
      loseNode: () => node && c.setReady(node.metadata.name, 'Unknown'),
      deleteNode: () => node && c.user.delete(Nodes, node),
    })[what]!();
  }
  c.advance(120_000);
  return c.trace;
}

test('skipping a ReplicaSet or a DaemonSet that is at rest leaves every write as it was', () => {
  let spared = 0;
  const property = fc.property(fc.array(happening, { minLength: 6, maxLength: 8 }), (history) => {
    const skipping = live(history);
    const spies = [replicaSet, daemonSet].map((module) => vi.spyOn(module, 'isAtRest').mockReturnValue(false));
    const full = live(history);
    for (const spy of spies) spy.mockRestore();
    expect(skipping.hash()).toBe(full.hash());
    spared += full.reconciles.length - skipping.reconciles.length;
  });
  fc.assert(property, { ...seeded(1, 10), endOnFailure: true });
  expect(spared).toBeGreaterThan(0);
});
