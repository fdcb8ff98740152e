<script lang="ts">
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import type { Session } from '../session/session.svelte';

  const { session }: { session: Session } = $props();
  const release = $derived(session.run?.release);
</script>

{#if release}
  <button
    class="button quiet small"
    title={[...release.departures, 'Choose a release, or flip its switches.'].join('\n')}
    onclick={() => session.setParam('view', 'release')}
  >
    <SlidersHorizontal />
    {release.name}
  </button>
{/if}

<style>
  .button {
    padding-inline: 0.6em;
    text-align: left;
    white-space: normal;
  }
</style>
