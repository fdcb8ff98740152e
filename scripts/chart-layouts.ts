import { fileURLToPath } from 'node:url';
import { runnerImport, type Plugin } from 'vite';

const ID = 'virtual:chart-drawings';
const LAYOUT = fileURLToPath(new URL('../src/ui/charts/layout.ts', import.meta.url));

/** Lays out the statecharts when the page is built, so that the page needs neither the layout engine nor the controllers. */
export function chartLayouts(): Plugin {
  return {
    name: 'chart-layouts',
    resolveId: (id: string): string | undefined => (id === ID ? `\0${ID}` : undefined),
    async load(id: string): Promise<string | undefined> {
      if (id !== `\0${ID}`) return undefined;
      const { module, dependencies } = await runnerImport<{ drawCharts(): Promise<unknown> }>(LAYOUT);
      for (const file of [LAYOUT, ...dependencies]) this.addWatchFile(file);
      return `export default ${JSON.stringify(await module.drawCharts())};`;
    },
  };
}
