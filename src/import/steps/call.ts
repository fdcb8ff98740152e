import { nounNamed, type Noun } from '../noun';

/** One use of `oc` or `hypershift` in a pasted command, as far as the importer needs to know it. */
export interface Call {
  /** `get`, `scale`, `drain`; for `hypershift`, such as `create nodepool`. */
  verb: string;
  /** The kind as it was typed, and what that means if it is modelled. */
  type?: string;
  noun?: Noun;
  names: string[];
  /** By long name. */
  flags: Record<string, string | undefined>;
}

const WORD = /(?:[^\s'"\\|;&()<>]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|[|;&()<>\n]/gs;
const SHORT: Record<string, string> = {
  n: 'namespace',
  o: 'output',
  l: 'selector',
  f: 'filename',
  p: 'patch',
  c: 'container',
  L: 'label-columns',
};
const SWITCHES =
  /^(?:all|all-namespaces|force|overwrite|watch|no-headers|show-labels|ignore-\S+|delete-\S+-data|wait|render|auto-repair|dry-run|now)$/;
const NODE_VERBS = ['cordon', 'uncordon', 'drain'];
const READS = [
  'get',
  'describe',
  'diff',
  'logs',
  'events',
  'version',
  'whoami',
  'explain',
  'api-resources',
  'top',
  'extract',
  'status',
  'auth',
];

function unquoted(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2');
}

function callOf(tool: string, words: readonly string[]): Call {
  const flags: Call['flags'] = {};
  const operands: string[] = [];
  for (let at = 0; at < words.length && words[at] !== '--'; at++) {
    const [, long, short, attached] = /^(?:--([\w-]+)|-([a-zA-Z]))=?(.+)?$/s.exec(words[at] ?? '') ?? [];
    const name = long ?? (short && (SHORT[short] ?? short));
    if (!name) operands.push(words[at] ?? '');
    else if (attached !== undefined || name.length === 1 || SWITCHES.test(name) || /^-[-a-z]/.test(words[at + 1] ?? ''))
      flags[name] = attached ?? 'true';
    else flags[name] = words[++at];
  }
  if (tool === 'hypershift' || tool === 'hcp') {
    const noun =
      operands[0] === 'create'
        ? nounNamed(operands[1] === 'cluster' ? 'hostedcluster' : (operands[1] ?? ''))
        : undefined;
    return {
      verb: noun ? 'create' : `hypershift ${operands.slice(0, 2).join(' ')}`,
      noun,
      names: noun ? [flags.name ?? 'example'] : [],
      flags,
    };
  }
  if (operands[0] === 'adm' || operands[0] === 'alpha') operands.shift();
  const verb = operands.splice(0, ['rollout', 'set', 'config'].includes(operands[0] ?? '') ? 2 : 1).join(' ');
  if (verb === 'project' || verb === 'new-project') return { verb, names: operands, flags };
  const [first = '', ...others] = NODE_VERBS.includes(verb) ? ['node', ...operands] : operands;
  const names = (first.includes('/') ? [first, ...others] : others).filter((word) => !/[=:]|-$/.test(word));
  const type = first.split(/[/,]/)[0] || undefined;
  return { verb, type, noun: nounNamed(type ?? ''), names: names.map((word) => word.replace(/^.*\//, '')), flags };
}

/** The calls in a command, but for those in a heredoc's text. */
export function callsIn(command: string): Call[] {
  const words =
    command
      .replace(/(<<-?\s*['"]?(\w+)['"]?[^\n]*\n)[^]*?(?:^\2$|(?![^]))/gm, '$1')
      .replaceAll('\\\n', ' ')
      .match(WORD) ?? [];
  const calls: Call[] = [];
  words.forEach((word, at) => {
    const isTool = /^(?:oc|kubectl|hypershift|hcp)$/.test(word) || (word === 'clusterctl' && words[at + 1] === 'alpha');
    if (!isTool || /^(?:-n|--namespace|project)$/.test(words[at - 1] ?? '')) return;
    const end = words.findIndex((other, place) => place > at && /^[|;&()<>\n]$/.test(other));
    calls.push(callOf(word, words.slice(at + 1, end < 0 ? undefined : end).map(unquoted)));
  });
  return calls;
}

export function onlyReads({ verb }: Call): boolean {
  return READS.includes(verb) || verb === 'rollout history';
}

export function waits({ verb }: Call): boolean {
  return verb === 'wait' || verb === 'rollout status';
}

export function writes(call: Call): boolean {
  return (
    !onlyReads(call) &&
    !waits(call) &&
    !/^(?:project|config|process|hypershift create kubeconfig)/.test(call.verb) &&
    !call.flags['dry-run'] &&
    !call.flags.render
  );
}
