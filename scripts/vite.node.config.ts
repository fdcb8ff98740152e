import { defineConfig } from 'vite';
import { declarations } from './declarations.ts';

// The command line, the library and the Playwright fixture. All is bundled in but Playwright and XState,
// whose graph functions only know a machine that was made by the same copy.
export default defineConfig({
  publicDir: false,
  plugins: [declarations()],
  define: { 'process.env.NODE_ENV': '"production"' },
  ssr: {
    noExternal: true,
    external: ['@playwright/test', 'xstate'],
    resolve: { conditions: ['module', 'node', 'production'] },
  },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    emptyOutDir: true,
    rolldownOptions: {
      input: { cli: 'src/cli/main.ts', index: 'src/cli/library.ts', playwright: 'src/cli/playwright.ts' },
      output: { postBanner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : '') },
    },
  },
});
