import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as library from '../../../src/cli/library';
import { CHECKS } from '../../../src/cluster/all-checks';
import { CONTROLLERS } from '../../../src/controllers/registry';
import { parseScenario } from '../../../src/scenario/parse';
import { variantNames } from '../../../src/scenario/resolve';
import { COMMANDS } from '../../../src/shell/registry';
import { playOk } from '../../support/play';

const ROOT = new URL('../../../', import.meta.url);
const read = (path: string | URL) => readFileSync(new URL(path, ROOT), 'utf8');
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync(new URL('docs', ROOT), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The cells of each row whose first cell is code. */
const rowsOf = (page: string) =>
  [...read(page).matchAll(/^\| (`.*) \|$/gm)].map(([, row]) => row.split(/(?<!\\)\|/).map((cell) => cell.trim()));

test('the page on fidelity has a whole row for every controller, and for no other', () => {
  const rows = rowsOf('docs/fidelity.md');
  expect(rows.flatMap(([names]) => names.replaceAll('`', '').split(', ')).sort()).toEqual(
    CONTROLLERS.map(({ name }) => name).sort(),
  );
  expect(rows.filter((cells) => cells.filter(Boolean).length !== 4)).toEqual([]);
});

test('every check and every verb of sim is in the manual', () => {
  expect(CHECKS.filter(({ name }) => !read('docs/scenarios.md').includes(`| \`${name}\` |`))).toEqual([]);
  const listed = rowsOf('docs/commands.md').flatMap(
    ([usage]) => /^`sim (\S+?)[ `]/.exec(usage)?.[1].split('\\|') ?? [],
  );
  const { verbs } = COMMANDS.find(({ names }) => names.includes('sim'))!.suite!;
  expect([...new Set(listed)].sort()).toEqual(verbs.map(({ name }) => name).sort());
});

test('every export of the package is in the manual', () => {
  const documented = rowsOf('docs/command-line.md').flatMap(([names]) => [...names.matchAll(/`(\w+)[(`]/g)]);
  expect(documented.map(([, name]) => name)).toEqual(expect.arrayContaining(Object.keys(library)));
});

test('the manual has every panel and view that a link can name', () => {
  const ids = readdirSync(new URL('src/ui', ROOT), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(panel|view)\.ts$/.test(name))
    .map((name) => /id: '(\w+)'/.exec(read(`src/ui/${name}`))![1]);
  const documented = rowsOf('docs/page.md')
    .filter(([parameter]) => ['`side`', '`below`', '`view`'].includes(parameter))
    .flatMap(([, values]) => [...values.matchAll(/`(\w+)`/g)].map(([, id]) => id));
  // The dialog of `oc edit` needs an object, which no link holds.
  expect([...documented, 'edit'].sort()).toEqual([...ids, 'none'].sort());
});

test.each(PAGES)('the links and paths in %s lead somewhere', (page) => {
  const text = read(page);
  const anchorsOf = (file: URL) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/\(.*\)|[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const dead = [...text.matchAll(/\]\((?!https?:)([^#)]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const file = new URL(path, new URL(page, ROOT));
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  // A path on a line of its own is that of an example.
  const missing = [...text.matchAll(/(?<!^)`((?:src|tests|scripts|scenarios)\/[a-z./-]*)`/gm)].filter(
    ([, path]) => !existsSync(new URL(path, ROOT)),
  );
  expect([...dead, ...missing].map(([found]) => found)).toEqual([]);
});

test('the example of the scenario format runs as it says, also with the example of an action', async () => {
  const [example, actions] = [...read('docs/scenarios.md').matchAll(/^```yaml\n(.*?)^```/gms)].map(([, yaml]) => yaml);
  const scenario = parseScenario(example + actions);
  for (const variant of variantNames(scenario))
    expect((await playOk(scenario, variant)).actions).toMatchObject([{ exitCode: 0 }]);
});

test('the example of trying a fix mends its report', async () => {
  const [, example] = /^## Try a fix$.*?^```js\n(.*?)^```/ms.exec(read('docs/command-line.md'))!;
  const body = example.replace(/^import (.*) from .*/, 'const $1 = library;');
  const printed: unknown[] = [];
  const log = (...values) => printed.push(...values);
  await new Function('library', 'console', `return (async () => {${body}\n})()`)(library, { log });
  expect(printed).toEqual([['no old machine is left'], []]);
});
