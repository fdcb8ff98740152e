import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../../src/engine/duration';
import type { Keyframe } from '../../../src/ui/player/keyframe';
import { Pace } from '../../../src/ui/player/pace';
import { compareMoments } from '../../../src/ui/session/moment';

function beatsAfter(gapsMs: number[]): Keyframe[] {
  let atMs = 0;
  return [0, ...gapsMs].map((gapMs, writeCount) => ({ atMs: (atMs += gapMs), writeCount, weight: 'major' }));
}

describe('pace', () => {
  it('gives a crowded second more time than a hundred idle minutes, and both a few seconds', () => {
    const crowded = new Pace(beatsAfter([5, 5, 0, 20, 5, 300]));
    const idle = new Pace(beatsAfter([100 * MINUTE]));
    expect(crowded.length).toBeGreaterThan(idle.length);
    expect(idle.length).toBeGreaterThan(2000);
    expect(crowded.length).toBeLessThan(10_000);
  });

  it('plays a run of very many keyframes in four minutes', () => {
    const pace = new Pace(beatsAfter(Array(20_000).fill(50)));
    expect(pace.length / pace.compression).toBeCloseTo(4 * MINUTE);
  });

  it('reaches every keyframe, and never goes back', () => {
    const gaps = fc.array(fc.oneof(fc.nat(3), fc.nat(600 * MINUTE)), { maxLength: 30 });
    const property = fc.property(gaps, (gapsMs) => {
      const pace = new Pace(beatsAfter(gapsMs));
      for (const { atMs, writeCount } of pace.keyframes)
        expect(pace.momentAt(pace.positionOf({ atMs, writeCount }))).toEqual({ atMs, writeCount });
      const moments = Array.from({ length: 200 }, (_, index) => pace.momentAt((pace.length * index) / 199));
      expect(moments.toSorted(compareMoments)).toEqual(moments);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});
