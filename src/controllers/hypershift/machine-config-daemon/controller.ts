import { keyFor, type Key } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { byNodeName, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { DAEMON_POD_PREFIX, isIdle, mco } from '../machine-config';
import { chart } from './chart';
import type { Work } from './steps';

function isDaemon(pod: Pod): boolean {
  return nameOf(pod) === DAEMON_POD_PREFIX + pod.spec.nodeName && !isDeleting(pod) && !isFinished(pod);
}

export default defineController<Work>({
  name: 'machine-config-daemon',
  title: 'Machine-config daemon (stand-in)',
  about: 'Has its Node drained, reboots it into the new config, and has it uncordoned.',
  chart,
  reconciles: Nodes,
  watches: [
    watch(Pods, ({ object, server }): Key[] =>
      isDaemon(object) ? [keyFor(Nodes, undefined, object.spec.nodeName ?? '', server)] : [],
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    if (!node || isIdle(node) || !reconcile.view.lookup(Pods, byNodeName, reconcile.name).some(isDaemon))
      return undefined;
    return { node, desired: mco(node, 'desired') };
  },
});
