import { nameOf } from '../../../api/object';
import { listed } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { providerReportsStatus, tracksPendingMachines } from '../provider/switches';
import { machineKey } from '../provider/delete-nodes';
import type { Dropped } from '../provider/discovery';
import { expectedNodes } from './readiness';
import { AWAITS_REGISTRATION, GROUP_UNHEALTHY, GROUP_UNSEEN, NEVER_UNREGISTERED, NOT_AN_INSTANCE } from './rules';
import type { Scan, ScanGroup } from './work';

// What a scan says of the groups and Machines that it cannot count on: notes for "why", badges and log lines.

export function tellUnseen(
  { reporter, unseen }: Scan,
  reconcile: Reconcile,
  { group, reason, detail, label }: Dropped,
): void {
  unseen.push(group.key);
  reconcile.note(
    GROUP_UNSEEN,
    { group: group.name, reason, detail, apiGroup: group.kind.group },
    { about: [group.key] },
  );
  reporter.badge(group.key, 'unseen', { label, detail, tone: 'alarm' });
  if (reason === 'badBounds')
    reporter.warn(`error getting node groups: error validating min/max annotations: ${detail}`, 'error');
}

export function tellWaiting(
  { reporter }: Scan,
  reconcile: Reconcile,
  group: ScanGroup,
  names: string[],
  sinceMs: number,
): void {
  const { provisionMs } = group.options;
  const untilMs = sinceMs + provisionMs;
  const keys = names.map((name) => machineKey(group, name));
  reconcile.note(AWAITS_REGISTRATION, { machines: listed(names, 'Machines'), provisionMs }, { about: keys, untilMs });
  for (const key of keys)
    reporter.badge(key, 'unregistered', { label: 'no Node yet', tone: 'waiting', sinceMs, untilMs });
}

/** Explains the Machines without a Node that no clock is running for. */
export function tellIgnored(reconcile: Reconcile, group: ScanGroup, ignored: string[]): void {
  const keysOf = (names: string[]): string[] => [group.key, ...names.map((name) => machineKey(group, name))];
  if (ignored.length > 0) {
    reconcile.note(NEVER_UNREGISTERED, { machines: listed(ignored, 'Machines') }, { about: keysOf(ignored) });
  }
  const unlisted = group.machines
    .filter(({ spec, status }) => !spec?.providerID && status?.phase !== 'Failed')
    .map(nameOf);
  if (
    unlisted.length > 0 &&
    !reconcile.switchValue(providerReportsStatus) &&
    !reconcile.switchValue(tracksPendingMachines)
  ) {
    reconcile.note(NOT_AN_INSTANCE, { machines: listed(unlisted, 'Machines') }, { about: keysOf(unlisted) });
  }
}

export function tellUnhealthy({ reporter }: Scan, reconcile: Reconcile, group: ScanGroup): void {
  reconcile.note(
    GROUP_UNHEALTHY,
    { group: group.name, ready: group.counts?.ready ?? 0, expected: expectedNodes(group) },
    { about: [group.key] },
  );
  reporter.badge(group.key, 'unhealthy', { label: 'unhealthy', tone: 'alarm' });
}
