import type { Profile } from './profile';
import { minorOf, rankOf, type Versions } from './releases';

/** One upstream change. `docs/ledger.md` has the format. */
export interface Entry {
  repo: string;
  commit: string;
  title: string;
  ids: string[];
  state: 'switch' | 'no-effect' | 'not-modelled';
  /** `CHART`, `CHART/STATE`, or `admission/KIND_ID`. */
  stages?: string[];
  switch?: string;
  /** The bundled or catalogue scenario that shows it. */
  scenario?: string;
  why?: string;
  /** For each component whose releases have it: the first on each branch, and last the one from which all do. */
  first: Partial<Record<keyof Versions, string[]>>;
}

export interface Ledger {
  repo: string;
  from: string;
  to: string;
  paths: string[];
  entries: Omit<Entry, 'repo'>[];
}

export const LEDGERS: readonly Ledger[] = Object.values(
  import.meta.glob<Ledger>('../../ledger/*.json', { eager: true, import: 'default' }),
);

export const ENTRIES: readonly Entry[] = LEDGERS.flatMap(({ repo, entries }) =>
  entries.map((entry) => ({ repo, ...entry })),
);

/** Whether a branch, as it last stood, has a change. */
export function branchHas(first: readonly string[] = [], release: string): boolean {
  const last = first.at(-1);
  const fromThenOn = last !== undefined && last === minorOf(last) && rankOf(release) >= rankOf(last);
  return fromThenOn || first.some((one) => rankOf(one) === rankOf(release));
}

export function hasEntry(profile: Profile, { first }: Entry): boolean {
  const component = profile.sourceOf(first.capi ? 'capi' : first.autoscaler && 'autoscaler');
  return branchHas(first[component], profile.versions[component]);
}
