<script lang="ts">
  import type { Overlaying } from './overlaying.svelte';

  const { overlaying }: { overlaying: Overlaying } = $props();
  const rivals = $derived(overlaying.choices.current?.rivals ?? []);
</script>

<select
  class="field"
  aria-label="Lay another run over the chart"
  bind:value={() => overlaying.rival ?? '', (id) => (overlaying.rival = id || undefined)}
>
  <option value="">{overlaying.rival ? 'No overlay' : 'Overlay a release…'}</option>
  {#each new Set(rivals.map(({ group }) => group)) as label (label)}
    <optgroup {label}>
      {#each rivals.filter(({ group }) => group === label) as { id, title } (id)}<option value={id}>
          {title}
        </option>{/each}
    </optgroup>
  {/each}
</select>

<style>
  select {
    flex: 0 1 9.75rem;
    width: 9.75rem;
    min-height: 1.75rem;
    padding: 0 var(--space-1);
    border-radius: var(--radius-small);
    font-size: var(--text-small);
    text-overflow: ellipsis;
  }
</style>
