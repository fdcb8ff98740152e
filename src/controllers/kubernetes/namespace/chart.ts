import { setup } from 'xstate';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { Namespaces } from '../../../api/kinds/core';
import { nameOf, withoutFinalizer, type KubeObject } from '../../../api/object';
import { NAMESPACE_FINALIZER } from '../../../api/workloads/namespace';
import { required } from '../../../engine/required';
import { actionsOf, chartTypes, given, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { CONTENT_DELETED, CONTENT_REMAINS, RELEASED } from './rules';

export interface Content {
  kind: Kind;
  object: KubeObject;
}

export interface Work {
  /** Undefined if it went without waiting, as one that was restored with no finalizer does. */
  namespace: KubeObject | undefined;
  contents: Content[];
  undeleted: Content[];
}

function label({ kind, object }: Content): string {
  return `${kind.kind} ${nameOf(object)}`;
}

function deleteOne({ undeleted }: Work, reconcile: Reconcile): void {
  const content = required(undeleted.pop());
  const { kind, object } = content;
  reconcile.note(
    CONTENT_DELETED,
    { namespace: reconcile.name, object: label(content) },
    { about: [keyOf(kind, object, reconcile.server)] },
  );
  reconcile.write((client) => ignoring('NotFound', () => client.delete(kind, object)));
}

function wait({ contents }: Work, reconcile: Reconcile): void {
  const first = required(contents[0]);
  const facts = { namespace: reconcile.name, remaining: contents.length, first: label(first) };
  const because = [keyOf(first.kind, first.object, reconcile.server)];
  reconcile.note(CONTENT_REMAINS, { ...facts, because });
}

function release({ namespace }: Work, reconcile: Reconcile): void {
  if (!namespace) return;
  const finalizers = withoutFinalizer(namespace, NAMESPACE_FINALIZER);
  reconcile.note(RELEASED, { namespace: reconcile.name });
  reconcile.write((client) =>
    ignoring('NotFound', () => client.patch(Namespaces, namespace, { metadata: { finalizers } })),
  );
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    undeletedLeft: ({ undeleted }: Work) => undeleted.length > 0,
    empty: ({ contents }: Work) => given(contents.length === 0, { objects: contents.length }),
  }),
  actions: actionsOf({ deleteOne, wait, release }),
}).createMachine({
  id: 'namespace',
  description: 'Namespace controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { description: 'Waits for a Namespace to be deleted', on: { reconcile: 'deleteAllContent' } },
    deleteAllContent: {
      description: 'Looks at what is left in it',
      always: [
        { guard: 'undeletedLeft', target: 'deleteEachItem' },
        { guard: 'empty', target: 'finalizeNamespace' },
        { target: 'wait' },
      ],
    },
    deleteEachItem: { description: 'Deletes an object', entry: 'deleteOne', on: { ok: 'deleteAllContent' } },
    wait: { description: 'Waits for its objects to go', entry: 'wait', always: 'idle' },
    finalizeNamespace: { description: 'Lets the Namespace go', entry: 'release', on: { ok: 'idle' } },
  },
});
