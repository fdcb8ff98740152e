import type { Cascade } from '../../api/client';
import { qualifiedKind } from '../../api/rest/resource';
import { formatDuration } from '../../engine/duration';
import { fail } from '../failure';
import type { Arguments, Flags } from '../flags';
import { LONGEST_WAIT_MS, type Invocation } from '../invocation';
import { titleOf, type Target } from './targets';
import type { Writer } from './writer';

const CASCADES: Record<string, Cascade> = {
  background: 'background',
  foreground: 'foreground',
  orphan: 'orphan',
  true: 'background',
  false: 'orphan',
};

export const REMOVAL_FLAGS: Flags = {
  cascade: {
    type: 'string',
    bare: 'background',
    choices: Object.keys(CASCADES),
    help: 'What becomes of its dependents.',
  },
  'grace-period': { type: 'integer', help: 'Seconds that a pod has to stop.' },
  force: { type: 'boolean', help: 'Remove at once, with no grace period. Finalizers still hold.' },
  wait: { type: 'boolean', help: 'Wait until it is gone; true by default.' },
  timeout: { type: 'duration', help: 'How long to wait; a simulated hour by default.' },
};

function gracePeriod(args: Arguments): number | undefined {
  const seconds = args.boolean('now') ? 1 : (args.integer('grace-period') ?? -1);
  if (args.boolean('force')) return Math.max(0, seconds);
  return seconds < 0 ? undefined : Math.max(1, seconds);
}

/** Deletes one object, and says so. */
export function remove(writer: Writer, args: Arguments, target: Target, forced: boolean = false): void {
  const { kind, object } = target;
  const cascade = CASCADES[args.string('cascade') ?? 'background'];
  const gracePeriodSeconds = gracePeriod(args);
  writer.send(target, ({ client }) => client.delete(kind, object, { cascade, gracePeriodSeconds }));
  if (args.string('output') === 'name') return writer.call.print(titleOf(target));
  const { name, namespace } = object.metadata;
  const verb = forced ? 'force deleted' : 'deleted';
  writer.call.print(
    `${qualifiedKind(kind)} "${name}" ${verb}${namespace ? ` from ${namespace} namespace` : ''}${writer.dryRunSuffix}`,
  );
}

export function isGone(call: Invocation, { kind, server, object: { metadata } }: Target): boolean {
  return call.world.api.view(server).get(kind, metadata.namespace, metadata.name)?.metadata.uid !== metadata.uid;
}

export function timedOutText({ kind, object }: Target): string {
  return `timed out waiting for the condition on ${kind.plural}/${object.metadata.name}`;
}

export async function awaitRemoval(call: Invocation, args: Arguments, targets: readonly Target[]): Promise<void> {
  const { clock } = call.world.engine;
  const timeoutMs = args.milliseconds('timeout');
  const endMs = clock.nowMs + (timeoutMs || LONGEST_WAIT_MS);
  for (const target of targets) {
    if (await call.waitUntil(() => isGone(call, target), [target.kind.id], endMs - clock.nowMs)) continue;
    const advice = `\nIt is still there after ${formatDuration(LONGEST_WAIT_MS)}. To go on without waiting, add --wait=false.`;
    fail(timedOutText(target) + (timeoutMs ? '' : advice));
  }
}
