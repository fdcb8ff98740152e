import { ConfigMaps } from '../../api/kinds/core';
import { Nodes, ROLE_LABEL_PREFIX } from '../../api/kinds/node';
import { labelOf, type Write } from '../../api/object';
import { plural } from '../../engine/rule';
import { quorumOf, WITHOUT_QUORUM } from '../../model/etcd';
import type { Model } from '../../model/model';
import type { Check } from '../check';

const ROLE_LABELS = ['control-plane', 'master'].map((role) => ROLE_LABEL_PREFIX + role);

/** So that a fleet of workers costs nothing. */
function bearsOnEtcd(model: Model, { kind, object }: Write): boolean {
  if (kind === Nodes.id) return ROLE_LABELS.some((label) => labelOf(object, label) !== undefined);
  return kind === ConfigMaps.id || ((model.machine(kind, object) ?? model.group(kind, object))?.controlPlane ?? false);
}

const check: Check<Set<string>> = {
  name: 'quorum-lost',
  about: "Half or more of an etcd cluster's voters are not healthy.",
  newMemory: () => new Set(),
  onWrite(write, watch) {
    const { model, memory: lost } = watch;
    if (!bearsOnEtcd(model, write)) return;
    const before = new Set(lost);
    lost.clear();
    for (const { name, members, group } of model.etcdClusters()) {
      const { voters, healthy, needed, spare } = quorumOf(members);
      if (voters === 0 || spare >= 0) continue;
      lost.add(name);
      if (before.has(name)) continue;
      watch.report(
        `The etcd of ${name} has lost quorum: it has ${plural(healthy, 'healthy voter')} of ${voters}, and needs ${needed}. ${WITHOUT_QUORUM}`,
        group,
      );
    }
  },
};

export default check;
