<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import StepBack from '@lucide/svelte/icons/step-back';
  import StepForward from '@lucide/svelte/icons/step-forward';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';

  const { session }: { session: Session } = $props();
  const player = $derived(session.player);
</script>

<div class="transport" role="group" aria-label="Playback">
  <button class="button primary" disabled={!session.run} onclick={() => player.toggle()}>
    {#if player.playing}<Pause /> Pause{:else if player.atEnd}<RotateCcw /> Replay{:else}<Play /> Play{/if}
  </button>
  <button class="button quiet icon" aria-label="Previous change" onclick={() => player.step(-1)}><StepBack /></button>
  <button class="button quiet icon" aria-label="Next change" onclick={() => player.step(1)}><StepForward /></button>
  <input
    type="range"
    aria-label="Playhead"
    max={player.pace.length}
    value={player.position}
    oninput={(event) => player.moveTo(event.currentTarget.valueAsNumber)}
  />
  {clockText(session.moment.atMs, true)}
</div>

<style>
  .transport {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-3);
  }
  input {
    flex: 1;
  }
</style>
