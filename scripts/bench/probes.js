/** Runs in the page, so that no time is the driver's. It may use nothing from outside itself.
 * @type {() => void} */
export function installProbes() {
  const root = () => document.documentElement.dataset;
  const stage = () => document.querySelector('[data-drawn]')?.dataset;
  const frame = () => new Promise(requestAnimationFrame);
  /** @type {(ms: number) => Promise<void>} */
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  /** @type {(label: RegExp) => HTMLButtonElement | undefined} */
  const button = (label) =>
    [...document.querySelectorAll('button:enabled')].find((one) =>
      (one.ariaLabel ?? one.textContent).trim().match(label),
    );

  /** Until the end of the first frame in which `holds`.
   * @type {(holds: () => unknown) => Promise<void>} */
  async function painted(holds) {
    do await frame();
    while (!holds());
    await sleep(0);
  }

  /** @type {(act: () => unknown, holds: () => unknown) => Promise<number>} */
  async function timed(act, holds) {
    const startMs = performance.now();
    await act();
    await painted(holds);
    return performance.now() - startMs;
  }

  /** @type {(name: string) => Promise<unknown>} */
  function follow(name) {
    const heard = new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
    location.hash = `scenario=${name}&side=story`;
    return heard;
  }

  /** @type {() => void} */
  function pause() {
    button(/^Pause/)?.click();
  }

  globalThis.probes = {
    /** @type {(name: string) => Promise<void>} */
    async open(name) {
      await follow(name);
      await painted(() => root().traceHash && stage()?.drawn === 'true');
    },

    /** From a link, as in the gallery, until the playhead moves; and until the run is complete.
     * @type {(name: string) => Promise<{ playingMs: number, completeMs: number }>} */
    async start(name) {
      const startMs = performance.now();
      const before = document.title;
      await follow(name);
      await painted(() => document.title !== before && stage()?.drawn === 'true');
      const { playhead } = root();
      const { writes } = stage();
      button(/^Play$/).click();
      await painted(() => root().playhead !== playhead || stage().writes !== writes);
      const playingMs = performance.now() - startMs;
      await painted(() => root().traceHash);
      pause();
      return { playingMs, completeMs: performance.now() - startMs };
    },

    /** From a link until its run is complete; and the longest that the progress line stood still meanwhile.
     * @type {(fragment: string) => Promise<{ completeMs: number, silenceMs: number }>} */
    async compute(fragment) {
      const startMs = performance.now();
      let [shown, changedMs, silenceMs] = ['', startMs, 0];
      location.hash = `${fragment}&side=story`;
      await painted(() => document.querySelector('[data-progress]'));
      for (let ended = false; !ended;) {
        await sleep(50);
        const [nowMs, text] = [performance.now(), document.querySelector('[data-progress]')?.textContent];
        silenceMs = Math.max(silenceMs, nowMs - changedMs);
        if (text !== shown) [shown, changedMs] = [text, nowMs];
        ended = !!root().traceHash || !document.querySelector('[aria-label="Steps simulated"]');
      }
      if (!root().traceHash) throw new Error('The run did not come to its end.');
      return { completeMs: performance.now() - startMs, silenceMs };
    },

    /** @type {(share: number) => Promise<number>} */
    async seek(share) {
      const scrubber = document.querySelector('[aria-label=Playhead]');
      const move = () => Object.assign(scrubber, { value: share }).dispatchEvent(new Event('input', { bubbles: true }));
      return timed(move, () => stage().drawn === 'true');
    },

    /** Scales a group up, or where none can be, adds load.
     * @type {() => Promise<number>} */
    async click() {
      const { writes } = stage();
      const chosen = button(/^Scale up/) ?? button(/^Add load/);
      const tookMs = await timed(
        () => chosen.click(),
        () => stage().writes !== writes,
      );
      await painted(() => root().traceHash);
      pause();
      return tookMs;
    },

    /** @type {(forMs: number) => Promise<{ frames: number, pictures: number }>} */
    async play(forMs) {
      let [frames, pictures, { writes }] = [0, 0, stage()];
      button(/^Play$/).click();
      for (const endMs = performance.now() + forMs; performance.now() < endMs; frames++) {
        await frame();
        if (stage().writes !== writes) pictures++;
        ({ writes } = stage());
      }
      pause();
      return { frames, pictures };
    },
  };
}
