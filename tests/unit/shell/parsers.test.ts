import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../../src/shell/failure';
import { parseFlags } from '../../../src/shell/flags';
import { render } from '../../../src/shell/jsonpath/evaluate';
import { JsonPathError, parseTemplate } from '../../../src/shell/jsonpath/parse';
import { ManifestError, readDocuments } from '../../../src/shell/manifests';
import { toYaml } from '../../../src/shell/serialize';

const SEEDED = { seed: 7, numRuns: 500 };
const FLAGS = {
  output: { type: 'string', short: 'o', help: '' },
  all: { type: 'boolean', short: 'A', help: '' },
  count: { type: 'integer', help: '' },
} as const;

const textOf = (...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 12 }).map((some) => some.join(''));

function onlyThrows(expected: any, attempt: () => unknown) {
  try {
    attempt();
  } catch (error) {
    expect(error).toBeInstanceOf(expected);
  }
}

test('every spelling of a flag gives the same value', () => {
  fc.assert(
    fc.property(
      fc.string({ minLength: 1 }).filter((value) => !value.startsWith('=')),
      (value) => {
        for (const words of [
          ['-o', value],
          [`-o${value}`],
          [`-Ao=${value}`],
          ['--output', value],
          [`--output=${value}`],
        ]) {
          const args = parseFlags(['a', ...words, 'b'], FLAGS, 'oc');
          expect([args.string('output'), args.positionals]).toEqual([value, ['a', 'b']]);
        }
      },
    ),
    SEEDED,
  );
});

test('damaged flags are parsed or refused', () => {
  const word = textOf('-', '--', 'o', 'A', '=', 'count', 'all', '1', '__proto__', 'é');
  fc.assert(
    fc.property(fc.array(word), (words) => onlyThrows(Failure, () => parseFlags(words, FLAGS, 'oc'))),
    SEEDED,
  );
});

test('damaged JSONPath is evaluated or refused', () => {
  const inner = textOf(...'{ } . .. a [ ] * ?( ) @ == " \' \\ , : -1 0 range end'.split(' '), ' ');
  fc.assert(
    fc.property(inner, fc.jsonValue(), (text, a) =>
      onlyThrows(JsonPathError, () => render(parseTemplate(`{${text}}`), { a })),
    ),
    { ...SEEDED, numRuns: 3000 },
  );
});

test('JSONPath finds any key whose dots are escaped', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z][a-z0-9./-]*$/), fc.string(), (key, value) => {
      expect(render(parseTemplate(`{.a.${key.replaceAll('.', '\\.')}}`), { a: { [key]: value } })).toBe(value);
    }),
    SEEDED,
  );
});

test('printed YAML reads back the same', () => {
  const value = fc.oneof(fc.string(), fc.constantFrom('yes', 'N', '0644', '1e3', '1:30', '2026-01-01', '0o7', 'null'));
  fc.assert(
    fc.property(value, (a) => void expect(readDocuments(toYaml({ a }))[0]!.value).toEqual({ a })),
    SEEDED,
  );
});

test('YAML is read as kubectl reads it', () => {
  expect(readDocuments('a: [yes, Off, 0644, 1:30, 2026-01-01]')[0]!.value).toEqual({
    a: [true, false, 420, '1:30', '2026-01-01'],
  });
  const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
  expect(() => readDocuments(['a0: &a0 x', ...bomb].join('\n'))).toThrow(ManifestError);
});
