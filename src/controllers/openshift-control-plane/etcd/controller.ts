import { ConfigMaps } from '../../../api/kinds/core';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { MAPI_NAMESPACE } from '../../machine-api/api/names';
import { ControlPlaneSets, Etcds } from '../api/kinds';
import { mastersIn } from '../api/masters';
import { membersOf, ROSTER_KEY, rosterIn } from '../api/members';
import { DEFAULT_REPLICAS, SET_NAME } from '../api/names';
import { watchMasters } from '../watches';
import { chart } from './chart';
import type { Work } from './work';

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
  ],
  begin({ view }: Reconcile): Work | undefined {
    const roster = rosterIn(view);
    if (!roster) return undefined;
    // Upstream reads the install configuration, which the set's replicas repeat.
    const desired = view.get(ControlPlaneSets, MAPI_NAMESPACE, SET_NAME)?.spec.replicas ?? DEFAULT_REPLICAS;
    return { roster, members: membersOf(roster, view), masters: mastersIn(view), desired };
  },
});
