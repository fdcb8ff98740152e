import { MINUTE, SECOND } from '../../engine/duration';
import { count } from '../../engine/order';
import type { Age } from '../shown/age';

// A generated name differs between two clusters. A machine is known by its group and by its place in age.

/** One of several things whose names were generated, in the ticket or here. */
export interface Individual {
  name: string;
  age?: Age;
}

/** Things made together, by one reconcile or one boot, are of one age. */
const SAME_AGE_MS = { machine: 5 * SECOND, node: 2 * MINUTE };

/** The places that it may have among `all`, the oldest being 0. */
function places({ age }: Individual, all: readonly Individual[], toleranceMs: number): [number, number] {
  const isOlder = (a: Age | undefined, b: Age | undefined): boolean =>
    !!a && !!b && a.ms >= b.ms + b.precisionMs + (a.precisionMs > SECOND ? 0 : toleranceMs);
  return [
    count(all, (other) => isOlder(other.age, age)),
    all.length - 1 - count(all, (other) => isOlder(age, other.age)),
  ];
}

/** For each of `left`, the one of `right` that it is paired with, with as many pairs as there can be. */
export function pairUp<L, R>(left: readonly L[], right: readonly R[], fits: (one: L, other: R) => boolean): Map<L, R> {
  const taken = new Map<R, L>();
  const place = (one: L, tried: Set<R>): boolean => {
    const free = right.find((other) => !taken.has(other) && fits(one, other));
    const other =
      free ??
      [...taken].find(([held, holder]) => !tried.has(held) && fits(one, held) && place(holder, tried.add(held)))?.[0];
    if (other !== undefined) taken.set(other, one);
    return other !== undefined;
  };
  for (const one of left) place(one, new Set());
  return new Map([...taken].map(([other, one]) => [one, other]));
}

/** Which of the ticket's names can be which of ours. Machines that nothing tells apart stay interchangeable until a command names one. */
export class Identities {
  private readonly candidates = new Map<string, string[]>();

  knows(pasted: string): boolean {
    return this.candidates.has(pasted);
  }

  /** Whether an earlier output showed this one of ours. */
  isTaken(ours: string): boolean {
    return [...this.candidates.values()].some((names) => names.includes(ours));
  }

  possible(pasted: string): readonly string[] {
    return this.candidates.get(pasted) ?? [];
  }

  /** Says which of `theirs` can be which of `ours`: a name that was seen must stay, and a new name is a new one. */
  matcher(
    theirs: readonly Individual[],
    ours: readonly Individual[],
    sort: keyof typeof SAME_AGE_MS,
  ): (one: Individual, other: Individual) => boolean {
    const taken = new Set([...this.candidates.values()].flat());
    const [newTheirs, newOurs] = [
      theirs.filter(({ name }) => !this.knows(name)),
      ours.filter(({ name }) => !taken.has(name)),
    ];
    const ranks = new Map([
      ...newTheirs.map((one) => [one, places(one, newTheirs, SAME_AGE_MS[sort])] as const),
      ...newOurs.map((one) => [one, places(one, newOurs, SAME_AGE_MS[sort])] as const),
    ]);
    return (one, other) => {
      if (this.knows(one.name)) return this.possible(one.name).includes(other.name);
      const [a, b] = [ranks.get(one), ranks.get(other)];
      return !!a && !!b && (newTheirs.length !== newOurs.length || (a[0] <= b[1] && b[0] <= a[1]));
    };
  }

  narrow(pasted: string, ours: readonly string[]): void {
    this.candidates.set(pasted, [...ours]);
  }

  /** Settles on one of ours, which no other name can then be. */
  commit(pasted: string, ours: string): void {
    for (const [other, names] of this.candidates)
      if (names.length > 1)
        this.candidates.set(
          other,
          names.filter((name) => name !== ours),
        );
    this.candidates.set(pasted, [ours]);
  }
}
