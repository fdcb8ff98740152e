import { afterAll, beforeAll, expect, test } from 'vitest';
import { ControlPlane } from './control-plane';
import { Recorder } from './recorder';
import { writeRecordings, type Recording } from './recording';
import { recordRun } from './story';
import { PRIORITY_CLASSES } from './workloads';

const [FIRST, RUNS] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 200)];
/** Heartbeats double the cost of a run, so only in these can a Node fall silent. In the others it reports Ready=False. */
const BEATING_RUNS = 25;
const plane = new ControlPlane();
const real = new Recorder(plane);
const recordings: Recording[] = [];

beforeAll(async () => {
  await plane.start();
  for (const one of PRIORITY_CLASSES) await plane.must('POST', '/apis/scheduling.k8s.io/v1/priorityclasses', one);
  await real.listen();
});

afterAll(() => (real.stop(), plane.stop()));

test.each(Array.from({ length: RUNS }, (_, index) => FIRST + index))('run %i agrees', async (seed) => {
  if (seed === FIRST || real.beating !== seed <= BEATING_RUNS) {
    real.beating = seed <= BEATING_RUNS;
    await plane.startControllers(real.beating ? '2s' : '24h');
  }
  do await recordRun(real, seed);
  while (real.spoilt);
  recordings.push(real.recording);
  if (seed % 5 === 0) writeRecordings(recordings, process.env.OUT);
  console.log(seed, new Date().toISOString(), real.recording.rounds.length);
});
