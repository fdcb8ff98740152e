<!-- The clock along an axis, with each fold's length. -->
<script lang="ts">
  import { formatDuration, MINUTE } from '../../engine/duration';
  import { clockText } from '../kit/clock-text';
  import { percent, type Axis } from './axis';

  const LEAST_TICK_PX = 52;
  const LETTER_PX = 8.5;
  const FOLD_LABEL_PX = 26;

  const { axis, width }: { axis: Axis; width: number } = $props();
  const folds = $derived(axis.folds.filter(({ from, to }) => (to - from) * width >= FOLD_LABEL_PX));
  const tickPx = $derived(Math.max(LEAST_TICK_PX, clockText(axis.times.at(-1) ?? 0).length * LETTER_PX));
  const ticks = $derived.by(() => {
    const kept: { place: number; text: string }[] = [];
    for (const atMs of axis.times) {
      const [place, text, last] = [axis.placeOf(atMs), clockText(atMs), kept.at(-1)];
      const end = place + tickPx / width;
      const clear = end <= 1 && !folds.some(({ from, to }) => end > from && place < to - 1e-9);
      if (clear && text !== last?.text && (!last || (place - last.place) * width >= tickPx)) kept.push({ place, text });
    }
    return kept;
  });
</script>

<div class="ruler muted" aria-hidden="true">
  {#each ticks as { place, text } (place)}<span class="tick" style:left={percent(place)}>{text}</span>{/each}
  {#each folds as { from, to, idleMs } (from)}
    <span class="fold" style:left={percent((from + to) / 2)}>
      +{formatDuration(Math.round(idleMs / MINUTE) * MINUTE)}
    </span>
  {/each}
</div>

<style>
  .ruler {
    position: relative;
    height: 1.5rem;
    font-size: 0.6875rem;
    font-variant-numeric: tabular-nums;
    line-height: 1.25rem;
    white-space: nowrap;
  }
  span {
    position: absolute;
    bottom: 0;
  }
  .tick {
    padding-left: 3px;
    border-left: 1px solid var(--border-strong);
  }
  .fold {
    font-style: italic;
    translate: -50%;
  }
</style>
