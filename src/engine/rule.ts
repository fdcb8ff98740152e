/** The plain values that a decision used. Facts are JSON, so that they can be compared and sent to the page. */
export type Facts = object;

/** Where a rule stands in the real program. */
export interface Source {
  /** The GitHub repository, as `owner/name`. */
  repo: string;
  /** A tag, branch or commit. */
  version: string;
  file: string;
  symbol: string;
}

/** How the counts in a status mislead. */
export interface Caveat {
  label: string;
  /** One sentence. */
  detail: string;
  /** Where each of the group's counts came from, in their order. */
  sources: string[];
}

/** One decision of a controller. Reconciles record its facts; `say` makes the sentence when someone looks. */
export interface Rule<F extends Facts = Facts> {
  /** Unique, as `controller/decision`. */
  id: string;
  /** `acts`: it changes machines or counts. `waits`: it holds something back. `reports`: bookkeeping. */
  effect: 'acts' | 'waits' | 'reports';
  /** Absent for what stands in for a real program, and for hypothetical fixes. */
  source?: Source;
  /** `ran`: checked against a real run. `read`: read in the source. `model`: our own stand-in or proposal. */
  evidence: 'ran' | 'read' | 'model';
  /** One plain sentence: what it saw, and what it did. The page names the controller beside it. */
  say(facts: F): string;
  /** For a rule that waits, or that reports having nothing to do: one sentence on what would let it go on. */
  release?(facts: F): string;
  /** For a rule that writes counts which mislead. The stage shows it beside them. */
  caveat?(facts: F): Caveat;
}

/** One row of a ranking, such as the candidates of a scale-down. Put the rows in a fact named `ranking`. */
export interface Ranked {
  name: string;
  score: number;
  reason: string;
  chosen: boolean;
}

/** A rule as one reconcile applied it. */
export interface Note {
  rule: Rule;
  facts: Facts;
  /** Keys of the objects it is about, besides the one that the reconcile reconciles. */
  about?: readonly string[];
  /** When a wait ends by itself. */
  untilMs?: number;
}

export function sourceUrl({ repo, version, file }: Source): string {
  return `https://github.com/${repo}/blob/${version}/${file}`;
}

/** `1 machine`, `2 machines`. */
export function plural(amount: number, noun: string, many: string = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : many}`;
}

/** Up to three names, or else a count, such as `12 Nodes`. */
export function listed(names: readonly string[], many: string): string {
  if (names.length > 3) return `${names.length} ${many}`;
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** A note keeps its rule beside facts that have been checked against it. */
export function noteOf<F extends Facts>(
  rule: Rule<F>,
  facts: NoInfer<F>,
  more?: Pick<Note, 'about' | 'untilMs'>,
): Note {
  return { rule, facts, about: more?.about, untilMs: more?.untilMs };
}
