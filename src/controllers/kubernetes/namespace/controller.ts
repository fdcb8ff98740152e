import { keyFor, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { Namespaces } from '../../../api/kinds/core';
import { isDeleting } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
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
  begin(pass: Pass): Work | undefined {
    const namespace = pass.own(Namespaces);
    if (namespace && !isDeleting(namespace)) return undefined;
    const contents = pass.catalog
      .all()
      .filter(isNamespaced)
      .flatMap((kind): Content[] => pass.view.list(kind, pass.name).map((object): Content => ({ kind, object })));
    return { namespace, contents, undeleted: contents.filter(({ object }): boolean => !isDeleting(object)) };
  },
});
