import { expect, onTestFinished } from 'vitest';
import { Reconcile } from '../../src/runtime/reconcile';

/**
 * Fails each write for which `fails` holds, as `sim write --fail` does. A write is named by its chart and
 * the last part of its state, such as `autoscaler setSize`. Returns how to stop.
 */
export function interceptWrites(fails: (site: string) => boolean) {
  const { write } = Reconcile.prototype;
  Reconcile.prototype.write = function (this: any, ...args) {
    if (fails(`${this.record.chart} ${this.visit.state.split('.').at(-1)}`))
      this.process.disturbWrite(1, { effect: 'fail' });
    return write.apply(this, args);
  };
  return () => void (Reconcile.prototype.write = write);
}

/** Fails the next write of each of these states, in this order. The test fails if one never comes. */
export function failWrites(chart: string, ...states: string[]) {
  const left = states.map((state) => `${chart} ${state}`);
  const stop = interceptWrites((site) => site === left[0] && left.shift() !== undefined);
  onTestFinished(() => {
    stop();
    expect(left).toEqual([]);
  });
}
