import { fileURLToPath } from 'node:url';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { chartLayouts } from './scripts/chart-layouts.ts';
import { contentSecurityPolicy, gallery, llmsText, scenarioSchema } from './scripts/page-plugins.ts';

export default defineConfig({
  base: './',
  root: 'src/ui',
  publicDir: '../../static',
  plugins: [
    svelte({ configFile: '../../svelte.config.js' }),
    chartLayouts(),
    gallery(),
    scenarioSchema(),
    llmsText(),
    contentSecurityPolicy(),
    VitePWA({
      registerType: 'autoUpdate',
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,woff2,json}'],
        maximumFileSizeToCacheInBytes: 16 * 1024 * 1024,
        navigateFallbackDenylist: [/\.txt$/],
        clientsClaim: true,
        skipWaiting: true,
      },
    }),
  ],
  resolve: { alias: { 'node:zlib': fileURLToPath(new URL('src/ui/worker/no-zlib.ts', import.meta.url)) } },
  // The scan does not follow `new Worker`, and a library found later would reload the page.
  optimizeDeps: { entries: ['index.html', 'worker/*.ts'] },
  worker: { format: 'es' },
  // These have light-dark(). For older targets the minifier would rewrite it, and scripts could not read the colours.
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    rolldownOptions: { checks: { pluginTimings: false } },
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
  },
});
