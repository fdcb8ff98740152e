/** `npm run test:thorough` sets it. `npm test` has to fit in CI's ten minutes. */
export const THOROUGH = !!process.env.THOROUGH;

/** fast-check's parameters for a slow property. `SEED=5 RUNS=300` in the environment searches further. */
export function seeded(seed: number, numRuns: number) {
  return { seed: Number(process.env.SEED ?? seed), numRuns: Number(process.env.RUNS ?? numRuns * (THOROUGH ? 4 : 1)) };
}

/** Of many slow cases of one kind: the first and every `nth` after it, or all in a thorough run. */
export function sampled<T>(cases: readonly T[], nth: number): T[] {
  return cases.filter((_, at) => THOROUGH || at % nth === 0);
}
