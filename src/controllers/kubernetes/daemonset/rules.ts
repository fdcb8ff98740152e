import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

const FILE = 'controller/daemon/daemon_controller.go';

export const POD_CREATED: Rule<{ set: string; node: string }> = {
  id: 'daemonset/pod-created',
  effect: 'acts',
  source: kubernetesSource(FILE, 'podsShouldBeOnNode'),
  evidence: 'ran',
  say: ({ set, node }) => `Node ${node} has no pod of DaemonSet ${set}, so it creates one.`,
};

export const POD_UNWANTED: Rule<{ set: string; pod: string }> = {
  id: 'daemonset/pod-unwanted',
  effect: 'acts',
  source: kubernetesSource(FILE, 'podsShouldBeOnNode'),
  evidence: 'ran',
  say: ({ set, pod }) => `DaemonSet ${set} has no place for pod ${pod} on its Node any more, so it deletes it.`,
};

export const POD_OUTDATED: Rule<{ set: string; pod: string }> = {
  id: 'daemonset/pod-outdated',
  effect: 'acts',
  source: kubernetesSource('controller/daemon/update.go', 'rollingUpdate'),
  evidence: 'read',
  say: ({ set, pod }) => `Pod ${pod} has an outdated template, so DaemonSet ${set} replaces it.`,
};

export const COUNTED: Rule<{ set: string; desired: number; ready: number }> = {
  id: 'daemonset/counted',
  effect: 'reports',
  source: kubernetesSource(FILE, 'updateDaemonSetStatus'),
  evidence: 'read',
  say: ({ set, desired, ready }) => `DaemonSet ${set} is ready on ${ready} of ${plural(desired, 'Node')}.`,
};
