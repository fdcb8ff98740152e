import { mkdirSync, writeFileSync } from 'node:fs';
import { afterAll, afterEach, expect } from 'vitest';
import type { ReconcileRecord } from '../../src/api/object';
import { Trace } from '../../src/engine/trace';
import { Profile } from '../../src/versions/profile';
import { positionName, transitionsTaken } from './reach';
import { RECORDS, recordOf } from './records';

// Runs before each test file, and records what its simulations reached.

const passes: ReconcileRecord[] = [];
const reached = new Set<string>();
const { addPass } = Trace.prototype;
const { position } = Profile.prototype;

// A pass is stored at its first write, so its path is read only once the test is over.
Trace.prototype.addPass = function (pass, ...rest) {
  passes.push(pass as ReconcileRecord);
  return addPass.call(this, pass, ...rest);
};

// Admission reads switches outside any pass. The matrix and the page read them all, which tests nothing.
Profile.prototype.position = function (which) {
  const value = position.call(this, which) as never;
  const name = positionName(which.name, value);
  if (!reached.has(name) && /src.(api|controllers|runtime)\b/.test(new Error().stack!.split('\n')[2]))
    reached.add(name);
  return value;
};

function readPasses(): void {
  for (const pass of passes.splice(0)) for (const name of transitionsTaken(pass)) reached.add(name);
}

afterEach(readPasses);

afterAll(() => {
  Trace.prototype.addPass = addPass;
  Profile.prototype.position = position;
  readPasses();
  mkdirSync(RECORDS, { recursive: true });
  writeFileSync(recordOf(expect.getState().testPath!), JSON.stringify([...reached]));
});
