<!-- A lane's writes: a dot for one that changes machines or counts, a tick for bookkeeping. -->
<script lang="ts">
  import type { Axis } from './axis';
  import type { Lane } from './rows';

  const { lane, axis, width }: { lane: Lane; axis: Axis; width: number } = $props();

  /** One mark a pixel, however many writes there are. */
  function pathOf(acting: boolean, stroke: string): string {
    const pixels = lane.marks
      .filter(({ acts }) => acts === acting)
      .map(({ atMs }) => Math.round(axis.placeOf(atMs) * width));
    return [...new Set(pixels)].map((x) => `M${x + 0.5} ${stroke}`).join('');
  }
</script>

<svg role="img" aria-label="{lane.writes} writes" viewBox="0 0 {width} 24">
  <path class="line" d="M0 12H{width}" />
  <path class="books" d={pathOf(false, '8v8')} />
  <path class="acts" d={pathOf(true, '12h0')} />
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  .line {
    stroke: var(--border);
  }
  .books {
    stroke: var(--border-strong);
  }
  .acts {
    stroke: var(--text);
    stroke-width: 7;
    stroke-linecap: round;
  }
</style>
