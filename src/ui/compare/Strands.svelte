<!-- The changes of both runs on the one playback axis, with the place where they part. -->
<script lang="ts">
  import type { Moment } from '../session/moment';
  import type { Session } from '../session/session.svelte';
  import type { Pairing } from './compare.query';

  const STEPS = 400;

  const { session, pairing }: { session: Session; pairing: Pairing | undefined } = $props();
  const { player } = $derived(session);
  const placeOf = (position: number): number => (100 * position) / Math.max(1, player.pace.length);
  const parted = $derived(pairing?.parted && placeOf(player.pace.positionOf(pairing.parted)));

  function dotsOf(moments: Moment[] = []): number[] {
    const steps = moments.map((moment) => Math.round((placeOf(player.pace.positionOf(moment)) * STEPS) / 100));
    return [...new Set(steps)].map((step) => (100 * step) / STEPS);
  }
</script>

<div class="strands muted" aria-hidden="true">
  <div class="names"><span>First</span><span>Second</span></div>
  <svg>
    {#if parted !== undefined}<rect x="{parted}%" width="{100 - parted}%" height="100%" />{/if}
    {#each ['25%', '75%'] as y, side (y)}
      <line x2="100%" y1={y} y2={y} />
      {#each dotsOf(pairing?.changes[side]) as x (x)}<circle cx="{x}%" cy={y} r="2.5" />{/each}
    {/each}
    {#if parted !== undefined}<line class="parted" x1="{parted}%" x2="{parted}%" y2="100%" />{/if}
    <line class="playhead" x1="{placeOf(player.position)}%" x2="{placeOf(player.position)}%" y2="100%" />
  </svg>
  <span class="chip accent" style:visibility={parted === undefined ? 'hidden' : undefined}>parted</span>
</div>

<style>
  .strands {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-4) 0;
    font-size: 0.6875rem;
    line-height: 0.875rem;
  }
  .names {
    display: grid;
  }
  svg {
    flex: 1;
    width: 0;
    height: 1.75rem;
    overflow: visible;
  }
  rect {
    fill: var(--accent-soft);
  }
  line {
    stroke: var(--border);
  }
  circle {
    fill: var(--text-muted);
  }
  .parted {
    stroke: var(--accent);
    stroke-dasharray: 3 2;
    stroke-width: 2;
  }
  .playhead {
    stroke: var(--text);
    stroke-width: 1.5;
  }
</style>
