import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  root: 'src/ui',
  publicDir: '../../static',
  plugins: [svelte({ configFile: '../../svelte.config.js' })],
  worker: { format: 'es' },
  build: { outDir: '../../dist/page', emptyOutDir: true },
});
