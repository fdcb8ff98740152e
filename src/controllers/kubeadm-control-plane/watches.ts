import { keyFor, keyOf, MAIN_SERVER, type Key } from '../../api/key';
import { ConfigMaps } from '../../api/kinds/core';
import { Nodes, readiness, ROLE_LABEL_PREFIX } from '../../api/kinds/node';
import { labelOf } from '../../api/object';
import { watch, type Watch } from '../../runtime/controller';
import { KubeadmControlPlanes } from './api/kinds';
import { ROSTER_SUFFIX } from './api/members';

/** Wakes a control plane for what a real one finds by polling: its etcd's members, and the health of its Nodes. */
export const watchEtcd: readonly Watch[] = [
  watch(ConfigMaps, ({ object: { metadata } }): Key[] =>
    metadata.name.endsWith(ROSTER_SUFFIX)
      ? [keyFor(KubeadmControlPlanes, metadata.namespace, metadata.name.slice(0, -ROSTER_SUFFIX.length))]
      : [],
  ),
  watch(Nodes, ({ verb, object, previous }, around): Key[] => {
    if (labelOf(object, `${ROLE_LABEL_PREFIX}control-plane`) === undefined) return [];
    if (verb === 'update' && readiness(object) === readiness(previous)) return [];
    return around
      .viewOf(MAIN_SERVER)
      .list(KubeadmControlPlanes)
      .map((plane) => keyOf(KubeadmControlPlanes, plane));
  }),
];
