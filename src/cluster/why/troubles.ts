import { parseKey, type Key } from '../../api/key';
import type { ReconcileRecord } from '../../api/object';
import { accepts, type Controller, type KindFilter } from '../../runtime/controller';
import type { BadgeChange } from '../../engine/trace';
import { listed } from '../../engine/rule';
import { Machine } from '../../model/machine';
import { relativesOf } from './relatives';
import { titleOf, type Reason } from './reason';
import type { Records, When } from './records';

const CLEAR = 'Run "sim clear".';

function trouble({ model }: Records, actor: string, atMs: number, text: string): Reason {
  return { atMs, actor, who: titleOf(model, actor), text, comparisons: [], switches: [] };
}

/** A controller with no kind of its own, such as the scheduler, serves the kinds that it watches. */
function serves({ model }: Records, { reconciles, watches = [] }: Controller, relatives: Key[]): boolean {
  const filters = reconciles ? [reconciles] : watches.map(({ kinds }): KindFilter => kinds);
  return [...new Set(relatives.map((key) => parseKey(key).kind))].some((id) => {
    const kind = model.api.catalog.withId(id);
    return kind !== undefined && filters.some((filter) => accepts(filter, kind));
  });
}

function badgesOn(records: Records, prefix: string, atMs: number): BadgeChange[] {
  const slots = new Map<string, BadgeChange>();
  for (const change of records.trace.badges)
    if (change.atMs <= atMs && change.subject.startsWith(prefix)) slots.set(`${change.subject} ${change.slot}`, change);
  return [...slots.values()];
}

/** A refused launch tells of itself, but a Node that never appears does not. */
function joinFaultsOn(records: Records, reached: Key[], when: When): Reason[] {
  return badgesOn(records, 'cloud', when.atMs).flatMap(({ slot, badge, atMs }): Reason[] => {
    if (!badge || !slot.startsWith('join ')) return [];
    const model = records.modelAt(when);
    const scope = slot.slice('join '.length);
    const struck = reached
      .map((key) => model.get(key))
      .filter((one) => one instanceof Machine && one.providerId && !one.node && !one.deleting)
      .flatMap((one) => (one && ['every type', one.name, one.instanceType].includes(scope) ? one.name : []));
    if (struck.length === 0) return [];
    const text = `A simulated fault keeps the Node of ${listed(struck, 'machines')} from joining.`;
    return [{ ...trouble(records, 'cloud', atMs, text), unusual: 'fault', untilMs: badge.untilMs, release: CLEAR }];
  });
}

function faultsOn(records: Records, relatives: Key[], atMs: number): Reason[] {
  return badgesOn(records, 'controller/', atMs).flatMap(({ subject, badge, atMs: sinceMs }): Reason[] => {
    const controller = records.model.controllerNamed(subject.slice('controller/'.length));
    if (badge?.tone !== 'alarm' || !controller) return [];
    const spoke = (key: Key): boolean =>
      records.decisionsAbout(key, atMs).some(({ reconcile }) => reconcile.controller === controller.name);
    if (!serves(records, controller, relatives) && !relatives.some(spoke)) return [];
    const text = `A simulated fault disturbs this controller: ${badge.label}.`;
    return [
      {
        ...trouble(records, controller.name, sinceMs, text),
        unusual: 'fault',
        untilMs: badge.untilMs,
        release: CLEAR,
      },
    ];
  });
}

function failingReconcile(records: Records, relatives: Key[], atMs: number): Reason[] {
  const members = new Set(relatives);
  const lastReconciles = new Map<string, ReconcileRecord>();
  for (const reconcile of records.trace.reconciles)
    if (reconcile.endMs <= atMs && members.has(reconcile.key))
      lastReconciles.set(`${reconcile.chart} ${reconcile.key}`, reconcile);
  const failed = [...lastReconciles.values()].findLast(({ error }) => error);
  if (!failed) return [];
  const text = `Its last reconcile of ${parseKey(failed.key).name} failed: ${failed.error?.replace(/\.$/, '')}.`;
  const release = 'It tries again, waiting longer each time.';
  return [{ ...trouble(records, failed.controller, failed.endMs, text), subject: failed.key, release }];
}

/** What holds an object back though no rule says so: a `sim` fault on a controller of its relatives or of what its waits have `reached`, or a failing reconcile. */
export function troublesOf(
  records: Records,
  key: Key,
  reached: Key[],
  { atMs, writeCount }: When,
): { faults: Reason[]; failures: Reason[] } {
  const relatives = relativesOf(records, key, writeCount);
  return {
    faults: [
      ...faultsOn(records, [...relatives, ...reached], atMs),
      ...joinFaultsOn(records, reached, { atMs, writeCount }),
    ],
    failures: failingReconcile(records, relatives, atMs),
  };
}
