import { mkdirSync, writeFileSync } from 'node:fs';
import { afterAll, afterEach, expect } from 'vitest';
import type { ReconcileRecord } from '../../src/api/object';
import { Trace } from '../../src/engine/trace';
import { Profile } from '../../src/versions/profile';
import { switchValueName, transitionsTaken } from './reach';
import { RECORDS, recordOf } from './records';

// Runs before each test file, and records what its simulations reached.

const reconciles: ReconcileRecord[] = [];
const reached = new Set<string>();
const { addReconcile } = Trace.prototype;
const { switchValue } = Profile.prototype;

// A pass is stored at its first write, so its path is read only once the test is over.
Trace.prototype.addReconcile = function (reconcile, ...rest) {
  reconciles.push(reconcile as ReconcileRecord);
  return addReconcile.call(this, reconcile, ...rest);
};

// Admission reads switches outside any pass. The matrix and the page read them all, which tests nothing.
Profile.prototype.switchValue = function (which) {
  const value = switchValue.call(this, which) as never;
  const name = switchValueName(which.name, value);
  if (!reached.has(name) && /src.(api|controllers|runtime)\b/.test(new Error().stack!.split('\n')[2]))
    reached.add(name);
  return value;
};

function readReconciles(): void {
  for (const reconcile of reconciles.splice(0)) for (const name of transitionsTaken(reconcile)) reached.add(name);
}

afterEach(readReconciles);

afterAll(() => {
  Trace.prototype.addReconcile = addReconcile;
  Profile.prototype.switchValue = switchValue;
  readReconciles();
  mkdirSync(RECORDS, { recursive: true });
  writeFileSync(recordOf(expect.getState().testPath!), JSON.stringify([...reached]));
});
