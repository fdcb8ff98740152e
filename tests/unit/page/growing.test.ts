import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatDuration } from '../../../src/engine/duration';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate } from '../../../src/scenario/simulate';
import { sayAt } from '../../../src/ui/player/script';
import { compareMoments } from '../../../src/ui/session/moment';
import { timelineRows } from '../../../src/ui/timeline/timeline.query';
import { Computations } from '../../../src/ui/worker/computations';
import { seeded } from '../../support/seeded';

const scenario = bundledScenario('rolling-update')!;

describe('a run that is still being computed', () => {
  it('is shown up to where it was asked for, with the step under way, and has a hash only at its end', async () => {
    const whole = await simulate(scenario);
    const rolling = whole.steps.find(
      ({ index, atMs, endMs }) => !scenario.steps![index]!.setup && endMs > atMs + 5000,
    )!;
    const computations = new Computations();
    await computations.begin(1, scenario, undefined);
    expect(await computations.advance(1, Infinity, 0)).toMatchObject({ opened: false, done: false });
    expect(await computations.advance(1, Infinity, rolling.atMs + 1)).toMatchObject({ opened: true, done: false });
    const part = computations.show(1, 0);
    expect(part).toMatchObject({ partial: true, traceHash: undefined });
    expect(part.steps.at(-1)).toMatchObject({ index: rolling.index, stdout: '' });

    // The trace grows under the context that was shown.
    await computations.advance(1, Infinity, Infinity);
    const context = computations.shown.get(0)!;
    expect(Math.max(...timelineRows(context).times)).toBe(part.end.atMs);
    expect(compareMoments(part.keyframes.at(-1)!, part.end)).toBe(0);

    const all = computations.show(1, 0);
    expect(all).toMatchObject({ partial: false, traceHash: whole.trace.hash(), opening: part.opening });
    expect(sayAt(scenario, part, part.end)).toEqual(sayAt(scenario, all, part.end));
  });
});

describe('the spare run at the playhead', () => {
  const base = {
    ...bundledScenario('old-age-ties-with-mark')!,
    actions: [
      { at: '1s', run: 'oc annotate machines --all by=first --overwrite', shell: 'terminal' },
      { at: '2s', run: 'oc annotate machines --all by=second --overwrite', shell: 'terminal' },
      { at: '3s', run: 'oc annotate machines --all by=third --overwrite' },
    ],
  };

  async function clickAt(preparedMs: number[], action: object) {
    const computations = new Computations();
    await computations.begin(1, base, undefined);
    await computations.advance(1, Infinity, Infinity);
    const { variant } = computations.show(1, 0);
    for (const atMs of preparedMs) while (!(await computations.prepare(0, atMs)));
    const edited = { ...base, actions: [...base.actions, action] } as typeof base;
    await computations.begin(2, edited, variant);
    const headStartMs = computations.show(2, 0).end.atMs;
    await computations.advance(2, Infinity, Infinity);
    const [clicked, afresh] = [computations.show(2, 0), await simulate(edited)];
    expect([clicked.traceHash, clicked.end.atMs]).toEqual([afresh.trace.hash(), afresh.endMs]);
    expect(clicked.actions).toMatchObject(afresh.actions);
    return headStartMs;
  }

  const run = 'oc annotate machines --all by=click --overwrite; oc delete machines --all --wait=false';

  it('gives a click a head start, unless it must share a shell or a millisecond with one', async () => {
    expect(await clickAt([3000], { at: '3s', run })).toBeGreaterThanOrEqual(2000);
    expect(await clickAt([2000], { at: '2s', run })).toBe(0);
    expect(await clickAt([3000], { at: '3s', run, shell: 'terminal' })).toBe(0);
  });

  it('never changes the trace, wherever the playhead has been', async () => {
    const time = fc.oneof(fc.nat(4000), fc.nat(3_600_000));
    const property = fc.asyncProperty(fc.array(time, { maxLength: 3 }), time, fc.boolean(), (been, atMs, there) =>
      clickAt(there ? [...been, atMs] : been, { at: formatDuration(atMs), run }).then(() => true),
    );
    await fc.assert(property, seeded(1, 10));
  });
});
