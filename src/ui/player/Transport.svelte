<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import { SPEEDS } from './player.svelte';
  import Scrubber from './Scrubber.svelte';

  const { session }: { session: Session } = $props();
  const player = $derived(session.player);
  const disabled = $derived(!session.run);
  const unit = $derived(player.fine ? 'write' : 'change');
  const [clock, fraction] = $derived(clockText(session.moment.atMs, true).split('.'));
</script>

<div class="transport" role="group" aria-label="Playback">
  <button class="button primary play" {disabled} onclick={() => player.toggle()}>
    {#if player.playing}<Pause fill="currentColor" /> Pause
    {:else if player.atEnd}<RotateCcw /> Replay
    {:else}<Play fill="currentColor" /> Play{/if}
  </button>
  <button
    class="button quiet icon"
    {disabled}
    aria-label="Previous {unit}"
    title="Previous {unit} (←)"
    onclick={() => player.step(-1)}
  >
    <ChevronLeft />
  </button>
  <button
    class="button quiet icon"
    {disabled}
    aria-label="Next {unit}"
    title="Next {unit} (→)"
    onclick={() => player.step(1)}
  >
    <ChevronRight />
  </button>
  <div class="scrubber"><Scrubber {session} /></div>
  <span class="clock" title="Simulated time">{clock}<small>.{fraction}</small></span>
  <select class="button quiet speed" aria-label="Speed" title="Speed" bind:value={session.player.speed}>
    {#each SPEEDS as speed (speed)}<option value={speed}>{speed}×</option>{/each}
  </select>
  <button
    class="button quiet icon"
    aria-label="Step through every write"
    title="Step through every write (Shift + arrow)"
    aria-pressed={player.fine}
    onclick={() => (session.player.fine = !player.fine)}
  >
    <ScanSearch />
  </button>
</div>

<style>
  .transport {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-4) var(--space-3);
  }

  .play {
    min-width: 6.75rem;
    min-height: 2.5rem;
    margin-right: var(--space-1);
    border-radius: 2rem;
    font-size: var(--text-body);
  }

  .scrubber {
    flex: 1;
    min-width: 0;
    margin-inline: var(--space-2);
  }

  .clock {
    min-width: 4.75rem;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }

  small {
    color: var(--text-muted);
    font-weight: 400;
  }

  .speed {
    padding: 0;
    width: 2.75rem;
    appearance: none;
    text-align: center;
  }

  option {
    background: var(--surface-raised);
  }

  @media (max-width: 48rem) {
    .transport {
      flex-wrap: wrap;
      gap: 0;
      padding: 0 var(--space-3) var(--space-2);
    }

    .play {
      min-width: 5.75rem;
    }

    .scrubber {
      flex-basis: 100%;
      order: -1;
      margin: 0;
    }

    .clock {
      flex: 1;
      min-width: 0;
      font-size: var(--text-small);
    }

    .speed {
      width: 2.25rem;
    }
  }
</style>
