import { isPodReady, Pods, type Pod } from '../../../api/kinds/workloads';
import { isA } from '../../../api/kind';
import { labelOf } from '../../../api/object';
import { ETCD_NAMESPACE } from '../../../controllers/openshift-control-plane/api/names';
import type { Verb } from '../../command';
import { fail, Failure } from '../../failure';
import { parseFlags, type Flags } from '../../flags';
import { KUBECONFIG_FLAG, PLACE_FLAGS } from '../../invocation';
import { findTargets } from '../targets';

const FLAGS: Flags = {
  ...PLACE_FLAGS,
  ...KUBECONFIG_FLAG,
  container: { type: 'string', short: 'c', help: 'The container.' },
  stdin: { type: 'boolean', short: 'i', help: 'Pass standard input on.' },
  tty: { type: 'boolean', short: 't', help: 'Ask for a terminal.' },
  'no-tty': { type: 'boolean', short: 'T', help: 'Ask for no terminal.' },
};
const COMMAND = /^(?:etcdctl|(?:\/bin\/)?(?:ba)?sh)$/;

function runsEtcd(pod: Pod): boolean {
  return pod.metadata.namespace === ETCD_NAMESPACE && labelOf(pod, 'k8s-app') === 'etcd';
}

export default {
  name: 'rsh',
  aliases: ['exec'],
  usage: '-n openshift-etcd POD [--] [etcdctl …]',
  summary: "Run etcdctl in one of etcd's pods. No other pod runs anything.",
  // The command's own flags follow it, with no -- before them.
  flags: 'raw',
  async run(call, { positionals: words }): Promise<void> {
    const commandAt = words.findIndex(
      (word, at) => COMMAND.test(word) && !/^(?:-c|--container)$/.test(words[at - 1] ?? ''),
    );
    const args = parseFlags(commandAt < 0 ? words : words.slice(0, commandAt), FLAGS, 'oc rsh');
    await call.openKubeconfig(args);
    const [name = fail('name a pod'), other] = args.positionals;
    const [target] = await findTargets(call, args, [name.includes('/') ? name : `pod/${name}`]);
    if (other || !target || !isA(Pods, target.object) || !runsEtcd(target.object))
      fail("containers are not run here. Only etcdctl works, in etcd's pods in openshift-etcd; see also sim etcd.");
    if (!isPodReady(target.object))
      throw new Failure(`Error from server: error dialing backend: ${target.object.spec.nodeName} does not answer`);
    const [program, ...rest] = commandAt < 0 ? [] : words.slice(commandAt);
    const script = program === 'etcdctl' ? [program, ...rest] : rest[0] === '-c' ? rest[1] : call.stdin;
    if (script) call.delegated = await call.execute(script);
    else call.warn('No shell is opened in the pod. Type etcdctl here, as you would there.');
  },
} satisfies Verb;
