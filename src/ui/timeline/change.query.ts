import { structuredPatch } from 'diff';
import { stringify } from 'yaml';
import { parseKey, type Key } from '../../api/key';
import { preferredVersion, served } from '../../api/kind';
import type { KubeObject, Write } from '../../api/object';
import { seenBy, written } from '../../cluster/why/chain';
import { relativesOf } from '../../cluster/why/relatives';
import { reasonFor, type Reason } from '../../cluster/why/reason';
import { indexRecords } from '../why/records';
import type { RunContext } from '../worker/context';

const CONTEXT_LINES = 2;
const MAX_STALE_OBJECTS = 4;

/** Lines that begin with `+`, `-` or a space, and `…` where some are left out. */
export interface ObjectDiff {
  key: Key;
  label: string;
  lines: string[];
}

export interface WriteDetail {
  verb: Write['verb'];
  reason: Reason;
  change: ObjectDiff;
  /** For a controller's write: the objects of its family that others had changed since its reconcile read them. */
  stale?: ObjectDiff[];
  staleCount: number;
}

/** As `oc get -o yaml` shows it in this release, but for the resource version, which every write changes. */
function yamlOf({ run: { world } }: RunContext, key: Key, object: KubeObject | undefined): string {
  const { server, kind: id, namespace } = parseKey(key);
  const kind = world.api.catalog.withId(id);
  if (!object || !kind) return '';
  const shown = served(kind, preferredVersion(kind, world.api.profileOf(server, namespace)), object);
  const metadata = { ...shown.metadata, resourceVersion: undefined };
  return stringify(
    { ...shown, metadata },
    { sortMapEntries: true, aliasDuplicateObjects: false, indentSeq: false, lineWidth: 0 },
  );
}

/** The keys above a line, such as `status.conditions`, so that a hunk says where it is. */
function placeOf(lines: string[], index: number): string {
  const depthOf = (line: string): number => line.search(/[^\s-]/);
  const keys: string[] = [];
  let depth = depthOf(lines[index] ?? '');
  for (const line of lines.slice(0, index).reverse()) {
    if (depthOf(line) >= depth) continue;
    depth = depthOf(line);
    keys.unshift(line.slice(depth).replace(/:.*/, ''));
  }
  return keys.join('.');
}

function diffOf(context: RunContext, key: Key, [from, to]: (KubeObject | undefined)[], whole: boolean): ObjectDiff {
  const [before, after] = [yamlOf(context, key, from), yamlOf(context, key, to)];
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: whole ? Infinity : CONTEXT_LINES });
  const lines = hunks.flatMap(({ lines: changed, oldStart }) =>
    oldStart > 1 ? [`… ${placeOf(before.split('\n'), oldStart - 1)}`, ...changed] : changed,
  );
  return { key, label: `${(to ?? from)?.kind} ${parseKey(key).name}`, lines };
}

function staleViews(
  context: RunContext,
  { reconcile, index, actor }: Write,
): Pick<WriteDetail, 'stale' | 'staleCount'> {
  if (reconcile?.controller !== actor) return { staleCount: 0 };
  const records = context.cached(indexRecords);
  const stood = (write: Write | undefined): KubeObject | undefined =>
    write?.verb === 'delete' ? undefined : write?.object;
  const lagging = Object.entries(reconcile.laggingKinds ?? {}).flatMap(([kind, seen]) =>
    context.run.trace.writes.slice(seen, index).flatMap((write): Key[] => (write.kind === kind ? [write.key] : [])),
  );
  const relatives = [
    ...relativesOf(records, reconcile.key, index),
    ...relativesOf(records, reconcile.key, reconcile.seenWrites),
  ];
  const behind = [...new Set([...relatives, ...lagging])].flatMap((key): [Key, (KubeObject | undefined)[]][] => {
    const [seen, all] = [seenBy(records, reconcile, key), records.writesTo(key, index)];
    const missed = all.slice(seen.length).some((write) => write.reconcile !== reconcile);
    return missed ? [[key, [stood(seen.at(-1)), stood(all.at(-1))]]] : [];
  });
  const stale = behind.slice(0, MAX_STALE_OBJECTS).map(([key, versions]) => diffOf(context, key, versions, false));
  return { stale, staleCount: behind.length };
}

/** The last of the first `writeCount` writes. Undefined before the run's first. */
export function writeDetail(context: RunContext, writeCount: number, whole: boolean): WriteDetail | undefined {
  const { writes, firstWrite } = context.run.trace;
  const write = writes[writeCount - 1];
  if (!write || write.index < firstWrite) return undefined;
  const { key, verb, previous, object } = write;
  const versions = verb === 'delete' ? [object, undefined] : [previous, object];
  return {
    verb,
    reason: reasonFor(context.run.world.model, written(write)),
    change: diffOf(context, key, versions, whole),
    ...staleViews(context, write),
  };
}
