import { MAIN_SERVER } from '../../api/key';
import type { Kind } from '../../api/kind';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';

/** Where the scenario's own commands last made or changed machines, if that is not where `oc` starts anyway. */
export function terminalProject({ run }: RunContext, { writeCount }: Moment): string | undefined {
  const own = run.trace.writes.filter(
    ({ actor, server, object }): boolean =>
      actor === 'user' && server === MAIN_SERVER && /^Machine(Set|Deployment)$/.test(object.kind),
  );
  const namespace = (own.findLast(({ index }): boolean => index < writeCount) ?? own[0])?.object.metadata.namespace;
  return namespace === run.world.cluster.namespace ? undefined : namespace;
}

/** What the last word of a command line could become. */
export function completions(context: RunContext, moment: Moment, line: string): string[] {
  const words = (line.split(/[\n;|&(]/).at(-1) ?? '').trimStart().split(/\s+/);
  const typed = words.pop() ?? '';
  const fitting = candidates(context, moment, words, typed).filter((word): boolean => word.startsWith(typed));
  return [...new Set(fitting)].sort();
}

function candidates(context: RunContext, moment: Moment, words: string[], typed: string): string[] {
  const { api, runners } = context.run.world;
  const kinds = api.catalog.all();
  const named = (word: string = ''): Kind[] =>
    kinds.filter((kind): boolean => spellings(kind).includes(word.split('.')[0] ?? ''));
  const objects = (word: string | undefined): string[] =>
    named(word)
      .flatMap((kind) => api.servers.flatMap((server) => context.objectsAt(moment).table(server, kind.id).all()))
      .map(({ metadata }): string => metadata.name);
  const [command, verb, ...rest] = words;
  if (['-n', '--namespace', 'project'].includes(words.at(-1) ?? '')) return objects('namespace');
  if (words.at(-1) === '-o') return ['json', 'jsonpath=', 'name', 'wide', 'yaml'];
  if (command === undefined) return ['oc', 'kubectl', 'sim', 'hypershift', 'sleep'];
  if (verb === undefined) return [];
  const [prefix, name] = typed.split('/');
  if (name !== undefined) return objects(prefix).map((found): string => `${prefix}/${found}`);
  if (command === 'sim' && verb !== 'why') return [...runners.keys(), ...objects('machine'), ...objects('node')];
  const kindWord = rest.find((word): boolean => named(word).length > 0);
  return kindWord ? objects(kindWord) : kinds.map(({ kind }): string => kind.toLowerCase());
}

function spellings({ kind, plural, shortNames = [] }: Kind): string[] {
  return [kind.toLowerCase(), plural, ...shortNames];
}
