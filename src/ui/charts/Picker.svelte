<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Following } from './following.svelte';

  const { following }: { following: Following } = $props();
</script>

<select
  class="field"
  aria-label="Statechart"
  bind:value={() => following.chosen ?? '', (id) => (following.chosen = id || undefined)}
>
  <option value="">{following.chosen ? 'Follow the action' : `Following: ${following.drawing?.title ?? ''}`}</option>
  {#each following.groups as [label, drawings] (label)}
    <optgroup {label}>
      {#each drawings as { id, title, companion, controllerTitle } (id)}
        <option value={id}>
          {following.overlaying.of(id)?.differing.length ? '≠ ' : ''}{title}{companion ? ` (${controllerTitle})` : ''}
        </option>
      {/each}
    </optgroup>
  {/each}
</select>
<button
  class="button icon small"
  aria-label="Previous reconcile"
  title="Previous reconcile"
  disabled={!following.now?.previous}
  onclick={() => following.step('previous')}
>
  <ChevronLeft />
</button>
<button
  class="button icon small"
  aria-label="Next reconcile"
  title="Next reconcile"
  disabled={!following.now?.next}
  onclick={() => following.step('next')}
>
  <ChevronRight />
</button>

<style>
  select {
    flex: 1 1 12rem;
    width: 0;
    min-height: 1.75rem;
    padding: 0 var(--space-1);
    border-radius: var(--radius-small);
    font-size: var(--text-small);
    text-overflow: ellipsis;
  }
</style>
