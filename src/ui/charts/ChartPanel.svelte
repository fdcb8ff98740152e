<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import type { Session } from '../session/session.svelte';
  import Differences from './Differences.svelte';
  import { Following } from './following.svelte';
  import OverlayPicker from './OverlayPicker.svelte';
  import Path from './Path.svelte';
  import Picker from './Picker.svelte';
  import Viewport from './Viewport.svelte';

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const following = new Following(session);
  const { now, drawing } = $derived(following);
</script>

<div class="bar">
  <Picker {following} /><OverlayPicker overlaying={following.overlaying} />
  <button
    class="button icon small"
    aria-label="Open the chart on a page of its own"
    title="Enlarge"
    onclick={() => session.setParam('view', 'charts')}
  >
    <Maximize />
  </button>
</div>
{#if now && drawing}
  <div class="window">
    <Viewport {drawing} {now} overlay={following.overlay} />
  </div>
  {#if following.overlaying.rival}<Differences
      {following}
      {drawing}
      ours={session.run?.release.name ?? ''}
    />{:else}<Path {drawing} path={now.path} />{/if}
{/if}

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3);
  }
  .window {
    height: clamp(19rem, 100dvh - 16rem - var(--above), 38rem);
    border-block: 1px solid var(--border);
  }
</style>
