import { findVerb, type Suite } from '../../shell/command';
import { bareValue, splitAt, type Flag, type Flags } from '../../shell/flags';
import { ALLOWED_BUILT_INS, COMMANDS } from '../../shell/registry';
import type { Documents } from './documents';
import { filterArguments } from './filters';
import { hasHoles, hole, spelled, type Flow, type Sink, type Text } from './flow';
import { isTechnical } from './vocabulary';

/** What a program needs of the script that runs it. */
export interface Shell {
  readonly flow: Flow;
  readonly documents: Documents;
  readonly script: Sink;
  /** The name under which a file's contents flow. */
  file(name: Text): string;
  assign(name: string, value: Text): void;
  isFunction(name: string): boolean;
}

/** Flags of `oc`, `hypershift` and `sim` whose text the simulation reads, besides numbers, durations and choices. */
const READ_FLAGS =
  /^(?:namespace|context|name|cluster-name|infra-id|(?:field-|pod-)?selector|label-columns|instance-type|machine|(?:availability-)?zones?|region|kind|cpu|memory|requests|limits|containers?|m(?:in|ax)-\w*available|api-(?:group|version)|types?|scale-from-zero-provider)$/;
const SEARCHING_FLAGS = /^(?:output|template|sort-by|for|kubeconfig)$/;

const DECLARES = ['export', 'local', 'declare', 'readonly', 'typeset'];
const WRAPS = ['timeout', 'watch', 'xargs', 'env', 'sudo', 'command', 'exec'];
const BUILT_INS = [
  ...'[ test cd set unset shift exit return break continue true false wait let sleep date jq yq envsubst mktemp'.split(
    ' ',
  ),
  ...ALLOWED_BUILT_INS,
];

/** Tells the flow what a command does with its words. Returns what it may print. */
export function runProgram(shell: Shell, [first = '', ...words]: Text[], input: Text): Text {
  const { flow } = shell;
  const name = spelled(first).replace(/^.*\//, '');
  const command = COMMANDS.find(({ names }) => names.includes(hasHoles(name) ? 'oc' : name));
  const keepName = (): void => flow.mask.keep(name);
  if (hasHoles(name)) flow.fill(first, shell.script);
  for (const word of words)
    flow.mask.keep(/^--[a-z][a-z\d-]*(?==|$)|^-[A-Za-z]{1,3}\d{0,3}(?![\w.+-])/.exec(word)?.[0] ?? '');
  if (shell.isFunction(name)) {
    for (const word of words) flow.assign('@', word);
    return hole(name);
  }
  const known = OTHERS.get(name) ?? (DECLARES.includes(name) ? declare : WRAPS.includes(name) ? wrap : undefined);
  if (known || command || BUILT_INS.includes(name) || isTechnical(name)) keepName();
  if (known) return known(shell, words, input);
  if (command?.suite) return runVerb(shell, command.suite, words, input);
  if (command?.local || BUILT_INS.includes(name)) return flow.anyOf([input, ...filterArguments(shell, name, words)]);
  for (const word of words) flow.send(word.replace(/^--[a-z\d-]+=?/, ''), flow.unread);
  return '';
}

type Program = (shell: Shell, words: Text[], input: Text) => Text;

function declare(shell: Shell, words: Text[]): Text {
  for (const word of words) {
    const [name, value = ''] = splitAt(word, '=');
    if (/^[A-Za-z_]\w*$/.test(name)) shell.assign(name, value);
  }
  return '';
}

/** Its own options come first, and then a command. `xargs` adds its input to that. */
function wrap(shell: Shell, words: Text[], input: Text): Text {
  const start = words.findIndex((word, index) => !/^(?:-|\d|\w+=|\{\}$)/.test(word) && words[index - 1] !== '-I');
  const own = start < 0 ? words : words.slice(0, start);
  declare(
    shell,
    own.filter((word) => word.includes('=')),
  );
  for (const word of own) if (!word.includes('=')) shell.flow.send(word, shell.flow.searched);
  if (start < 0) return input;
  if (start < words.length - 1) return runProgram(shell, [...words.slice(start), input], '');
  shell.flow.send(words[start] ?? '', shell.script);
  return input;
}

function interpret(shell: Shell, words: Text[], input: Text): Text {
  const at = words.findIndex((word) => /^-\w*c$/.test(word));
  const [script = '', ...rest] = words.slice(at + 1).filter((word) => !word.startsWith('-'));
  shell.flow.send(at < 0 ? (script ? hole(shell.file(script)) : input) : script, shell.script);
  for (const word of [...rest, input]) shell.flow.assign('@', word);
  return '';
}

const copy: Program = (shell, words) => {
  const [target = '', ...sources] = words.map((word) => shell.file(word)).reverse();
  for (const source of sources) shell.flow.assign(target, hole(source));
  return '';
};

const readInto: Program = (shell, words, input) => {
  for (const word of words) if (/^[A-Za-z_]\w*$/.test(word)) shell.assign(word, input);
  return '';
};

const OTHERS = new Map<string, Program>(
  Object.entries<Program>({
    echo: ({ flow }, words) => flow.anyOf(words.filter((word) => !/^-[neE]+$/.test(word))),
    printf: ({ flow }, [format = '', ...values]) => {
      for (const conversion of format.match(/%[-\d.]*\w+/g) ?? []) flow.mask.search(conversion);
      const filled = format.replace(/%[-\d.]*[a-z]/g, () => flow.anyOf([values.shift() ?? '']));
      return flow.anyOf([filled.replaceAll('\\n', '\n'), ...values]);
    },
    cat: (shell, words, input) => shell.flow.anyOf([input, ...words.map((word) => hole(shell.file(word)))]),
    tee: (shell, words, input) => {
      for (const word of words) shell.flow.assign(shell.file(word), input);
      return input;
    },
    eval: (shell, words) => interpret(shell, ['-c', words.join(' ')], ''),
    ...{ bash: interpret, sh: interpret, source: interpret, '.': interpret },
    ...{ cp: copy, mv: copy, read: readInto, mapfile: readInto, readarray: readInto },
  }),
);

function flagNamed(flags: Flags, word: Text): { name: string; flag?: Flag; attached?: Text } {
  if (word.startsWith('--')) {
    const [name, attached] = splitAt(word.slice(2), '=');
    return { name, flag: Object.hasOwn(flags, name) ? flags[name] : undefined, attached };
  }
  const [name = '', flag] = Object.entries(flags).find(([, { short }]) => short === word[1]) ?? [];
  const rest = word.slice(2).replace(/^=/, '');
  return flag && bareValue(flag) !== undefined && rest
    ? flagNamed(flags, `-${rest}`)
    : { name, flag, attached: rest || undefined };
}

function runVerb(shell: Shell, suite: Suite, typed: Text[], input: Text): Text {
  const { flow, documents } = shell;
  const { verb, spelled: places, rest } = findVerb(suite, typed);
  for (const word of places) if (isTechnical(word)) flow.mask.keep(word);
  flow.mask.keep([verb?.name, ...(verb?.aliases ?? [])].join(' '));
  const dashAt = rest.includes('--') ? rest.indexOf('--') : rest.length;
  const words = rest.slice(0, dashAt);
  const containerWords: Text[] = [];
  let operands = 0;
  if (verb?.flags === 'raw') documents.autoscalerFlags(words.splice(0));
  const flags = { ...suite.flags, ...(verb?.flags === 'raw' ? {} : verb?.flags) };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!/^-./.test(word)) {
      // What follows the name of `oc run` is its command, also without `--`.
      if (verb?.name === 'run' && operands++ > 0) containerWords.push(word);
      else flow.send(word, verb ? operandOf(shell, verb.name) : flow.unread);
      continue;
    }
    const { name, flag, attached } = flagNamed(flags, word);
    const takesNext = flag ? bareValue(flag) === undefined : !words[0]?.startsWith('-');
    const value = attached ?? (takesNext ? words.shift() : undefined) ?? '';
    const namesFile = name === 'filename' || name === 'patch-file';
    const sink = sinkOfFlag(shell, name, flag);
    // `-ojson` is one term, so the flag and the start of its value stay or go together.
    if (
      /^-\w\w/.test(word) &&
      (namesFile || /^(?:param|labels)$/.test(name) || sink === flow.read || sink === flow.searched)
    )
      flow.mask.keep(/^-(\w([\w.+-]*))/.exec(word)?.slice(1).join(' ') ?? '');
    if (namesFile) flow.send(value === '-' ? input : hole(shell.file(value)), documents.at());
    else flow.send(value, sink);
    if (name === 'template' || name === 'output') {
      const path = name === 'template' ? value : /file=(.*)/s.exec(value)?.[1];
      if (path) flow.send(hole(shell.file(path)), flow.searched);
    }
  }
  documents.commandLine([...containerWords, ...rest.slice(dashAt + 1)]);
  // `oc process` and `--dry-run -o yaml` print the manifests that they were given.
  return input;
}

function sinkOfFlag(shell: Shell, name: string, flag: Flag | undefined): Sink {
  const { flow, documents } = shell;
  if (name === 'patch' || name === 'overrides') return documents.at();
  if (name === 'from-literal') return pairsUnder(shell, 'data');
  if (name === 'annotations') return pairsUnder(shell, name);
  if (name === 'labels') return eachOf(flow, name, /,/, pairsUnder(shell, name));
  if (name === 'env') return variables(shell);
  if (name === 'param') return parameters(shell);
  if (name === 'param-file') {
    flow.mask.keep('export');
    const lines = eachOf(flow, 'lines', /\s*\n\s*(?:export\s+)?|^export\s+/, parameters(shell));
    return { name, take: (file) => flow.send(hole(shell.file(file)), lines) };
  }
  if (name === 'release-image') return documents.valueAt(['release', 'image']);
  if (name === 'from-file')
    return {
      name,
      take: (word) => {
        const [key, file = key] = splitAt(word, '=');
        flow.send(hole(shell.file(file)), documents.valueAt(['data', key]));
      },
    };
  if (SEARCHING_FLAGS.test(name)) return flow.searched;
  const isText = !flag || (['string', 'list', 'repeated'].includes(flag.type) && !flag.choices);
  return !isText || (READ_FLAGS.test(name) && !flag?.inert) ? flow.read : flow.unread;
}

function eachOf(flow: Flow, name: string, separator: RegExp, sink: Sink): Sink {
  const each: Sink = {
    name: `each of ${name}`,
    take: (text) => {
      for (const part of text.split(separator))
        if (hasHoles(part) && !part.includes('=')) flow.fill(part, each);
        else flow.send(part, sink);
    },
  };
  return each;
}

/** For `NAME=VALUE`, whose sign must stay. */
function assignments(flow: Flow, name: string, assign: (variable: Text, value: Text) => void): Sink {
  const sink: Sink = {
    name,
    take: (pair) => {
      const [variable, value] = splitAt(pair, '=');
      if (value !== undefined) assign(variable, value);
      else flow.fill(pair, sink);
    },
  };
  return sink;
}

function variables({ flow }: Shell): Sink {
  return assignments(flow, 'variables', (name, value) => {
    flow.send(name, flow.searched);
    flow.send(value, flow.unread);
  });
}

/** A Template's parameter is judged by where the Template puts it. */
function parameters(shell: Shell): Sink {
  return assignments(shell.flow, 'parameters', (name, value) => {
    if (/^[A-Za-z_]\w*$/.test(name.trim())) shell.assign(name.trim(), value.replace(/^\s*(["'])(.*)\1$/, '$2'));
  });
}

/** For `KEY=VALUE` and `KEY-`. Any other word names a kind or an object. */
function pairsUnder({ flow, documents }: Shell, field: string): Sink {
  const sink: Sink = {
    name: `pairs ${field}`,
    take: (word) => {
      const [key, value] = splitAt(word, '=');
      if (value !== undefined) flow.send(value, documents.valueAt([field, key]));
      else if (key.endsWith('-')) documents.valueAt([field, key.slice(0, -1)]);
      else
        flow
          .literally('operand', (literal) => (literal.includes('=') ? sink.take(literal) : flow.mask.keep(literal)))
          .take(word);
    },
  };
  return sink;
}

function operandOf(shell: Shell, verb: string): Sink {
  if (verb === 'taint') return shell.flow.read;
  if (verb === 'process')
    return {
      name: 'template or parameter',
      take: (word) => shell.flow.send(word, /[=\ue000]/.test(word) ? parameters(shell) : shell.flow.read),
    };
  if (verb === 'config') return shell.flow.searched;
  return pairsUnder(shell, verb === 'label' ? 'labels' : verb === 'annotate' ? 'annotations' : 'data');
}
