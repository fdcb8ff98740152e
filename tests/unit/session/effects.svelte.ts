import { onTestFinished } from 'vitest';

export function state<T>(first: T) {
  const box = $state({ value: first });
  return box;
}

/** Runs `setUp` as a component would, until `destroy` or the end of the test. */
export function mounted<T>(setUp: () => T) {
  let made!: T;
  const destroy = $effect.root(() => void (made = setUp()));
  onTestFinished(destroy);
  return { made, destroy };
}
