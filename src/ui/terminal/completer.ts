import type { Kind } from '../../api/kind';
import { CHECKS } from '../../cluster/check';
import { findVerb, type Suite, type Verb } from '../../shell/command';
import { ALLOWED_BUILT_INS, COMMANDS } from '../../shell/registry';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';

const FORMATS = ['json', 'jsonpath=', 'name', 'wide', 'yaml'];

/** Proposes words from the shell's own commands, verbs and flags, and from the objects at a moment. */
export class Completer {
  constructor(
    private readonly context: RunContext,
    private readonly moment: Moment,
  ) {}

  /** `words` are those before the one that is being `typed`. The result is not yet narrowed to what fits it. */
  candidates([name, ...words]: readonly string[], typed: string): readonly string[] {
    if (name === undefined) return [...COMMANDS.flatMap(({ names }) => names), ...ALLOWED_BUILT_INS];
    const files = Object.keys(this.context.run.plan.files);
    const suite = COMMANDS.find(({ names }): boolean => names.includes(name))?.suite;
    if (!suite) return files;
    const { verb, spelled, rest } = findVerb(suite, words);
    const flags = Object.entries({ ...suite.flags, ...(verb?.flags === 'raw' ? {} : verb?.flags) });
    if (typed.startsWith('-')) return ['--help', ...flags.map(([long]): string => `--${long}`)];
    const [long, flag] =
      flags.find(([long, { short }]) => [`--${long}`, `-${short}`].includes(words.at(-1) ?? '')) ?? [];
    if (flag && flag.type !== 'boolean' && flag.bare === undefined) {
      const values = { namespace: this.objects('namespace'), filename: files, output: FORMATS };
      return flag.choices ?? values[long as keyof typeof values] ?? [];
    }
    return [...nextVerbWords(suite, spelled), ...(verb ? this.positionals(verb, rest, typed) : [])];
  }

  private positionals({ completes }: Verb, given: readonly string[], typed: string): string[] {
    if (completes === undefined) return [];
    if (completes === 'controllers') return ['all', ...this.context.run.world.runners.keys()];
    if (completes === 'checks') return CHECKS.map(({ name }): string => name);
    if (completes !== 'objects') return this.objects(completes);
    const [prefix = '', name] = typed.split('/');
    if (name !== undefined) return this.objects(prefix).map((found): string => `${prefix}/${found}`);
    const type = given.find((word): boolean => this.kinds(word).length > 0);
    return type ? this.objects(type) : this.context.run.world.api.catalog.all().map(({ kind }) => kind.toLowerCase());
  }

  private kinds(word: string): Kind[] {
    const [name = '', ...group] = word.toLowerCase().split('.');
    return this.context.run.world.api.catalog
      .all()
      .filter(({ kind, plural, shortNames = [] }): boolean =>
        [kind.toLowerCase(), plural, ...shortNames].includes(name),
      )
      .filter((kind): boolean => kind.group.startsWith(group.join('.')));
  }

  private objects(type: string): string[] {
    const snapshot = this.context.objectsAt(this.moment);
    return this.context.run.world.api.servers
      .flatMap((server) => this.kinds(type).flatMap(({ id }) => snapshot.table(server, id).all()))
      .map(({ metadata }): string => metadata.name);
  }
}

/** A verb's name may be several words, such as `create job`. */
function nextVerbWords({ verbs }: Suite, spelled: readonly string[]): string[] {
  return verbs
    .map(({ name }): string[] => name.split(' '))
    .filter((parts): boolean => spelled.every((word, index): boolean => parts[index] === word))
    .flatMap((parts): string[] => parts.slice(spelled.length, spelled.length + 1));
}
