import { PLACEHOLDER, type Placeholders } from './placeholders';
import { isPlain, isTechnical } from './vocabulary';

// A text is cut into terms, such as `m5.large` or `ip-10-0-1-5`, and a term into tokens. Every term that nobody asked to
// keep is replaced, in every text alike. So what was equal stays equal, and what the analysis overlooks is hidden.

/** Not ASCII's punctuation, the typographer's, or the private characters that mark a hole. */
export const LETTER = String.raw`[A-Za-z\d\u00c0-\u1fff\u2070-\udfff\uf900-\uffff]`;
const TERM = `${LETTER}+(?:[-_.+]+${LETTER}+)*`;
const TOKEN = new RegExp(`${LETTER}+`, 'g');
const GOES_ON = new RegExp(`^[-_.+]*${LETTER}`);

/** Escapes, as in JSON and its pointers, and placeholders stay. The groups are a variable's name and a term. */
const UNIT = new RegExp(
  String.raw`\\u00[0-7][\da-f]|\\+[A-Za-z\d]|~[01]|\$\{?[#!]?(\w+)|(?:${PLACEHOLDER})(?![-_.+]*${LETTER})|(${TERM})`,
  'g',
);

/** Too short or too regular to be anyone's secret: a letter, a small or round number, a quantity, a version, a time. */
const HARMLESS = new RegExp(
  [
    String.raw`[A-Za-z]|true|false|null|yes|no|on|off`,
    String.raw`v?\d{1,3}(?:\.\d{1,3}){0,2}|\d{1,2}0{1,5}`,
    String.raw`(?:\d{1,3}(?:\.\d{1,2})?(?:[kmgt]i?|ms|[smhd])){1,3}`,
    String.raw`\d{4}-\d\d-\d\d(?:T\d\d)?|\d\d(?:\.\d+)?(?:Z|[-+]\d\d)`,
    PLACEHOLDER,
  ]
    .map((form) => `^(?:${form})$`)
    .join('|'),
  'i',
);

/** A shorter token is in too many values by chance. */
const LEAST_SOUGHT = 3;

export function termsIn(text: string): string[] {
  return [...text.matchAll(UNIT)].flatMap(([, variable, term]) => variable ?? term ?? []);
}

export function isHarmless(term: string): boolean {
  return HARMLESS.test(term);
}

/** Where a phrase lies around its first term that is to be hidden. */
type Span = [before: number, length: number];

/** Learns what must stay, and then hides the rest. */
export class Mask {
  private readonly keptTexts = new Set<string>();
  private readonly kept = new Set<string>();
  private keptTokens: ReadonlySet<string> = new Set();
  private readonly searchTerms = new Set<string>();
  /** Tokens that commands look for, and whether each may stay. */
  private readonly sought = new Map<string, boolean>();
  private readonly phrases = new Set<string>();
  private readonly valueOfSpelling = new Map<string, string>();
  private readonly spans = new Map<string, Map<string, Span>>();
  private readonly hiddenTerms = new Map<string, string>();

  constructor(private readonly placeholders: Placeholders) {}

  /** The simulation reads this text, or it is syntax. */
  keep(text: string): void {
    if (this.keptTexts.has(text)) return;
    this.keptTexts.add(text);
    for (const term of termsIn(text)) this.kept.add(term);
  }

  /** This is a pattern or a program. It must go on matching what it matched, so what it names is hidden token by token. */
  search(text: string): void {
    for (const term of termsIn(text)) this.searchTerms.add(term);
  }

  /** Nothing reads this value. Each of its lines becomes one placeholder, where it would have been one for each term. */
  conceal(value: string): void {
    for (const line of value.split('\n')) this.phrases.add(line.trim());
  }

  isKept(term: string): boolean {
    return this.kept.has(term) || isHarmless(term);
  }

  /** Once it is closed. */
  hasKeptToken(token: string): boolean {
    return this.keptTokens.has(token);
  }

  /** Nothing reads it, and it stood alone as a value. */
  isConcealed(term: string): boolean {
    return this.phrases.has(term) && !this.isKept(term);
  }

  /** Ends the learning. */
  close(): void {
    const keptText = [...this.kept].join(' ');
    this.keptTokens = new Set(keptText.match(TOKEN));
    // A part of what is kept gives away nothing new, as when `grep -i policy` finds `deletePolicy`.
    const lowerKept = keptText.toLowerCase();
    const isWord = (term: string): boolean => (this.isConcealed(term) ? isTechnical(term) : isPlain(term));
    const isPublic = (token: string): boolean =>
      /^\d{1,5}$/.test(token) || isHarmless(token) || isWord(token) || lowerKept.includes(token.toLowerCase());
    const staying: string[] = [];
    for (const term of this.searchTerms) {
      const tokens = term.match(TOKEN) ?? [];
      const stays = this.isKept(term) || isTechnical(term) || (!this.isConcealed(term) && tokens.every(isPublic));
      if (stays) staying.push(term);
      for (const token of tokens) this.sought.set(token, this.sought.get(token) || stays || isPublic(token));
    }
    for (const term of staying) this.kept.add(term);
    for (const phrase of this.phrases) this.index(phrase);
  }

  hide(text: string): string {
    const unit = new RegExp(UNIT);
    let [hidden, copied] = ['', 0];
    for (let match = unit.exec(text); match; match = unit.exec(text)) {
      const term = match[1] ?? match[2];
      if (term === undefined) continue;
      const start = unit.lastIndex - term.length;
      const phrase = this.phraseAround(term, text, start, copied);
      const replacement = phrase ? this.placeholders.for(phrase.value) : this.hideTerm(term);
      if (replacement === term) continue;
      hidden += text.slice(copied, phrase?.start ?? start) + replacement;
      copied = unit.lastIndex = phrase?.end ?? unit.lastIndex;
    }
    return hidden + text.slice(copied);
  }

  hideTerm(term: string): string {
    let hidden = this.hiddenTerms.get(term);
    if (hidden === undefined) {
      const hideToken = (token: string): string =>
        this.sought.get(token) || isHarmless(token) ? token : this.placeholders.for(token);
      if (this.isKept(term)) hidden = term;
      else hidden = this.isSought(term) ? term.replace(TOKEN, hideToken) : this.placeholders.for(term);
      this.hiddenTerms.set(term, hidden);
    }
    return hidden;
  }

  private isSought(term: string): boolean {
    return (
      this.searchTerms.has(term) ||
      (term.match(TOKEN) ?? []).some(
        (token) => token.startsWith('redacted') || (token.length >= LEAST_SOUGHT && this.sought.has(token)),
      )
    );
  }

  private index(phrase: string): void {
    const terms = termsIn(phrase);
    if (terms[0] === phrase || terms.some((term) => this.isSought(term))) return;
    // A password such as `a!7$q` is all harmless terms.
    const isScattered = terms.length > 2 && /^\S*[!#$%&*?@^]\S*$/.test(phrase);
    for (const spelling of new Set([phrase, JSON.stringify(phrase).slice(1, -1), phrase.replaceAll("'", "''")])) {
      for (const { 0: unit, 1: variable, 2: term = variable, index } of spelling.matchAll(UNIT)) {
        if (term === undefined || (this.isKept(term) && !isScattered)) continue;
        const span: Span = [index + unit.length - term.length, spelling.length];
        this.spans.set(term, (this.spans.get(term) ?? new Map<string, Span>()).set(span.join(), span));
        this.valueOfSpelling.set(spelling, phrase);
        break;
      }
    }
  }

  /** The longest concealed phrase that lies around a term, and begins no earlier than `from`. */
  private phraseAround(
    term: string,
    text: string,
    at: number,
    from: number,
  ): { value: string; start: number; end: number } | undefined {
    let best: { value: string; start: number; end: number } | undefined;
    for (const [before, length] of this.spans.get(term)?.values() ?? []) {
      const [start, end] = [at - before, at - before + length];
      if (start < from || (best && best.end - best.start > length)) continue;
      const value = this.valueOfSpelling.get(text.slice(start, end));
      if (value !== undefined && end <= text.length && !GOES_ON.test(text.slice(end, end + 4)))
        best = { value, start, end };
    }
    return best;
  }
}
