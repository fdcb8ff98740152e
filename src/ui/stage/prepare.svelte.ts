import type { Session } from '../session/session.svelte';

/** Often enough to keep up with playback, and seldom enough to let a playhead that is being moved come to rest. */
const INTERVAL_MS = 200;

/** While `expected` says that a click may come, keeps the worker's spare run at the playhead. Call it in a component. */
export function prepareForClicks(session: Session, expected: () => boolean): void {
  $effect(() => {
    if (!expected()) return;
    let [busy, lastMs] = [false, NaN];
    let ready: { atMs: number; run: unknown } | undefined;
    const idle = (): boolean => !session.runner.computing && !session.player.scrubbing;

    async function prepare(): Promise<void> {
      const { simulator, slot, run, moment, player } = session;
      const { atMs } = moment;
      const steady = player.playing || atMs === lastMs;
      lastMs = atMs;
      if (busy || !steady || !idle() || (ready?.atMs === atMs && ready.run === run)) return;
      busy = true;
      const wanted = (): boolean => idle() && session.run === run && session.moment.atMs >= atMs;
      // If it fails, a click is only slower, and reports the failure itself.
      const slice = (): Promise<boolean> => simulator.call((api) => api.prepare(slot, atMs)).catch(() => true);
      let arrived = false;
      while (!arrived && wanted()) arrived = await slice();
      if (arrived) ready = { atMs, run };
      busy = false;
    }

    const timer = setInterval(prepare, INTERVAL_MS);
    return (): void => clearInterval(timer);
  });
}
