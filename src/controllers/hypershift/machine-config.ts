import type { Node } from '../../api/kinds/node';
import { annotationOf } from '../../api/object';

// The Node annotations through which the in-place upgrader, the daemon and the drainer talk.

const PREFIX = 'machineconfiguration.openshift.io/';

export const MCO = {
  current: `${PREFIX}currentConfig`,
  desired: `${PREFIX}desiredConfig`,
  state: `${PREFIX}state`,
  reason: `${PREFIX}reason`,
  desiredDrain: `${PREFIX}desiredDrain`,
  appliedDrain: `${PREFIX}lastAppliedDrain`,
} as const;

export const DAEMON_POD_PREFIX = 'machine-config-daemon-';

/** Empty where the Node has no such annotation, as on one that was never upgraded. */
export function mco(node: Node, which: keyof typeof MCO): string {
  return annotationOf(node, MCO[which]) ?? '';
}

export function drainRequested(node: Node): boolean {
  return mco(node, 'desiredDrain') !== mco(node, 'appliedDrain');
}

/** It has been told to take a config that it does not have yet. */
export function isBusy(node: Node): boolean {
  return mco(node, 'current') !== mco(node, 'desired');
}

/** It has nothing to do, and nothing half done. */
export function isIdle(node: Node): boolean {
  return !isBusy(node) && !drainRequested(node) && ['', 'Done'].includes(mco(node, 'state'));
}
