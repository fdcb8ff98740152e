import { describe, expect, test } from 'vitest';
import { bringUp } from '../../../src/cluster/bring-up';
import { comesToRest, constantsOf } from '../../../src/cluster/checkpoints';
import { FAMILIES } from '../../../src/controllers/families';
import { bound, imageOf, isOpaque, reachableFrom } from '../../../src/engine/copy';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import { checkScenario } from '../../../src/scenario/parse';
import { resolve } from '../../../src/scenario/resolve';
import { simulate } from '../../../src/scenario/simulate';
import { sampled } from '../../support/seeded';

test('a copy has its own collections, cycles and bound methods', () => {
  class Counter {
    counts = new Map([['a', [0]]]);
    self = this;
    add = bound(this.addTo, this, 'a');
    addTo(key, amount) {
      this.counts.get(key)![0] += amount;
    }
  }
  const original = new Counter();
  const image = imageOf(original);
  const copy = image();
  copy.add(2);
  original.add(1);
  expect([original, copy, image()].map(({ counts }) => counts.get('a'))).toEqual([[1], [2], [0]]);
  expect(copy.self).toBe(copy);
});

describe.each(['empty', 'openshift', 'openshift-tech-preview', 'cluster-api', 'hypershift'])('%s', (cluster) => {
  test.each(['main', '4.16'])('on %s is at rest, and holds no closure over its world', (openshift) => {
    const { settings } = resolve(checkScenario({ format: 1, cluster, versions: { openshift } }));
    const [one, other] = [0, 1].map(() => {
      const site = bringUp(settings, FAMILIES);
      expect(comesToRest(site)).toBe(true);
      return reachableFrom([site], constantsOf(site));
    });
    const closures = [...one].filter((part) => isOpaque(part) && !other.has(part));
    expect(closures.map(String)).toEqual([]);
  });
});

const small = bundledNames().filter((name) => bundledScenario(name)!.category !== 'fleet');

test.each(sampled(small, 10))('%s records the same from a checkpoint as from a fresh start', async (name) => {
  const recorded = async (options = {}) => {
    const { trace, steps } = await simulate(bundledScenario(name)!, undefined, options);
    const paths = trace.reconciles.map(({ key, count, path }) =>
      [key, count, ...path.map(({ state }) => state)].join(),
    );
    return [trace.hash(), paths, trace.badges, trace.logs, trace.findings, [...trace.notices], steps];
  };
  const fresh = await recorded({ families: [...FAMILIES] });
  for (let run = 0; run < 3; run++) expect(await recorded()).toEqual(fresh);
});
