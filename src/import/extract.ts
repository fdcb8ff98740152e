import { asTyped } from '../shell/typing';
import type { Excerpt, Source } from './report';
import { CommandReader, opensCommand } from '../shell/shell-text';

export interface PastedCommand extends Excerpt {
  type: 'command';
  /** What the user's terminal showed. It is read for clues, and never run. */
  output: string;
}

export type Piece = PastedCommand | (Excerpt & { type: 'manifests' | 'prose' });

/** `$ `, `% `, `[qe@bastion ~]$ `, `me@host:~/dir$ `, `(venv) sh-5.1# `, `➜  dir `, each perhaps after a ^C. */
const PROMPT =
  /^(?:\^C)?\s{0,8}(?:\d{1,2}[.)]\s+)?(?:\([^()\s]{1,60}\)\s*)?(?:(?:\[[^\]]{1,120}\]\s?|[\w.-]{1,60}@[\w.-]{1,60}[: ]?[^\s$#%]{0,120} ?|(?:ba|z)?sh-[\d.]+)[$#%](?: |$|(?=oc|kubectl))|[$%❯](?: |$|(?=(?:oc|kubectl) ))|#\s?(?=(?:oc|kubectl|hypershift|hcp) )|➜\s+\S+\s+(?:git:\S+\s+)?(?:✗\s+)?)/;
const CONTINUATION = /^(?:heredoc|quote|dquote|pipe|for|pipe heredoc)?> ?/;
const FENCE = /^\s*(?:`{3,}[^`]*|~{3,}.*|\{(?:code|noformat)(?::[^}]*)?\})\s*$/;
const FIRST_FIELD = /^(?:apiVersion|kind):\s*\S+\s*(?:#.*)?$/;
const MANIFEST_LINE = /^(?:$|\s|#|---|\.\.\.$|- |[a-z][A-Za-z]*:(?:\s|$))/;

/** Undoes what terminals, tickets and Windows do to text. */
function cleaned(text: string): string {
  return (
    asTyped(text)
      .replaceAll('\u200B', '')
      // eslint-disable-next-line no-control-regex -- a terminal's colours
      .replace(/\x1b\[[\d;?]*[A-Za-z]/g, '')
  );
}

/** Splits a source into manifests, commands and the rest. */
export function extract({ name, text }: Source): Piece[] {
  // Jira lets code start and end on the line of its tags. A tag gets a line of its own here, under the same number.
  const lines = cleaned(text)
    .split('\n')
    .flatMap((whole, index): Line[] =>
      (/\{(?:code|noformat)/.test(whole)
        ? whole.split(/(\{(?:code|noformat)(?::[^}]{0,200})?\})/).filter(Boolean)
        : [whole]
      ).map((part): Line => ({ text: part, number: index + 1 })),
    );
  const blocks: Line[][] = [[]];
  const isManifestFile = FIRST_FIELD.test(
    lines.find((line): boolean => !/^\s*(?:#|---|$)/.test(line.text))?.text ?? '',
  );
  for (const line of lines) {
    // Within a file of manifests, an indented fence belongs to some value.
    if (FENCE.test(line.text) && !(isManifestFile && /^\s/.test(line.text))) blocks.push([]);
    else blocks.at(-1)?.push(line);
  }
  return blocks.flatMap((block): Piece[] => new Scanner(name, dedented(block)).pieces());
}

interface Line {
  text: string;
  number: number;
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

function dedented(block: Line[]): Line[] {
  const common = block.reduce(
    (least, { text }): number => (text.trim() ? Math.min(least, indentOf(text)) : least),
    Infinity,
  );
  return common === 0 ? block : block.map(({ text, number }): Line => ({ text: text.slice(common), number }));
}

/** A list item that is nothing but a command, perhaps as inline code. */
function withoutMarkup(line: string): string {
  const item = line.trim().replace(/^(?:\d{1,2}[.)]|[-*])\s+/, '');
  return /^(?:`([^`]+)`|\{\{(.+)\}\})$/.exec(item)?.slice(1).join('') ?? item;
}

class Scanner {
  private index = 0;
  private readonly found: Piece[] = [];
  /** In a transcript, only what follows a prompt was typed. */
  private readonly prompted: boolean;

  constructor(
    private readonly source: string,
    private readonly lines: Line[],
  ) {
    // A file of manifests may open with a comment such as `# oc apply -f this.yaml`.
    const onlyManifests =
      lines.every(({ text }): boolean => MANIFEST_LINE.test(text)) &&
      lines.some(({ text }): boolean => FIRST_FIELD.test(text));
    this.prompted = !onlyManifests && lines.some(({ text }): boolean => PROMPT.test(text));
  }

  pieces(): Piece[] {
    while (this.index < this.lines.length) {
      const { text, number } = this.lines[this.index] as Line;
      const place = { source: this.source, line: number };
      const prompt = this.prompted ? PROMPT.exec(text)?.[0] : undefined;
      if (prompt !== undefined) this.readCommand(text.slice(prompt.length), place);
      else if (this.opensManifest(text)) this.found.push({ type: 'manifests', ...place, text: this.readManifests() });
      else if (!this.prompted && opensCommand(withoutMarkup(text))) this.readCommand(withoutMarkup(text), place);
      else {
        this.index++;
        if (text.trim() && !/^\s*(?:#|---)/.test(text)) this.found.push({ type: 'prose', ...place, text });
      }
    }
    return this.found;
  }

  private get current(): string | undefined {
    return this.lines[this.index]?.text;
  }

  /** JSON, or a run of YAML fields that has an `apiVersion` or `kind`, wherever in it they come. */
  private opensManifest(text: string): boolean {
    if (/^\s*(?:\[\s*)?\{\s*(?:"|$)|^\[\s*$/.test(text)) return true;
    const start = text.trimStart();
    if (!/^(?:apiVersion|kind|metadata|items|spec|data|status):/.test(start)) return false;
    const margin = indentOf(text);
    for (let at = this.index; at < Math.min(this.lines.length, this.index + 2000); at++) {
      const line = (this.lines[at] as Line).text.slice(margin);
      if (/^(?:apiVersion|kind):/.test(line)) return true;
      if (!MANIFEST_LINE.test(line)) return false;
    }
    return false;
  }

  private readManifests(): string {
    const margin = indentOf(this.current ?? '');
    const json = /^\s*[{[]/.test(this.current ?? '');
    const taken: string[] = [];
    for (let line = this.current; line !== undefined; line = this.current) {
      const inside = line.trim() === '' || indentOf(line) >= margin;
      const belongs = json ? /^(?:$|\s|[{}[\]"])/.test(line.slice(margin)) : MANIFEST_LINE.test(line.slice(margin));
      const prompt = this.prompted && indentOf(line) <= margin && PROMPT.test(line);
      if (taken.length > 0 && (!inside || !belongs || prompt)) break;
      taken.push(line.slice(margin));
      this.index++;
    }
    // Stopping at a mistake would silently lose the rest of the object, so the parser gets to name it.
    const next = this.lines[this.index + 1]?.text ?? '';
    if (
      !json &&
      taken.at(-1)?.trim() &&
      /^\s+(?:- )?[\w./-]+:/.test(next.slice(margin)) &&
      !PROMPT.test(this.current ?? '')
    ) {
      taken.push(this.current ?? '', next);
      this.index += 2;
    }
    return taken.join('\n');
  }

  private readCommand(first: string, place: Pick<Excerpt, 'source' | 'line'>): void {
    const reader = new CommandReader();
    reader.add(first.trimStart());
    this.index++;
    const marked = this.prompted && CONTINUATION.test(this.current ?? '');
    for (; !reader.complete && this.current !== undefined; this.index++) {
      if (marked && !CONTINUATION.test(this.current) && PROMPT.test(this.current)) break;
      reader.add(marked ? this.current.replace(CONTINUATION, '') : this.current);
    }
    const output: string[] = [];
    // A manifest after a command that would not print one is something else that the user pasted.
    const printsManifests = /^cat\s|-o\s*=?\s*(?:yaml|json)|--output|--render/.test(reader.text);
    for (; this.prompted && this.current !== undefined && !PROMPT.test(this.current); this.index++) {
      if (!printsManifests && FIRST_FIELD.test(this.current)) break;
      output.push(this.current);
    }
    const text = reader.text.trim();
    if (text && !text.startsWith('#')) this.found.push({ type: 'command', ...place, text, output: output.join('\n') });
  }
}
