import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: new URL('..', import.meta.url).pathname,
    include: ['tests/unit/**/*.test.ts'],
    // The simulator keeps no global state, so files can share its modules instead of loading them each.
    isolate: false,
    maxWorkers: 2,
    testTimeout: 120_000,
  },
});
