import { ERROR, isProgramLine, LOG } from './output';

// Where a command ends, on a line that goes on with its output or with a sentence.

/** For a command's first line. A heredoc's text may be longer. */
export const LONGEST_COMMAND = 10_000;

const WORD = /(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*"|['"\\])+/g;
const JOINS = /^(?:\|\|?|&&|;|\d?>>?|<)$|;$/;
const TAKES_VALUE =
  /^(?:-[nolLfpcABCedkt]|--(?:namespace|output|selector|filename|replicas|type|patch|context|kubeconfig|sort-by|for|timeout|field-selector|container))$/;
const SENTENCE_WORD =
  /^(?:and|then|but|which|it|the|so|until|again|shows?|gives|returns|to|on|in|as|because|when|after|[-–—]|->|=>|\(.*)$/;
const STEP_NUMBER = /^\d{1,2}[.)](?:[A-Z]|$)/;
const NAME = /^[a-z0-9$"'{][\w$"'{}./,:-]*$/;

/** How many operands a filter takes before what follows must be its output. */
const OPERANDS: Record<string, number> = {
  grep: 1,
  egrep: 1,
  awk: 1,
  jq: 1,
  yq: 1,
  sed: 1,
  head: 0,
  tail: 0,
  wc: 0,
  sort: 0,
  uniq: 0,
};
const ALONE: Record<string, number> = { cat: 1, vi: 1, vim: 1, nano: 1, sleep: 1, date: 0 };

/** One command of a pipeline, as far as it has been read. */
class Stage {
  private readonly words: string[] = [];
  private readonly operands: string[] = [];

  constructor(private readonly piped: boolean) {}

  private get wantsValue(): boolean {
    const [program = '', last = ''] = [this.words[0], this.words.at(-1)];
    if (/grep$/.test(program)) return /^-[ABCem]$/.test(last);
    // A variable of jq takes a name and a value.
    if (program === 'jq')
      return this.words.slice(-2).some((word) => /^--(?:arg|argjson|rawfile|slurpfile)$/.test(word));
    if (/^(?:yq|wc|uniq)$/.test(program)) return false;
    if (program === 'sort') return /^-[kt]$/.test(last);
    return /^(?:hypershift|hcp)$/.test(program) ? /^--[\w-]+$/.test(last) : TAKES_VALUE.test(last) && last !== '-A';
  }

  add(word: string): void {
    if (this.words.length > 0 && !word.startsWith('-') && !this.wantsValue) this.operands.push(word);
    this.words.push(word);
  }

  /** Whether this word cannot be more of the command. `rest` starts with it. */
  endsBefore(word: string, rest: string): boolean {
    const [program] = this.words;
    if (program === undefined || word.startsWith('-') || word.startsWith('<<') || this.wantsValue) return false;
    const most = this.piped ? OPERANDS[program] : ALONE[program];
    if (most !== undefined) return this.operands.length >= most - Number(this.words.includes('-e'));
    if (program === 'echo' || program === 'printf' || program === 'for') return false;
    if (isProgramLine(rest) || /^NAME(?:SPACE)?\s+[A-Z]|^LAST SEEN|^[a-z]\w*:\s|^(?:Name|Client Version):\s/.test(rest))
      return true;
    if (!/(?:^|\/)(?:oc|kubectl|k|hypershift|hcp)$/.test(program) || this.words.includes('--')) return false;
    if (STEP_NUMBER.test(word) || SENTENCE_WORD.test(word)) return true;
    const [verb, target, name] = this.operands;
    if (target === undefined) return false;
    if (verb !== 'get') return /^[A-Z][a-z]+[,:]?$/.test(word);
    const chosen =
      name !== undefined || target.includes('/') || this.words.some((one) => /^(?:-l|--selector|-A$)/.test(one));
    const printsBare = this.words.some((one) => /jsonpath|go-template|--no-headers|^(?:-o=?)?name$/.test(one));
    const wordsFollow = this.words.at(-1) !== this.operands.at(-1);
    return (
      !NAME.test(word) || (printsBare && wordsFollow && (chosen || /^\S+\s+(?:[A-Z\d]|\S+\/)|^\S+\/|^\d/.test(rest)))
    );
  }
}

/** The command that a line starts with, and what follows it there. */
export function splitCommand(line: string): [command: string, rest: string] {
  let stage = new Stage(false);
  let redirected = false;
  let depth = 0;
  for (const { 0: word, index } of line.matchAll(WORD)) {
    if (index > LONGEST_COMMAND) break;
    const rest = line.slice(index, index + 400);
    // An open quote goes on to the next line.
    if (/['"]/.test(word.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"/g, ''))) break;
    if (/^[\\`^]$/.test(word)) continue;
    if (depth === 0 && word.startsWith('#')) return [line.slice(0, index).trimEnd(), ''];
    if (JOINS.test(word)) {
      redirected = /[<>]/.test(word);
      if (!redirected) stage = new Stage(word === '|');
    } else if (redirected) redirected = false;
    else if (/^\d?>|^\|/.test(word)) stage = word.startsWith('|') ? stageOf(word.slice(1)) : stage;
    else if (depth === 0 && (stage.endsBefore(word, rest) || (index > 0 && (ERROR.test(rest) || LOG.test(rest)))))
      return [line.slice(0, index).trimEnd(), line.slice(index)];
    else if (/[^'"|]\|[a-z]*$/.test(word)) stage = stageOf(word.slice(word.lastIndexOf('|') + 1));
    else if (!/^[A-Z_]+=/.test(word) || depth > 0) stage.add(word);
    const bare = word.replace(/'[^']*'|"[^"]*"/g, '');
    depth = Math.max(0, depth + bare.split('$(').length - bare.split(')').length);
  }
  return [line, ''];
}

function stageOf(program: string): Stage {
  const stage = new Stage(true);
  if (program) stage.add(program);
  return stage;
}
