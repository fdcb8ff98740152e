import { commandWithVerbs } from '../command';
import { ETCDCTL_FLAGS, etcdctlVerbs } from '../etcdctl/verbs';

export default commandWithVerbs(['etcdctl'], {
  summary: "etcdctl talks to the etcd of OpenShift's masters, as it does in one of etcd's pods. See also sim etcd.",
  verbs: etcdctlVerbs,
  flags: ETCDCTL_FLAGS,
});
