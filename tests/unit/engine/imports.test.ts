import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const SOURCE = new URL('../../../src/', import.meta.url);

/** By file: the files that it imports as it loads, or takes types from. */
function importsIn(texts: Map<string, string>) {
  const fileFor = (path: string) => [path, `${path}.ts`, `${path}/index.ts`].find((file) => texts.has(file)) ?? [];
  const paths = (text: string) => [...text.matchAll(/(?:from|^\s*import) '(\.[^']*)'/gm)].map(([, path]) => path);
  return new Map(
    [...texts].map(([file, text]) => [file, paths(text).flatMap((path) => fileFor(posix.join(file, '..', path)))]),
  );
}

function cyclesIn(texts: Map<string, string>) {
  const [imports, done, cycles] = [importsIn(texts), new Set<string>(), [] as string[]];
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) return void cycles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    if (done.has(file)) return;
    for (const next of imports.get(file)!) visit(next, [...path, file]);
    done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  return cycles;
}

test('no file of the source imports itself, however indirectly, and not even for a type', () => {
  const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.(ts|svelte)$/.test(file),
  );
  const texts = new Map(files.map((file) => [file.replaceAll('\\', '/'), readFileSync(new URL(file, SOURCE), 'utf8')]));
  expect(cyclesIn(texts)).toEqual([]);
  texts.set('engine/clock.ts', "import type { Trace } from './trace';");
  expect(cyclesIn(texts).join()).toContain('engine/clock.ts');
});
