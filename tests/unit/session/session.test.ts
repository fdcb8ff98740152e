import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Scenario } from '../../../src/scenario/format';
import { simulate } from '../../../src/scenario/simulate';
import { Session } from '../../../src/ui/session/session.svelte';
import { Simulator } from '../../../src/ui/worker/simulator';
import { seeded } from '../../support/seeded';

// The page's own worker script answers, in this thread, over a real message channel.
const { port1: pageEnd, port2: workerEnd } = new MessageChannel();
const simulator = new Simulator();

beforeAll(async () => {
  vi.stubGlobal('addEventListener', workerEnd.addEventListener.bind(workerEnd));
  vi.stubGlobal('postMessage', workerEnd.postMessage.bind(workerEnd));
  vi.stubGlobal('Worker', function () {
    return pageEnd;
  });
  // No frame comes, so playback stays where it starts.
  vi.stubGlobal('requestAnimationFrame', () => 0);
  vi.stubGlobal('cancelAnimationFrame', () => undefined);
  await import('../../../src/ui/worker/worker');
}, 120_000);

afterAll(async () => {
  // A reply to this comes after those to the sessions' last messages.
  await new Promise(setImmediate);
  await simulator.call(async (api) => ({ value: await api.drop(-1) }));
  pageEnd.close();
  vi.unstubAllGlobals();
});

const create = (name: string) => `oc create configmap ${name}`;

/** It writes at 0, 1 and 2 minutes, and lasts three. */
const scenarioOf = (name: string): Scenario => ({
  format: 1,
  cluster: 'empty',
  steps: [0, 1, 2].map((minute) => ({ run: `${create(`${name}-${minute}`)}; sleep 1m` })),
});
const [A, B, C] = ['a', 'b', 'c'].map(scenarioOf);
/** It stands for any scenario on which the simulator throws. */
const UNRUNNABLE = { ...B, cluster: 'nowhere' } as unknown as Scenario;

async function settled(session: Session) {
  await session.caughtUp();
  await session.runner.finished();
}

async function opened(scenario = A, atMs?: number) {
  const session = new Session(simulator);
  onTestFinished(() => session.dispose());
  expect(await session.open({ scenario }, atMs)).toBe(true);
  await settled(session);
  return session;
}

async function expectShown(session: Session, scenario: Scenario) {
  await settled(session);
  expect([session.scenario, session.behind]).toEqual([scenario, false]);
  expect(session.run!.traceHash).toBe((await simulate(scenario)).trace.hash());
}

describe('the playhead', () => {
  test('opens where it is told, and never leaves the run', async () => {
    const session = await opened(A, 90_000);
    const { start, end } = session.run!;
    expect(session.moment).toEqual({ atMs: 90_000, writeCount: start.writeCount + 2 });
    session.seek({ atMs: 1e9, writeCount: 1e9 });
    expect(session.moment).toEqual(end);
    session.seek({ atMs: -5, writeCount: 0 });
    expect(session.moment).toEqual(start);
  });

  test('keeps its time through an edit, or else the end', async () => {
    const session = await opened(A, 90_000);
    await session.replace({ scenario: B });
    await settled(session);
    expect(session.moment.atMs).toBe(90_000);
    session.seek(session.run!.end);
    await session.replace({ scenario: { ...B, steps: [...B.steps!, { run: 'sleep 5m' }] } });
    await settled(session);
    expect(session.moment.atMs).toBeGreaterThanOrEqual(480_000);
  });
});

describe('an edit', () => {
  test('is in the document at once, and on the stage when it has run', async () => {
    const session = await opened();
    const ran = session.replace({ scenario: B });
    expect([session.document.current.scenario, session.scenario, session.behind]).toEqual([B, A, true]);
    expect(await ran).toBe(true);
    await expectShown(session, B);
  });

  test('that cannot run is reported and taken back, and can be redone', async () => {
    const session = await opened();
    expect(await session.replace({ scenario: UNRUNNABLE })).toBe(false);
    expect(session.failure!.title).toBe('This scenario could not be run');
    await expectShown(session, A);
    expect(session.canRedo).toBe(true);
    await session.replace({ scenario: B });
    expect(session.failure).toBeUndefined();
  });

  test('that is cancelled before it is shown is taken back', async () => {
    const session = await opened();
    const ran = session.replace({ scenario: B });
    await Promise.resolve();
    session.cancel();
    expect(await ran).toBe(false);
    await expectShown(session, A);
  });

  test('however fast edits, undo and redo follow each other, the stage ends on the last', async () => {
    const turn = fc.record({ move: fc.constantFrom(A, B, C, 'undo', 'undo', 'redo'), pauseTicks: fc.nat(6) });
    const property = fc.asyncProperty(fc.array(turn, { minLength: 2, maxLength: 8 }), async (turns) => {
      const session = await opened();
      let [history, at] = [[A], 0];
      for (const { move, pauseTicks } of turns) {
        if (typeof move === 'string') {
          void session[move]();
          at = move === 'undo' ? Math.max(0, at - 1) : Math.min(history.length - 1, at + 1);
        } else {
          void session.replace({ scenario: move });
          history = [...history.slice(0, ++at), move];
        }
        for (let tick = 0; tick < pauseTicks; tick++) await new Promise(setImmediate);
      }
      await expectShown(session, history[at]);
      expect([session.canUndo, session.canRedo]).toEqual([at > 0, at < history.length - 1]);
    });
    await fc.assert(property, seeded(1, 40));
  });
});

describe('an action', () => {
  test('runs at the playhead and gives its output, and retracting it leaves nothing to undo or redo', async () => {
    const session = await opened(A, 90_000);
    const { outcome, retract } = await session.act({ run: 'oc get configmap -o name' }, { play: false });
    expect(outcome).toMatchObject({ atMs: 90_000, stdout: 'configmap/a-0\nconfigmap/a-1\n' });
    await retract();
    await expectShown(session, A);
    expect([session.canUndo, session.canRedo]).toEqual([false, false]);
  });

  test('that is retracted after a later one leaves that one', async () => {
    const session = await opened(A, 90_000);
    const [first] = await Promise.all(['x', 'y'].map((name) => session.act({ run: create(name) })));
    await first.retract();
    await expectShown(session, { ...A, actions: [{ at: '1m30s', run: create('y') }] });
  });
});

describe('a result', () => {
  test('is shown beside the document, and leaving it returns to the playhead', async () => {
    const session = await opened(A, 90_000);
    await session.lookAt(B, 10_000);
    await expectShown(session, B);
    expect([session.document.current.scenario, session.moment.atMs]).toEqual([A, 10_000]);
    await session.undo();
    await expectShown(session, A);
    expect(session.moment.atMs).toBe(90_000);
  });

  test('that is edited becomes a document of its own', async () => {
    const session = await opened();
    const { document } = session;
    await session.lookAt(B);
    await session.replace({ scenario: C });
    await session.undo();
    await expectShown(session, B);
    expect(document.data.revisions.map(({ scenario }) => scenario)).toEqual([A]);
  });
});

describe('another document', () => {
  test('that cannot run leaves the open one, with its history', async () => {
    const session = await opened();
    await session.replace({ scenario: B });
    expect(await session.open({ scenario: UNRUNNABLE })).toBe(false);
    await expectShown(session, B);
    expect(session.canUndo).toBe(true);
  });

  test('of two that are opened at once, the later wins', async () => {
    const session = await opened();
    expect(await Promise.all([session.open({ scenario: B }), session.open({ scenario: C })])).toEqual([false, true]);
    await expectShown(session, C);
  });
});
