import { expect, onTestFinished } from 'vitest';
import { Reconcile } from '../../src/runtime/reconcile';

/**
 * Fails each write for which `fails` holds, as `sim write --fail` does. A write is named by its chart and
 * the last part of its state, such as `autoscaler setSize`. Its whole path comes second. Returns how to stop.
 */
export function interceptWrites(fails: (site: string, path: string) => boolean) {
  const { write } = Reconcile.prototype;
  Reconcile.prototype.write = function (this: any, ...args) {
    const { record, visit } = this;
    // A starting cluster is kept for later runs, so it must come up undisturbed.
    if (this.clock.nowMs >= 0 && fails(`${record.chart} ${visit.state.split('.').at(-1)}`, visit.state))
      this.process.disturbWrite(1, { effect: 'fail' });
    return write.apply(this, args);
  };
  return () => void (Reconcile.prototype.write = write);
}

/** Fails the next write of each of these states, named by the end of their paths, in this order. The test fails if one never comes. */
export function failWrites(chart: string, ...states: string[]) {
  const left = [...states];
  const stop = interceptWrites(
    (site, path) => site.startsWith(`${chart} `) && `.${path}`.endsWith(`.${left[0]}`) && left.shift() !== undefined,
  );
  onTestFinished(() => {
    stop();
    expect(left).toEqual([]);
  });
}
