import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ELK, ElkNode } from 'elkjs';
import { runnerImport, type Plugin } from 'vite';

const ID = 'virtual:chart-drawings';
const LAYOUT = fileURLToPath(new URL('../src/ui/charts/layout.ts', import.meta.url));
const CACHE = new URL('../node_modules/.cache/chart-layouts/', import.meta.url);

let elk: ELK | undefined;

/** A layout takes about half a second, so each is kept under a hash of its graph. */
async function layOut(graph: ElkNode): Promise<ElkNode> {
  const file = fileURLToPath(new URL(createHash('sha256').update(JSON.stringify(graph)).digest('hex'), CACHE));
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')) as ElkNode;
  elk ??= new (await import('elkjs')).default();
  const laid = await elk.layout(graph);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(laid));
  return laid;
}

/** Lays out the statecharts when the page is built, so that the page needs neither the layout engine nor the controllers. */
export function chartLayouts(): Plugin {
  return {
    name: 'chart-layouts',
    resolveId: (id: string): string | undefined => (id === ID ? `\0${ID}` : undefined),
    async load(id: string): Promise<string | undefined> {
      if (id !== `\0${ID}`) return undefined;
      const { module, dependencies } = await runnerImport<{ drawCharts(by: typeof layOut): Promise<unknown> }>(LAYOUT);
      for (const file of [LAYOUT, ...dependencies]) this.addWatchFile(file);
      return `export default ${JSON.stringify(await module.drawCharts(layOut))};`;
    },
  };
}
