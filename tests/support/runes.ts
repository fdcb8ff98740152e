import { createRequire } from 'node:module';
import { compileModule } from 'svelte/compiler';
import type { Plugin } from 'vite';

/** Compiles `*.svelte.ts` as for a browser. Svelte's own plugin would build for a server here, where no effect runs. */
export function runes(): Plugin {
  const client = createRequire(import.meta.url)
    .resolve('svelte')
    .replace('index-server', 'index-client');
  return {
    name: 'runes',
    enforce: 'post',
    config: () => ({ resolve: { alias: [{ find: /^svelte$/, replacement: client }] } }),
    transform: (code, filename) => (filename.endsWith('.svelte.ts') ? compileModule(code, { filename }).js : undefined),
  };
}
