import { setup } from 'xstate';
import { ignoring } from '../../../api/errors';
import type { KubeObject } from '../../../api/object';
import { listed, type Rule } from '../../../engine/rule';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';

export interface Work {
  /** A claim or a volume that is being deleted. */
  object: KubeObject;
  finalizer: string;
  /** The pods that use the claim, or the claim that has the volume. */
  users: { name: string; key: string }[];
}

const IN_USE: Rule<{ name: string; users: string; because: string[] }> = {
  id: 'storage-protection/in-use',
  effect: 'waits',
  evidence: 'model',
  say: ({ name, users }) => `${name} is still used by ${users}, so its finalizer stays.`,
  release: () => 'It goes when nothing uses it.',
};

const RELEASED: Rule<{ name: string }> = {
  id: 'storage-protection/released',
  effect: 'reports',
  evidence: 'model',
  say: ({ name }) => `Nothing uses ${name}, so it removes the finalizer.`,
};

function keep({ users }: Work, reconcile: Reconcile): void {
  const names = users.map(({ name }) => name);
  reconcile.note(IN_USE, { name: reconcile.name, users: listed(names, 'pods'), because: users.map(({ key }) => key) });
}

function removeFinalizer({ object, finalizer }: Work, reconcile: Reconcile): void {
  reconcile.note(RELEASED, { name: reconcile.name });
  reconcile.write((client) => ignoring('NotFound', () => client.deleteFinalizer(reconcile.kind, object, finalizer)));
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ isBeingUsed: ({ users }: Work) => users.length > 0 }),
  actions: actionsOf({ keep, removeFinalizer }),
}).createMachine({
  id: 'storage-protection',
  description: 'Claim and volume protection',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a claim or a volume to be deleted',
      on: { reconcile: [{ guard: 'isBeingUsed', target: 'keep' }, { target: 'removeFinalizer' }] },
    },
    keep: { description: 'Keeps it while it is used', entry: 'keep', on: { ok: 'idle' } },
    removeFinalizer: { description: 'Lets it go', entry: 'removeFinalizer', on: { ok: 'idle' } },
  },
});
