// `npm run bench [NAME…]` measures the bundled scenarios whose names contain a NAME, or all of them.
import { bundledNames, bundledScenario, simulate, variantNames } from '../dist/node/index.js';

const WARM_UPS = 2;
const ROUNDS = 3;

async function timed(scenario, variant) {
  const start = performance.now();
  const run = await simulate(scenario, variant);
  run.trace.hash();
  if (!run.ok) process.exitCode = 1;
  return { ms: Math.round(performance.now() - start), writes: run.trace.writes.length, ok: run.ok };
}

async function median(scenario, variant) {
  const rounds = [];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) rounds.push(await timed(scenario, variant));
  return rounds.slice(WARM_UPS).sort((a, b) => a.ms - b.ms)[Math.floor(ROUNDS / 2)];
}

const filters = process.argv.slice(2);
const chosen = bundledNames().filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
const isFleet = (name) => bundledScenario(name).category === 'fleet';

console.log('| Scenario | Slowest variant | ms | Writes |\n|---|---|---|---|');
for (const name of chosen.filter((candidate) => !isFleet(candidate))) {
  const scenario = bundledScenario(name);
  const results = [];
  for (const variant of scenario.variants ? variantNames(scenario) : [undefined])
    results.push({ variant, ...(await median(scenario, variant)) });
  const [{ variant = '', ms, writes }] = results.sort((a, b) => b.ms - a.ms);
  console.log(`| ${name} | ${variant}${results.every(({ ok }) => ok) ? '' : ' (NOT OK)'} | ${ms} | ${writes} |`);
}

// One run each, and last, so that the peak of memory is theirs.
for (const name of chosen.filter(isFleet)) {
  const { ms, writes, ok } = await timed(bundledScenario(name));
  console.log(
    `| ${name} | peak ${Math.round(process.resourceUsage().maxRSS / 1024)} MB${ok ? '' : ' (NOT OK)'} | ${ms} | ${writes} |`,
  );
}
