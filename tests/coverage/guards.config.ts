import { mergeConfig } from 'vitest/config';
import unit from '../vitest.config.ts';

export default mergeConfig(unit, {
  test: {
    setupFiles: 'tests/coverage/force-guards.ts',
    globalSetup: 'tests/coverage/guards-report.ts',
    hookTimeout: 600_000,
  },
});
