import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { Namespaces } from '../../../api/kinds/core';
import { nameOf, withoutFinalizer, type KubeObject } from '../../../api/object';
import { NAMESPACE_FINALIZER } from '../../../api/workloads/namespace';
import { defineChart, given, type Chart, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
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

function deleteOne({ undeleted }: Work, pass: Pass): void {
  const content = undeleted.pop() as Content;
  const { kind, object } = content;
  pass.note(
    CONTENT_DELETED,
    { namespace: pass.name, object: label(content) },
    { about: [keyOf(kind, object, pass.server)] },
  );
  pass.write((client): unknown => ignoring('NotFound', (): KubeObject => client.delete(kind, object)));
}

function wait({ contents }: Work, pass: Pass): void {
  const first = contents[0] as Content;
  const facts = { namespace: pass.name, remaining: contents.length, first: label(first) };
  const because = [keyOf(first.kind, first.object, pass.server)];
  pass.note(CONTENT_REMAINS, { ...facts, because });
}

function release({ namespace }: Work, pass: Pass): void {
  if (!namespace) return;
  const finalizers = withoutFinalizer(namespace, NAMESPACE_FINALIZER);
  pass.note(RELEASED, { namespace: pass.name });
  pass.write((client): unknown =>
    ignoring('NotFound', (): KubeObject => client.patch(Namespaces, namespace, { metadata: { finalizers } })),
  );
}

export const chart: Chart<Work> = defineChart({
  id: 'namespace',
  title: 'Namespace controller',
  initial: 'idle',
  guards: {
    undeletedLeft: ({ undeleted }: Work): boolean => undeleted.length > 0,
    empty: ({ contents }: Work): Verdict => given(contents.length === 0, { objects: contents.length }),
  },
  actions: { deleteOne, wait, release },
  states: {
    idle: { about: 'Waits for a Namespace to be deleted', on: { reconcile: 'sweep' } },
    sweep: {
      about: 'Looks at what is left in it',
      always: [
        { guard: 'undeletedLeft', target: 'deleteOne' },
        { guard: 'empty', target: 'release' },
        { target: 'wait' },
      ],
    },
    deleteOne: { about: 'Deletes an object', entry: 'deleteOne', on: { ok: 'sweep' } },
    wait: { about: 'Waits for its objects to go', entry: 'wait', always: 'idle' },
    release: { about: 'Lets the Namespace go', entry: 'release', on: { ok: 'idle' } },
  },
});
