import { afterAll, beforeAll, expect, test } from 'vitest';
import { ControlPlane } from './control-plane';
import { checkDecisions } from './decisions';
import { checkLockstep } from './lockstep';
import { Recorder } from './recorder';
import { readRecordings, writeRecordings } from './recording';
import { recordRun } from './story';
import { PRIORITY_CLASSES } from './workloads';

const SEEDS = process.env.SEEDS?.split(',').map(Number) ?? Array.from({ length: 200 }, (_, index) => index + 1);
/** Heartbeats double the cost of a run, so only in these can a Node fall silent. In the others it reports Ready=False. */
const BEATING_RUNS = 25;
/** Real controllers race, and a busy machine can cut a round short. Read what is printed: it may be the model's fault. */
const MOST_TAKES = 5;

const plane = new ControlPlane();
const real = new Recorder(plane);
const recordings = new Map(readRecordings().map((recording) => [recording.seed, recording]));

beforeAll(async () => {
  await plane.start();
  for (const one of PRIORITY_CLASSES) await plane.must('POST', '/apis/scheduling.k8s.io/v1/priorityclasses', one);
  await real.listen();
});

afterAll(async () => {
  real.stop();
  await plane.stop();
  writeRecordings([...recordings.values()].sort((a, b) => a.seed - b.seed));
});

test.each(SEEDS)('run %i agrees with the model', async (seed) => {
  if (seed === SEEDS[0] || real.beating !== seed <= BEATING_RUNS) {
    real.beating = seed <= BEATING_RUNS;
    await plane.startControllers(real.beating ? '2s' : '24h');
  }
  let disagreements: string[] = [];
  for (let takes = 1; takes === 1 || (disagreements.length > 0 && takes <= MOST_TAKES); takes++) {
    if (takes > 1) console.warn(`Recording again, since:\n${disagreements.join('\n')}`);
    do await recordRun(real, seed);
    while (real.spoilt);
    const recording = JSON.parse(JSON.stringify(real.recording));
    recordings.set(seed, recording);
    disagreements = [...checkDecisions(recording), ...checkLockstep(recording)];
  }
  expect(disagreements).toEqual([]);
});
