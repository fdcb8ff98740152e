import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { fixture } from '../../support/play';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

const typeNames = (entry: string) =>
  [...fixture(`released/types-1/${entry}.d.ts`).matchAll(/^export (?:interface|type) (\w+)/gm)].map(([, name]) => name);

/** What is given now must do wherever the released declaration was promised. */
const stillFits = (entry: string, from: string, others: string[]) => `
  import * as now_${entry} from '${from}';
  import type * as then_${entry} from './released/${entry}.js';
  now_${entry} satisfies typeof then_${entry};
  ${[...typeNames(entry), ...others].map((name) => `(given: now_${entry}.${name}): then_${entry}.${name} => given;`).join('\n')}`;

const PROGRAM = `
  import { charts, importSources, simulate, type ChartArguments } from 'machine-playground';
  ${stillFits('index', 'machine-playground', ['Scenario'])}
  ${stillFits('playwright', 'machine-playground/playwright', ['Scenario', 'Finding'])}
  const { scenario, versions } = await importSources([]);
  const never = ({ context }: ChartArguments) => context.work.machines.length < 0;
  const run = await simulate({ ...scenario, versions }, undefined, { provide: { nodepool: { guards: { never } } } });
  charts.nodepool.provide({});
  // @ts-expect-error -- internal
  run.world;
  // @ts-expect-error -- internal
  run.trace.firstWrite;
  // @ts-expect-error -- no such cloud
  simulate({ format: 1, platform: 'abacus' });`;

// `npm test` builds them first.
test('the published types keep every released one, and need no library that a user lacks', () => {
  const project = mkdtempSync(join(tmpdir(), 'declarations-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  const published = readdirSync(join(ROOT, 'dist/node'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.d.ts'))
    .map((path) => join('dist/node', path));
  for (const path of ['package.json', ...published])
    cpSync(join(ROOT, path), join(project, 'node_modules/machine-playground', path));
  mkdirSync(join(project, 'node_modules/@playwright'));
  for (const name of ['xstate', '@playwright/test'])
    symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name));
  cpSync(join(ROOT, 'tests/fixtures/released/types-1'), join(project, 'released'), { recursive: true });
  writeFileSync(join(project, 'released/scenario.d.ts'), "export type { Scenario } from 'machine-playground';");
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(project, 'program.ts'), PROGRAM);

  const program = ts.createProgram([join(project, 'program.ts')], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2022.d.ts'],
    types: [],
  });
  const ours = program.getSourceFiles().filter(({ fileName }) => fileName.includes('declarations-'));
  expect(ours.length).toBeGreaterThan(published.length);
  const problems = ours.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  expect(
    problems.map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`),
  ).toEqual([]);
});
