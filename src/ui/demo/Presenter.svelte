<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import X from '@lucide/svelte/icons/x';
  import Variants from '../frame/Variants.svelte';
  import Theatre from '../player/Theatre.svelte';
  import type { Session } from '../session/session.svelte';

  const { session, close }: { session: Session; close: () => void } = $props();

  // A presenter's remote control sends Page Up and Page Down.
  function onkeydown(event: KeyboardEvent): void {
    if (event.defaultPrevented || document.querySelector(':popover-open, dialog')) return;
    if (event.key === 'Escape' && !session.selection) close();
    else if (event.key === 'PageDown' || event.key === 'PageUp') session.player.step(event.key === 'PageDown' ? 1 : -1);
  }
</script>

<svelte:document {onkeydown} />

<div class="presenter">
  <div class="head">
    <h1>{session.scenario.title ?? 'Untitled scenario'}</h1>
    <Variants {session} />
    {#if document.fullscreenEnabled}
      <button
        class="button quiet icon"
        aria-label="Full screen"
        onclick={() =>
          document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()}
      >
        <Maximize />
      </button>
    {/if}
    <button class="button quiet icon" aria-label="Stop presenting" onclick={close}><X /></button>
  </div>
  <Theatre {session} />
</div>

<style>
  :global(:root:has(.presenter)) {
    font-size: clamp(1rem, min(1.55vw, 2.8vh), 2.5rem);
  }

  .presenter {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
    background: var(--surface);
  }

  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-5);
  }

  h1 {
    flex: 1 1 12rem;
    font-size: 1.25rem;
  }

  @media (max-width: 48rem) {
    .presenter {
      height: auto;
      min-height: 100dvh;
    }
  }
</style>
