import type { Key } from '../../../api/key';
import { plural, type Rule } from '../../../engine/rule';
import { CONFIG_OPERATOR, ruleReader } from '../source';

const rule = ruleReader('inplace-upgrader', `${CONFIG_OPERATOR}/inplaceupgrader`);
const FILE = 'inplaceupgrader.go';

export const PROGRESS: Rule<{ total: number; upgraded: number }> = rule(
  'progress',
  'reports',
  [FILE, 'reconcileInPlaceUpgrade'],
  ({ total, upgraded }) =>
    `It reports that ${upgraded} of ${plural(total, 'Node')} ${upgraded === 1 ? 'has' : 'have'} the target config.`,
);

export const NODE_STARTED: Rule<{ node: string; maxUnavailable: number; retargeted: boolean }> = rule(
  'node-started',
  'acts',
  [FILE, 'getNodesToUpgrade'],
  ({ node, maxUnavailable, retargeted }) =>
    retargeted
      ? `Node ${node} is busy with an older config, so it tells it to take the new one instead.`
      : `${plural(maxUnavailable, 'Node')} may upgrade at a time and a slot is free, so it tells Node ${node} to take the new config.`,
);

export const AWAITS_SLOT: Rule<{ busy: number; waiting: number; maxUnavailable: number; because: Key[] }> = rule(
  'awaits-slot',
  'waits',
  [FILE, 'getCapacity'],
  ({ busy, waiting, maxUnavailable }) =>
    `It waits for ${plural(busy, 'upgrading Node')}${waiting > 0 ? `; maxUnavailable is ${maxUnavailable}, so it holds back ${waiting} more` : ''}.`,
  () => 'It goes on when one has finished.',
);

export const DEGRADED: Rule<{ node: string; reason: string; because: Key[] }> = rule(
  'degraded',
  'waits',
  [FILE, 'reconcileInPlaceUpgrade'],
  ({ node, reason }) => `Node ${node} is Degraded${reason && ` (${reason})`}, so it starts no further Node.`,
  () => 'It goes on when that Node is no longer Degraded, or is gone.',
);

export const DAEMON_STARTED: Rule<{ node: string }> = rule(
  'daemon-started',
  'reports',
  [FILE, 'reconcileUpgradePods'],
  ({ node }) => `It runs the machine-config daemon on Node ${node}, to apply the config.`,
);

export const DAEMON_REMOVED: Rule<{ pod: string }> = rule(
  'daemon-removed',
  'reports',
  [FILE, 'reconcileUpgradePods'],
  ({ pod }) => `Pod ${pod} has nothing more to do, so it deletes it.`,
);

export const FINISHED: Rule<{ set: string; total: number }> = rule(
  'finished',
  'acts',
  [FILE, 'inPlaceUpgradeComplete'],
  ({ set, total }) =>
    `No Node of MachineSet ${set} lacks the target config (it has ${total}), so it marks the upgrade as done.`,
);

export const ENDED_DAEMON_KEPT: Rule<{ pod: string }> = rule(
  'ended-daemon-kept',
  'waits',
  ['inplaceupgrader.go', 'reconcileUpgradePods'],
  ({ pod }) => `Pod ${pod} ended before its Node was upgraded. It exists, so no other is started.`,
  ({ pod }) => `Delete pod ${pod}.`,
);
