import { Failure } from '../failure';
import { splitAt } from '../flags';

/** A command line, read as GNU's getopt_long reads it. An option is known by the first of its names. */
export class Options {
  readonly operands: string[] = [];
  readonly given: [name: string, value: string][] = [];

  has(name: string): boolean {
    return this.last(name) !== undefined;
  }

  last(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  all(name: string): string[] {
    return this.given.filter(([given]) => given === name).map(([, value]) => value);
  }

  /** Which of these came last. */
  latest<Name extends string>(...names: Name[]): Name | undefined {
    return this.given.flatMap(([given]) => names.filter((name) => name === given)).at(-1);
  }
}

/**
 * `spec` lists options such as `q|quiet n|lines: i|in-place?`, where `:` wants a value and `?` takes one if it is
 * attached. With `#`, digits are an option. With `+`, the first operand ends the options.
 */
export function readOptions(command: string, words: readonly string[], spec: string): Options {
  const known = spec.split(' ').map((entry) => ({ names: entry.replace(/[:?]$/, '').split('|'), takes: entry.at(-1) }));
  const options = new Options();
  const left = [...words];
  /** Whether the option used up what was attached to it. */
  const add = (typed: string, attached: string | undefined): boolean => {
    const option = known.find(({ names }) => names.includes(typed.replace(/^--?/, '')));
    if (!option) throw new Failure(`${command}: the option ${typed} is not supported here`, 2);
    const valued = option.takes === ':' || option.takes === '?';
    const value = valued ? (attached ?? (option.takes === ':' ? left.shift() : '')) : '';
    if (value === undefined) throw new Failure(`${command}: the option ${typed} requires an argument`, 2);
    options.given.push([option.names[0] ?? '', value]);
    return valued;
  };
  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    if (word === '--') break;
    if (word.startsWith('--')) add(...splitAt(word, '='));
    else if (/^-\d+$/.test(word) && spec.includes('#')) options.given.push(['#', word.slice(1)]);
    else if (/^-./s.test(word))
      [...word.slice(1)].some((letter, at) => add(`-${letter}`, word.slice(at + 2) || undefined));
    else {
      options.operands.push(word);
      if (spec.includes('+')) break;
    }
  }
  options.operands.push(...left);
  return options;
}
