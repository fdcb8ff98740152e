import { Random } from '../../engine/random';
import { required } from '../../engine/required';

/** A stream of choices that depends only on its seed. */
export class Dice {
  private readonly random: Random;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  between(least: number, most: number): number {
    return least + this.random.below(this.random.next('selfcheck'), most - least + 1);
  }

  oneIn(odds: number): boolean {
    return this.between(1, odds) === 1;
  }

  pick<T>(choices: readonly T[]): T {
    return required(choices[this.between(0, choices.length - 1)]);
  }
}
