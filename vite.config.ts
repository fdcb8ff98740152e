import { fileURLToPath } from 'node:url';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { chartLayouts } from './scripts/chart-layouts';

export default defineConfig({
  base: './',
  root: 'src/ui',
  publicDir: '../../static',
  plugins: [svelte({ configFile: '../../svelte.config.js' }), chartLayouts()],
  resolve: { alias: { 'node:zlib': fileURLToPath(new URL('src/ui/worker/no-zlib.ts', import.meta.url)) } },
  worker: { format: 'es' },
  // These have light-dark(). For older targets the minifier would rewrite it, and scripts could not read the colours.
  build: { outDir: '../../dist/page', emptyOutDir: true, cssTarget: ['chrome123', 'firefox120', 'safari17.5'] },
});
