<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import X from '@lucide/svelte/icons/x';
  import Variants from '../frame/Variants.svelte';
  import type { Session } from '../session/session.svelte';
  import Bare from './Bare.svelte';

  const { session, close }: { session: Session; close: () => void } = $props();

  // A presenter's remote control sends Page Up and Page Down.
  function onkeydown(event: KeyboardEvent): void {
    if (event.defaultPrevented || document.querySelector(':popover-open, dialog')) return;
    if (event.key === 'Escape' && !session.selection) close();
    else if (event.key === 'PageDown' || event.key === 'PageUp') session.player.step(event.key === 'PageDown' ? 1 : -1);
  }
</script>

<svelte:document {onkeydown} />

<Bare {session} presenting>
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
</Bare>
