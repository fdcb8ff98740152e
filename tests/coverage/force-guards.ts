import { appendFileSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeEach, expect, TestRunner, type RunnerTestCase } from 'vitest';
import { bringUp } from '../../src/cluster/bring-up';
import { Checkpoints } from '../../src/cluster/checkpoints';
import { FAMILIES } from '../../src/controllers/families';
import { CHARTS } from '../../src/controllers/registry';
import { hashValue } from '../../src/engine/hash';
import { Trace } from '../../src/engine/trace';
import { INDECISIVE } from './indecisive';
import { DECISIVE, HELD } from './records';

// Runs before each test file. After a test in which a guard held, it runs the test again with that guard false,
// until some test's run has differed.

/** A forced guard can leave a chart in a loop, which is a change too. */
const MAX_GROWTH = 5;
/** A test that tries more guards than this is too long to run once for each. */
const LONG_TEST = 30_000;

interface Watch {
  forced?: string;
  held: Set<string>;
  traces: Set<Trace<unknown>>;
  answers: number;
  maxAnswers: number;
}

const fresh = (forced?: string, maxAnswers = Infinity): Watch => ({
  forced,
  held: new Set(),
  traces: new Set(),
  answers: 0,
  maxAnswers,
});

// The charts outlive this module, which is loaded anew for each file.
const shared: { watch: Watch; wrapped?: true } = ((globalThis as any).forcing ??= { watch: fresh() });

if (!shared.wrapped) {
  shared.wrapped = true;
  for (const { id, implementations } of CHARTS)
    for (const [name, guard] of Object.entries<any>(implementations.guards)) {
      const label = `${id}: ${name}`;
      implementations.guards[name] = (args) => {
        const { watch } = shared;
        if (++watch.answers > watch.maxAnswers) throw new Error('The run does not end.');
        const held = guard(args);
        if (held) watch.held.add(label);
        return held && label !== watch.forced;
      };
    }
  // A forced guard must act on the starting cluster too, and leave no checkpoint of it behind.
  Checkpoints.prototype.siteFor = (settings) => bringUp(settings, FAMILIES);
  const { addReconcile } = Trace.prototype;
  Trace.prototype.addReconcile = function (...args) {
    shared.watch.traces.add(this);
    return addReconcile.apply(this, args);
  };
}

/** All that a user sees of a run but the path through the chart: its writes, logs, badges and explanations. */
function outcomeOf({ traces }: Watch): string {
  const said = ({ path }) => path.flatMap(({ notes = [] }) => notes.map(({ rule, facts }) => rule.say(facts)));
  return [...traces]
    .map((trace) => [trace.hash(), hashValue([trace.logs, trace.badges, [...new Set(trace.reconciles.flatMap(said))]])])
    .join();
}

async function rerun(task: RunnerTestCase, watch: Watch): Promise<string> {
  shared.watch = watch;
  const earlier = task.onFinished?.length ?? 0;
  const passes = async (step: () => unknown) =>
    Promise.resolve()
      .then(step)
      .then(
        () => true,
        () => false,
      );
  let passed = await passes(TestRunner.getTestFn(task));
  for (const finish of task.onFinished?.splice(earlier).reverse() ?? [])
    passed = (await passes(() => finish(task.context))) && passed;
  return passed ? outcomeOf(watch) : 'fails';
}

// A second run of a test would ask for a snapshot of its own. The runs are compared with each other instead.
expect.extend({ toMatchSnapshot: () => ({ pass: true, message: () => '' }) });

beforeEach(() => void (shared.watch = fresh()));

afterEach(async ({ task }: any) => {
  const first = shared.watch;
  const decisive = readFileSync(DECISIVE, 'utf8').split('\n');
  const open = [...first.held].filter((label) => !decisive.includes(label) && !INDECISIVE[label]);
  appendFileSync(HELD, open.map((label) => `${label}\t${task.file.name}: ${task.name}\n`).join(''));
  if (open.length === 0 || first.answers > LONG_TEST) return;
  const outcome = outcomeOf(first);
  const changing: string[] = [];
  for (const label of open)
    if ((await rerun(task, fresh(label, MAX_GROWTH * first.answers + 10_000))) !== outcome) changing.push(label);
  // A test that goes another way the second time shows nothing.
  if (changing.length > 0 && (await rerun(task, fresh())) === outcome)
    appendFileSync(DECISIVE, changing.map((label) => `${label}\n`).join(''));
});

afterAll(() => void (shared.watch = fresh()));
