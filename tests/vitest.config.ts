import { defineConfig } from 'vitest/config';
import { runes } from './support/runes.ts';

export default defineConfig({
  plugins: [
    runes(),
    {
      name: 'globs-are-not-cached',
      // Vitest's own check misses a glob that has a type argument.
      configureVitest: ({ experimental_defineCacheKeyGenerator: keyOf }) =>
        keyOf(({ sourceCode }) => (sourceCode.includes('import.meta.glob') ? false : undefined)),
    },
  ],
  test: {
    root: new URL('..', import.meta.url).pathname,
    include: ['tests/unit/**/*.test.ts'],
    // The simulator keeps no global state but caches, so files can share its modules instead of loading them each.
    isolate: false,
    server: { deps: { external: [/\/dist\/node\//] } },
    experimental: { fsModuleCache: true },
    maxWorkers: 2,
    // A run's objects mostly die young, and with both cores busy, deep inlining costs more than it saves.
    execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=32', '--max-inlined-bytecode-size-cumulative=100'],
    testTimeout: 120_000,
  },
});
