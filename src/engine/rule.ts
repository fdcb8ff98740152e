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

/** One decision of a controller. Passes record its facts; `say` makes the sentence when someone looks. */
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
  /** For a rule that waits: one sentence on what would let it go on. */
  release?(facts: F): string;
}

/** One row of a ranking, such as the candidates of a scale-down. Put the rows in a fact named `ranking`. */
export interface Ranked {
  name: string;
  score: number;
  reason: string;
  chosen: boolean;
}

/** A rule as one pass applied it. */
export interface Note {
  rule: Rule;
  facts: Facts;
  /** Keys of the objects it is about, besides the one that the pass reconciles. */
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
