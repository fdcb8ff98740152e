/** fast-check's parameters for a slow property. `SEED=5 RUNS=300` in the environment searches further. */
export function seeded(seed: number, numRuns: number) {
  return { seed: Number(process.env.SEED ?? seed), numRuns: Number(process.env.RUNS ?? numRuns) };
}
