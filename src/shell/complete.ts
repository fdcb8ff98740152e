import { CapiMachines } from '../controllers/cluster-api/api/kinds';
import { Namespaces } from '../api/kinds/core';
import { MapiMachines } from '../controllers/machine-api/api/kinds';
import { Nodes } from '../api/kinds/node';
import { nameOf } from '../api/object';
import type { Snapshot } from '../api/view';
import { CHECKS } from '../cluster/all-checks';
import type { World } from '../cluster/world';
import { findVerb, type Suite, type Verb } from './command';
import { bareValue, type Flag, type Flags, type Operand } from './flags';
import { HOSTED_CONTEXT } from './invocation';
import { kindsNamed } from './oc/kinds';
import { ALLOWED_BUILT_INS, COMMANDS } from './registry';

const OUTPUT_FORMS = ['custom-columns=', 'go-template=', 'json', 'jsonpath=', 'name', 'wide', 'yaml'];

/** A finished run, and its objects at the moment of typing. */
export interface Surroundings {
  world: World;
  objects: Snapshot;
}

/** What the last word of a command line could become. */
export function complete(line: string, around: Surroundings): string[] {
  const [name, ...words] = (line.split(/[\n;|&(]/).at(-1) ?? '').trimStart().split(/\s+/);
  const typed = words.pop();
  const suite = COMMANDS.find(({ names }) => names.includes(name ?? ''))?.suite;
  const found =
    typed === undefined
      ? [...COMMANDS.flatMap(({ names }) => names), ...ALLOWED_BUILT_INS]
      : suite
        ? candidates(suite, words, typed, around)
        : [];
  return [...new Set(found.filter((word) => word.startsWith(typed ?? name ?? '')))].sort();
}

function namesOf({ world, objects }: Surroundings, kinds: readonly { id: string }[]): string[] {
  return kinds.flatMap(({ id }) => world.api.servers.flatMap((server) => objects.table(server, id).all().map(nameOf)));
}

function candidates(suite: Suite, words: string[], typed: string, around: Surroundings): string[] {
  const { verb, spelled, rest } = findVerb(suite, words);
  const flags: Flags = { ...suite.flags, ...(verb?.flags !== 'raw' && verb?.flags) };
  if (typed.startsWith('-')) return Object.keys(flags).map((flag) => `--${flag}`);
  const flag = flagAwaitingValue(flags, words.at(-1));
  if (flag?.completes) return operands(flag.completes, [], typed, around);
  if (flag) return [...(flag.choices ?? (flag === flags.output ? OUTPUT_FORMS : []))];
  const longer = suite.verbs
    .flatMap(({ name, aliases = [] }) => [name, ...aliases].map((spelling) => spelling.split(' ')))
    .filter((parts) => spelled.every((word, at) => parts[at] === word))
    .flatMap((parts) => parts.slice(spelled.length, spelled.length + 1));
  const positionals = rest.filter((word, at) => !word.startsWith('-') && !flagAwaitingValue(flags, rest[at - 1]));
  return [...longer, ...(verb ? nextPositionals(verb, positionals, typed, around) : [])];
}

function flagAwaitingValue(flags: Flags, word: string | undefined): Flag | undefined {
  const [, flag] =
    Object.entries(flags).find(([long, { short }]) => word === `--${long}` || word === `-${short}`) ?? [];
  return flag && bareValue(flag) === undefined ? flag : undefined;
}

function nextPositionals(
  { opens, completes, closes = [] }: Verb,
  before: string[],
  typed: string,
  around: Surroundings,
): string[] {
  if (opens && before.length === 0) return [...opens];
  return [...(completes ? operands(completes, before, typed, around) : []), ...(before.length > 0 ? closes : [])];
}

function operands(completes: Operand, words: string[], typed: string, around: Surroundings): string[] {
  const { world } = around;
  if (completes === 'controllers') return [...world.runners.keys()];
  if (completes === 'checks') return CHECKS.map(({ name }) => name);
  if (completes === 'nodes') return namesOf(around, [Nodes]);
  if (completes === 'namespaces') return namesOf(around, [Namespaces]);
  if (completes === 'machines') return namesOf(around, [MapiMachines, CapiMachines]);
  if (completes === 'contexts') return [...world.api.servers, HOSTED_CONTEXT];
  if (completes === 'kinds') return world.api.catalog.all().map(({ kind }) => kind);
  const [type = '', name] = typed.split('/');
  if (name !== undefined) return namesOf(around, kindsNamed(world, type)).map((found) => `${type}/${found}`);
  const kinds = words.map((word) => kindsNamed(world, word)).find(({ length }) => length > 0);
  if (kinds) return namesOf(around, kinds);
  return world.api.catalog.all().map(({ kind, id }) => (typed.includes('.') ? id : kind.toLowerCase()));
}
