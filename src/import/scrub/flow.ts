import { addTo } from '../../engine/grouping';
import { LETTER, type Mask } from './mask';

/** A literal text of a script or a file. A *hole* in it stands for the values of a variable, or for a file's contents. */
export type Text = string;

/** What becomes of a text. Sinks of one name do the same. */
export interface Sink {
  name: string;
  take(text: Text): void;
}

const MARK = '\ue000';
const HOLE = /\ue000([^\ue000]*)\ue000/g;
const IN_TERM = new RegExp(`${LETTER}|[-_.+]`);

/** A variable that is assigned to itself, deeper each time, would never end. */
const MOST_TAKINGS = 50_000;

export function hole(name: string): Text {
  return MARK + name + MARK;
}

/** `a"b"` is one word to the shell, but two terms in the script. An empty hole keeps them apart. */
export function joined(parts: readonly Text[]): Text {
  const touch = (left: Text, right: Text): boolean => IN_TERM.test(left.slice(-1)) && IN_TERM.test(right.charAt(0));
  return parts.reduce((left, right) => left + (touch(left, right) ? hole('') : '') + right, '');
}

/** As the program that is given it sees it, if it has no variables. */
export function spelled(text: Text): string {
  return text.replaceAll(hole(''), '');
}

export function hasHoles(text: Text): boolean {
  return text.includes(MARK);
}

export function literalsOf(text: Text): string[] {
  if (!hasHoles(text)) return [text];
  return text.split(HOLE).filter((_, index) => index % 2 === 0);
}

/** Follows values from where they are written to where they are used, whatever the order of the commands. */
export class Flow {
  private readonly values = new Map<string, Text[]>();
  private readonly sinks = new Map<string, Sink[]>();
  private readonly taken = new Set<string>();
  private readonly used = new Set<Text>();
  private readonly judgements: (() => void)[] = [];
  private readonly readValues = new Set<string>();
  private unnamed = 0;

  readonly read: Sink = this.literally('read', (literal) => {
    this.readValues.add(literal);
    this.mask.keep(literal);
  });
  readonly searched: Sink = this.literally('searched', (literal) => this.mask.search(literal));
  /** What fills its holes may be read elsewhere, so that is judged at the finish. */
  readonly unread: Sink = {
    name: 'unread',
    take: (text) => {
      for (const literal of literalsOf(text)) this.mask.conceal(literal);
    },
  };

  constructor(readonly mask: Mask) {}

  /** A sink that acts on each literal piece, here and in whatever fills the holes. */
  literally(name: string, act: (literal: string) => void): Sink {
    const sink: Sink = {
      name,
      take: (text) => {
        if (!hasHoles(text)) return act(text);
        for (const literal of literalsOf(text)) act(literal);
        this.fill(text, sink);
      },
    };
    return sink;
  }

  assign(name: string, value: Text): void {
    addTo(this.values, name, value);
    for (const sink of [...(this.sinks.get(name) ?? [])]) this.send(value, sink);
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  /** A hole that any of these values may fill. */
  anyOf(values: readonly Text[]): Text {
    const name = `\ue001${++this.unnamed}`;
    for (const value of values) this.assign(name, value);
    return hole(name);
  }

  /** Sends what fills a text's holes, now or later. */
  fill(text: Text, sink: Sink): void {
    for (const [, name = ''] of text.matchAll(HOLE)) {
      const key = `${sink.name}${MARK}${name}`;
      if (this.taken.has(key) || this.taken.size > MOST_TAKINGS) continue;
      this.taken.add(key);
      addTo(this.sinks, name, sink);
      for (const value of [...(this.values.get(name) ?? [])]) this.send(value, sink);
    }
  }

  send(text: Text, sink: Sink): void {
    if (sink !== this.unread) this.used.add(text);
    sink.take(text);
  }

  isInReadValue(part: string): boolean {
    return [...this.readValues].some((value) => value.includes(part));
  }

  /** For a judgement that needs to know what else is read. */
  lastly(judge: () => void): void {
    this.judgements.push(judge);
  }

  finish(): void {
    for (const judge of this.judgements) judge();
    for (const text of this.unused()) this.unread.take(text);
  }

  /** Values that went nowhere. */
  unused(): Text[] {
    return [...this.values.values()].flat().filter((value) => !this.used.has(value));
  }
}
