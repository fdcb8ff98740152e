import { defineConfig } from 'vite';
import nodeBuild from '../vite.node.config.ts';

// Bundled as the command line is, so that it measures the same code. The peer, too, runs in Node only when bundled.
export default defineConfig({
  ...nodeBuild,
  plugins: [],
  logLevel: 'warn',
  build: {
    ...nodeBuild.build,
    outDir: '.bench/build',
    rolldownOptions: {
      input: 'scripts/bench/main.ts',
      output: { entryFileNames: 'main.mjs', chunkFileNames: '[name].mjs' },
    },
  },
});
