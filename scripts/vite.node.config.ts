import { defineConfig } from 'vite';

// The command line, with every library bundled in, so that the package has no runtime dependencies.
export default defineConfig({
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  ssr: { noExternal: true, resolve: { conditions: ['module', 'node', 'production'] } },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    emptyOutDir: true,
    rolldownOptions: {
      input: { cli: 'src/cli/main.ts', index: 'src/cli/library.ts' },
      output: { postBanner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : '') },
    },
  },
});
