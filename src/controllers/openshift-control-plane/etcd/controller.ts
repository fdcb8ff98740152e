import { MAIN_SERVER, type Key } from '../../../api/key';
import { ConfigMaps, Secrets } from '../../../api/kinds/core';
import { PodDisruptionBudgets, Pods } from '../../../api/kinds/workloads';
import { annotationOf } from '../../../api/object';
import { defineController, watch, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { MAPI_NAMESPACE } from '../../machine-api/api/names';
import { ControlPlaneSets, Etcds } from '../api/kinds';
import { mastersIn } from '../api/masters';
import { membersOf, ROSTER_KEY, rosterIn, SIZE_ANNOTATION } from '../api/members';
import { DEFAULT_REPLICAS, ETCD_NAMESPACE, SET_NAME } from '../api/names';
import { watchMasters } from '../watches';
import { chart } from './chart';
import type { Work } from './work';

/** Its own creations, and changes of status, need no second look. */
function onOperandChange({ verb, server, object: { metadata }, previous }: WatchEvent): Key[] {
  if (metadata.namespace !== ETCD_NAMESPACE || server !== MAIN_SERVER || verb === 'create') return [];
  return verb === 'delete' || metadata.generation !== previous?.metadata.generation ? [ROSTER_KEY] : [];
}

export default defineController<Work>({
  name: 'etcd-operator',
  title: 'etcd operator',
  about: "Adds a new master to etcd and removes an old one, and holds back a master's drain until it has left.",
  chart,
  runsIn: ({ kubeadm }) => !kubeadm,
  watches: [
    ...watchMasters(ROSTER_KEY),
    watch(ConfigMaps, ({ key }) => (key === ROSTER_KEY ? [key] : [])),
    watch(Etcds, () => [ROSTER_KEY]),
    watch(Pods, onOperandChange),
    watch(Secrets, onOperandChange),
    watch(PodDisruptionBudgets, onOperandChange),
  ],
  begin({ view }: Reconcile): Work | undefined {
    const roster = rosterIn(view);
    if (!roster) return undefined;
    // Upstream reads the install configuration. The set's replicas repeat it, unless the set was generated.
    const replicas = view.get(ControlPlaneSets, MAPI_NAMESPACE, SET_NAME)?.spec.replicas ?? DEFAULT_REPLICAS;
    const desired = Number(annotationOf(roster, SIZE_ANNOTATION) ?? replicas);
    return { roster, members: membersOf(roster, view), masters: mastersIn(view), desired, missing: [] };
  },
});
