<!-- The playhead on the paced axis, with the steps, actions and findings marked along it. -->
<script lang="ts">
  import { formatDuration } from '../../engine/duration';
  import { compareMoments, type Moment } from '../session/moment';
  import type { Session } from '../session/session.svelte';

  /** More would only cut the track to pieces. */
  const MOST_STEP_MARKS = 30;
  /** Closer marks of one kind would overlap. */
  const LEAST_GAP_PX = { step: 4, other: 14 };
  /** A partial run leaves the end of the track open, for what is to come. */
  const PARTIAL_SHARE = 0.88;

  const { session }: { session: Session } = $props();
  const { player, run } = $derived(session);
  const known = $derived(run?.partial ? PARTIAL_SHARE : 1);
  const share = (position: number): number => (known * position) / Math.max(1, player.pace.length);
  let width = $state(0);
  function marked(kind: string, moments: Moment[] = []): { kind: string; at: number }[] {
    const places = moments.map((moment) => share(player.pace.positionOf(moment))).sort((a, b) => a - b);
    const kept: { kind: string; at: number }[] = [];
    const gapPx = kind === 'step' ? LEAST_GAP_PX.step : LEAST_GAP_PX.other;
    for (const at of places) if ((at - (kept.at(-1)?.at ?? -1)) * width >= gapPx) kept.push({ kind, at });
    return kept;
  }
  const steps = $derived(run?.steps.filter(({ held }) => held === undefined).map(({ start }) => start) ?? []);
  const verdicts = $derived(run?.obstacles.length ? [] : run?.steps);
  /** An alarm ahead of the playhead would answer an open question. */
  const revealed = (moments: Moment[] = []): Moment[] =>
    session.quiz.keepsSecret ? moments.filter((moment) => compareMoments(moment, session.moment) <= 0) : moments;
  const marks = $derived([
    ...(steps.length <= MOST_STEP_MARKS ? marked('step', steps) : []),
    ...marked(
      'action',
      run?.actions.map(({ start }) => start),
    ),
    ...marked('turn', revealed(session.turn.current?.switch && [session.turn.current.moment])),
    ...marked('alarm', revealed(run?.findings.map(({ moment }) => moment))),
    ...marked('alarm', revealed(verdicts?.filter(({ held }) => held === false).map(({ decision }) => decision))),
  ]);

  function scrub(share: number): void {
    player.pause();
    player.moveTo(Math.min(1, share / known) * player.pace.length);
  }
</script>

<svelte:window
  onpointerup={() => (session.player.scrubbing = false)}
  onpointercancel={() => (session.player.scrubbing = false)}
/>

<div class="scrubber" style:--known={known}>
  <div class="track" aria-hidden="true" bind:clientWidth={width}>
    <div class="played" style:width="{share(player.position) * 100}%"></div>
    {#each marks as { kind, at }, index (index)}<span class={kind} style:left="{at * 100}%"></span>{/each}
  </div>
  <input
    type="range"
    max="1"
    step="any"
    aria-label="Playhead"
    aria-valuetext={player.playing ? 'playing' : formatDuration(session.moment.atMs)}
    data-playback-keys
    disabled={!run}
    value={share(player.position)}
    onpointerdown={() => (session.player.scrubbing = true)}
    oninput={({ currentTarget }) => scrub(currentTarget.valueAsNumber)}
  />
</div>

<style>
  .scrubber {
    position: relative;
    height: 2rem;
  }

  .track {
    position: absolute;
    inset: calc(50% - 0.1875rem) 0.5rem;
    border-radius: 1rem;
    background:
      linear-gradient(var(--border) 0 0) 0 / calc(var(--known) * 100%) no-repeat,
      repeating-linear-gradient(90deg, var(--border) 0 0.25rem, transparent 0 0.5rem);
  }

  .played {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }

  span {
    position: absolute;
    top: 50%;
    translate: -50% -50%;
  }

  .step {
    width: 2px;
    height: 100%;
    background: var(--surface);
  }

  .turn {
    top: -0.4rem;
    border: 0.3rem solid transparent;
    border-top: 0.45rem solid var(--alarm);
    border-bottom: 0;
    translate: -50% -100%;
  }

  .action,
  .alarm {
    width: 0.75rem;
    height: 0.75rem;
    border: 2px solid var(--surface);
  }

  .action {
    border-radius: 50%;
    background: var(--text);
  }

  .alarm {
    rotate: 45deg;
    background: var(--alarm);
  }

  input {
    position: absolute;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: 1rem;
    appearance: none;
    background: none;
    cursor: pointer;
  }

  input::-webkit-slider-thumb {
    width: 1rem;
    height: 1rem;
    border: 3px solid var(--accent);
    border-radius: 50%;
    appearance: none;
    background: var(--surface);
  }

  input::-moz-range-thumb {
    box-sizing: border-box;
    width: 1rem;
    height: 1rem;
    border: 3px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
  }
</style>
