import { chainTo, written } from '../../cluster/why/chain';
import { Records } from '../../cluster/why/records';
import { mirrorsOf, relativesOf } from '../../cluster/why/relatives';
import type { Key } from '../../api/key';
import type { Run } from '../../scenario/simulate';
import { Acts } from './act';
import { affectedBy } from './affected';
import type { Flip } from './cure';
import { switchValueIn, suspectsIn } from './suspects';
import type { Side } from './trials';
import type { Trouble } from './trouble';

/** An object with the relatives that it had when it was last there, by some write. */
export function kinOf(records: Records, key: Key, writeCount: number): Set<Key> {
  const last = records.writesTo(key, writeCount).at(-1);
  return new Set([
    key,
    ...mirrorsOf(records, key),
    ...relativesOf(records, key, last?.verb === 'delete' ? last.index : writeCount),
  ]);
}

/** One trouble of one run, held against runs that are free of it. */
export class Inquiry {
  readonly run: Run;
  private readonly sinceMs: number;

  constructor(
    { scenario, run }: Side,
    readonly trouble: Trouble,
    readonly records: Records = new Records(run.world.model),
  ) {
    this.run = run;
    this.sinceMs = run.steps.find(({ index }) => !scenario.steps?.[index]?.setup)?.atMs ?? 0;
  }

  actsBeside(other: Run): Acts {
    const { records, trouble, sinceMs } = this;
    const { key, symptom } = affectedBy(records, trouble, other);
    const chain = symptom ? chainTo(records, written(symptom)) : [];
    return new Acts(this.run, other, {
      sinceMs,
      untilMs: trouble.atMs,
      favoured: chain.flatMap(({ reconcile, atMs }) => (reconcile && atMs >= sinceMs ? reconcile : [])).reverse(),
      kin: key ? kinOf(records, key, trouble.writeCount) : new Set(),
    });
  }

  /** The switches that another run has elsewhere. Those at which the two are seen to part come first. */
  suspectsBeside(other: Run): Flip[] {
    const suspects = suspectsIn(this.run, (which) => switchValueIn(other, which), other);
    if (suspects.length < 2) return suspects;
    const acts = this.actsBeside(other);
    const weights = new Map(suspects.map((flip) => [flip, acts.witnessed(flip[0])?.weight ?? -1]));
    const witnessed = suspects.toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
    // Between releases that are far apart, much is seen to differ. So the two orders take turns.
    return [...new Set(witnessed.flatMap((flip, index) => [flip, ...suspects.slice(index, index + 1)]))];
  }
}
