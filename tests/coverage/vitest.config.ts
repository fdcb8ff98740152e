import { mergeConfig } from 'vitest/config';
import unit from '../vitest.config.ts';

export default mergeConfig(unit, {
  test: { setupFiles: 'tests/coverage/collect.ts', globalSetup: 'tests/coverage/report.ts' },
});
