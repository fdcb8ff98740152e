import type { Trace } from '../../api/object';
import type { Profile } from '../../versions/profile';

export interface Unmodelled {
  repo: string;
  commit: string;
  title: string;
}

/** As the ledger spells them, with the stages around each. Building the starting cluster does not count. */
function stagesOf({ reconciles, writes, firstWrite }: Trace): Set<string> {
  const visited = new Set<string>();
  for (const { chart, path, lastStartMs } of reconciles)
    if (lastStartMs >= 0) for (const { state } of path) visited.add(`${chart}/${state}`);
  for (const { kind, actor } of writes.slice(firstWrite)) if (actor === 'user') visited.add(`admission/${kind}`);
  return new Set(
    [...visited].flatMap((stage) => [stage, ...[...stage.matchAll(/[./]/g)].map(({ index }) => stage.slice(0, index))]),
  );
}

export async function unmodelledIn(trace: Trace, profile: Profile): Promise<Unmodelled[]> {
  // The ledger is large, and a plain run does not need it.
  const { ENTRIES, hasEntry } = await import('../../versions/ledger');
  const touched = stagesOf(trace);
  return ENTRIES.filter(
    (entry) =>
      entry.state === 'not-modelled' && !hasEntry(profile, entry) && entry.stages?.some((stage) => touched.has(stage)),
  ).map(({ repo, commit, title }) => ({ repo, commit, title }));
}
