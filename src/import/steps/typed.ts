import { nounNamed, type Noun } from '../noun';
import { readShown, tablesOf } from '../shown/shown';
import type { PastedCommand } from '../text/extract';
import { ERROR, REPLY } from '../text/output';
import { callsIn, onlyReads, waits, writes, type Call } from './call';
import type { Role, Typed } from './step';
import { asBash } from './windows';

// What a pasted command is to the story, once it is rid of what only its author's terminal needed.

const TOOL =
  /(?<=^|[|;&(\s])(?:[\w.~/\\-]*[/\\])?(oc|kubectl|hypershift|hcp)(?:\.exe)?(?=\s)|(?<=^|[|;&(] ?)k(?=\s+[a-z-])/gm;
/** A file that is piped to `oc`. Its variables are filled in as it is read. */
const PIPED_FILE = /^(?:cat +([\w./~-]+)(?: *\| *envsubst)?|envsubst *< *([\w./~-]+)) *\| *((?:oc|kubectl|k) .*-f) +-$/;
/** With its whole value, which may be quoted. */
const CONNECTION_FLAG =
  / +--(?:kubeconfig|as|context|server|token|insecure-skip-tls-verify=|loglevel|v)(?:=| +|(?<==))(?:'[^']*'|"(?:[^"\\]|\\.)*"|\S)+/g;
const WATCH = / +(?:-w|--watch(?:=true)?)(?= |$)/;
const PLUMBING =
  /^(?:export|sed|jq|yq|echo|printf|cp|mv|cat|for|while|until|if|envsubst|set|unset|sim)\s|^[A-Za-z_]\w*=/;
const OWN_TERMINAL =
  /^(?:cd|ls|ll|pwd|clear|date|history|which|exit|alias|source|mkdir|chmod|rm|less|more|diff|man|whoami|hostname|tar|unzip|grep|head|tail|omc|omg|export KUBECONFIG=\S*$|unset KUBECONFIG)(?:\s|$)|^(?:oc|kubectl) (?:login|logout|config (?:use|get|current|view)|adm (?:must-gather|inspect)|(?:create|set data) secret|secrets?\b)|^(?:hypershift|hcp) (?:create kubeconfig|dump|version)|^(?:aws|az|gcloud|rosa|helm|clusterctl|openshift-install|ocm)(?: [a-z][\w-]*){0,3} (?:describe|list|ls|show|version|get|status)\b/;
/** A shell in one of etcd's pods, or a look at its members, whose ids and addresses are not ours. */
const READS_ETCD =
  /(?:^|\s)etcdctl (?:-\S+ (?:table )?)*(?:member list|endpoint)\b|^oc (?=.*openshift-etcd ?)(?:\S+ )*rsh (?:-\S+ \S+ )*etcd-\S+(?: -n \S+)?$/;
const EDITOR = /^(?:vim?|nvim|nano|emacs|code|gedit|notepad)\s+([\w./~\\-]+)$/;
const SYSTEM_NAMESPACE = /^(?:openshift|kube|hypershift|cap[a-z]-|clusters-|cert-manager)/;
const NEVER_COMPARED = ['Secret', 'ConfigMap', 'Event', 'Namespace', 'Cluster', 'HostedCluster'];

export interface Reply {
  type: string;
  noun?: Noun;
  name: string;
  done: string;
}

export function repliesIn(output: string): Reply[] {
  return [...output.matchAll(new RegExp(`^\\s*${REPLY}`, 'gm'))].map(([, type = '', name = '', done = '']) => ({
    type,
    noun: nounNamed(type),
    name,
    done,
  }));
}

export function failedForAuthor({ output }: Typed): boolean {
  return output.split('\n').some((line) => ERROR.test(line));
}

export function editedFile(command: string): string | undefined {
  return EDITOR.exec(command)?.[1];
}

/** Kubeconfig files are left out here. Which cluster a command goes to follows from its kinds. */
function tidied(command: string): string {
  const [first = '', ...body] = command.split(/(?<=<<.*)\n/);
  const line = asBash(first.replace(/[“”]/g, '"').replace(/[‘’]/g, "'"))
    .replace(PIPED_FILE, (_, a: string | undefined, b: string | undefined, call: string) => `${call} ${a ?? b}`)
    .replace(
      /^(?:sudo |time |KUBECONFIG=\S+ +|watch +(?:-[dt] +|(?:-n|--interval)[ =]?\d+ +)*)+(?:(['"])(.*)\1$)?/,
      '$2',
    )
    .replace(TOOL, (_, tool: string | undefined) => tool ?? 'kubectl')
    .replace(CONNECTION_FLAG, '')
    .replace(/ *\| *(?:less|more|tee \S+|column -t|cat)$| +&$/, '');
  return [/\bget\b/.test(line) ? line.replace(WATCH, '').replace(/^timeout \S+ +/, '') : line, ...body].join('\n');
}

function isAside({ verb, noun, flags }: Call): boolean {
  if (verb !== 'get' && verb !== 'describe') return true;
  const system =
    ['Pod', 'Deployment', 'ReplicaSet', 'DaemonSet'].includes(noun?.kind ?? '') &&
    SYSTEM_NAMESPACE.test(flags.namespace ?? '');
  return !noun || NEVER_COMPARED.includes(noun.kind) || (system && flags.namespace !== 'openshift-machine-api');
}

function roleOf(text: string, calls: readonly Call[], output: string): Role {
  if (
    OWN_TERMINAL.test(text) ||
    /^\s*(?:Unable to connect|The connection to|error: You must be logged in)/.test(output)
  )
    return 'aside';
  if (READS_ETCD.test(text)) return 'aside';
  if (/^sleep\s/.test(text) && calls.length === 0) return 'wait';
  if (calls.length === 0) return /^sim /.test(text) ? 'write' : PLUMBING.test(text) ? 'plumbing' : 'foreign';
  if (calls.some(({ verb }) => /^(?:debug|exec|rsh|upgrade|port-forward|cp)$/.test(verb))) return 'foreign';
  // It would run, and limit nothing.
  if (calls.some(({ verb, type = '' }) => verb === 'create' && /^(?:resource)?quota$/.test(type))) return 'foreign';
  if (calls.some(({ verb }) => verb === 'edit') && !/EDITOR=/.test(text)) return 'hidden';
  if (calls.some(writes)) return 'write';
  if (calls.some(waits)) return 'wait';
  if (!calls.every(onlyReads) || /^\w+=|^export /.test(text)) return 'plumbing';
  if (calls.every(isAside)) return 'aside';
  return /(?<![2&])>\s*[\w./~$]/.test(text.replace(/'[^']*'|"[^"]*"/g, '')) ? 'plumbing' : 'look';
}

/** `expand` writes out the values of the command's variables. */
export function typedStep(command: Omit<PastedCommand, 'type'>, expand: (text: string) => string = String): Typed {
  const { source, line, section, lead, output, atMs } = command;
  const text = tidied(command.text);
  const calls = callsIn(expand(text));
  const role = roleOf(text, calls, output);
  const shown = role === 'look' && output.trim() ? readShown(output, text, calls[0]?.noun) : undefined;
  const watches = WATCH.test(command.text);
  // Only a table says which object each of a watch's lines is about, and so what its last state was.
  const isStream = watches && (shown?.form === 'text' || shown?.form === 'fields');
  return {
    type: 'typed',
    source,
    line,
    section,
    text,
    role: isStream ? 'aside' : role,
    calls,
    output,
    shown: isStream ? undefined : shown,
    objects: [],
    lead,
    atMs,
    watches,
  };
}

/** The command that would have printed a table, or an object's fields. */
export function impliedLook(piece: Omit<PastedCommand, 'type' | 'output'>, of?: { type: string; name: string }): Typed {
  const { text: output } = piece;
  if (of) return typedStep({ ...piece, text: `oc get ${of.type} ${of.name} -o yaml`, output });
  const tables = tablesOf(readShown(output, '', undefined));
  const types = tables.map(({ noun }) => noun && `${noun.kind.toLowerCase()}s${noun.api ? `.${noun.api}` : ''}`);
  if (types.length === 0 || types.includes(undefined))
    return { ...typedStep({ ...piece, text: 'oc get', output }), role: 'aside', text: '' };
  const headers = tables[0]?.headers ?? [];
  const wide = headers.includes('STATE') && headers.includes('NODE') ? ' -o wide' : '';
  const text = `oc get ${types.join(',')}${headers.includes('NAMESPACE') ? ' -A' : ''}${wide}`;
  return typedStep({ ...piece, text, output });
}
