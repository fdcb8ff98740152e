import { keyFor, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { Namespaces } from '../../../api/kinds/core';
import { isDeleting } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart, type Content, type Work } from './chart';

function isNamespaced(kind: Kind): boolean {
  return !kind.clusterScoped;
}

function terminatingHome({ verb, server, object }: WatchEvent, around: Surroundings): Key[] {
  const { namespace = '' } = object.metadata;
  const home = verb === 'update' ? undefined : around.viewOf(server).get(Namespaces, undefined, namespace);
  return home && isDeleting(home) ? [keyFor(Namespaces, undefined, namespace, server)] : [];
}

export default defineController<Work>({
  name: 'namespace',
  title: 'Namespace controller',
  about: 'Deletes everything in a deleted Namespace, and then lets it go.',
  chart,
  reconciles: Namespaces,
  watches: [watch(isNamespaced, terminatingHome)],
  begin(reconcile: Reconcile): Work | undefined {
    const namespace = reconcile.own(Namespaces);
    if (namespace && !isDeleting(namespace)) return undefined;
    const contents = reconcile.catalog
      .all()
      .filter(isNamespaced)
      .flatMap((kind) => reconcile.view.list(kind, reconcile.name).map((object): Content => ({ kind, object })));
    return { namespace, contents, undeleted: contents.filter(({ object }) => !isDeleting(object)) };
  },
});
