import type { KubeObject, Write } from '../../api/object';
import type { Model } from '../../model/model';
import { isDaemonRoutine } from '../stage/model/folded';

const COUNTS = ['replicas', 'readyReplicas', 'availableReplicas', 'updatedReplicas', 'upToDateReplicas'];

/** How much a write matters to someone who watches, and what sort of write it is. Undefined for bookkeeping. */
export function weigh(model: Model, write: Write): { weight: 'act' | 'change' | 'count'; sort: string } | undefined {
  const { actor, note, kind, object, previous } = write;
  if (object.kind === 'Event') return undefined;
  if (actor === 'user') return { weight: 'act', sort: `user ${write.atMs} ${write.command}` };
  if (isDaemonRoutine(write)) return undefined;
  if (note?.rule.effect === 'acts') return { weight: 'act', sort: `${note.rule.id} ${kind}` };
  const change = machineChange(model, write);
  if (change) return { weight: 'change', sort: `${kind} ${change}` };
  return object.status !== previous?.status && countChanges(write).length > 0
    ? { weight: 'count', sort: kind }
    : undefined;
}

/** What became of a Machine, to follow its name: `is now Running`. */
export function machineChange(model: Model, { verb, kind, object, previous }: Write): string | undefined {
  const machine = model.machine(kind, object);
  if (!machine) return undefined;
  if (verb !== 'update') return verb === 'create' ? 'is created' : 'is gone';
  const { phase, deleting } = machine;
  // These only repeat that the Machine was created or deleted.
  if (phase === 'Pending' || deleting) return undefined;
  return phase && phase !== model.machine(kind, previous)?.phase ? `is now ${phase}` : undefined;
}

/** Each reported count that a write changed, as `replicas 2 → 3`. */
export function countChanges({ object, previous }: Write): string[] {
  const [before, after] = [statusOf(previous), statusOf(object)];
  return COUNTS.filter((field) => (before[field] ?? 0) !== (after[field] ?? 0)).map(
    (field) => `${field} ${String(before[field] ?? 0)} → ${String(after[field] ?? 0)}`,
  );
}

function statusOf(object: KubeObject | undefined): Record<string, unknown> {
  return (object?.status ?? {}) as Record<string, unknown>;
}
