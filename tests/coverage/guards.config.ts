import { mergeConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import unit from '../vitest.config.ts';

/** A guard is tried until one run changes, so the quick files go first. */
class QuickestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).reverse();
  }
}

export default mergeConfig(unit, {
  test: {
    // These are slow, and are about the tools around the simulator.
    exclude: [
      'tests/unit/{cli,docs,editor,explore,page,privacy,session,shell,stage}/**',
      'tests/unit/**/{dates,tasks,tickets,checkpoints}.test.ts',
      // It loads the modules anew, after which no guard is watched.
      'tests/unit/platforms/new-cloud.test.ts',
    ],
    sequence: { sequencer: QuickestFirst },
    setupFiles: 'tests/coverage/force-guards.ts',
    globalSetup: 'tests/coverage/guards-report.ts',
    hookTimeout: 600_000,
  },
});
