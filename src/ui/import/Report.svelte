<script lang="ts">
  import type { ImportReport } from '../../import/report';
  import WithCode from './WithCode.svelte';

  const PARTS = [
    { name: 'used', title: 'Used', tone: 'good' },
    { name: 'assumed', title: 'Assumed', tone: 'waiting' },
    { name: 'skipped', title: 'Skipped', tone: '' },
  ] as const;
  const AT_FIRST = 8;

  const { report }: { report: ImportReport } = $props();
  let unfolded = $state(false);
</script>

<div class="report">
  {#each PARTS as { name, title, tone } (name)}
    {const lines = $derived(report[name])}
    <section class={['callout', tone]} aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {#each unfolded ? lines : lines.slice(0, AT_FIRST) as line, index (index)}
          <li>
            <WithCode text={line} />
          </li>
        {:else}
          <li>Nothing.</li>
        {/each}
      </ul>
      {#if !unfolded && lines.length > AT_FIRST}
        <button class="button small" onclick={() => (unfolded = true)}>Show {lines.length - AT_FIRST} more</button>
      {/if}
    </section>
  {/each}
</div>

<style>
  .report {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    gap: var(--space-2);
    font-size: 0.875rem;
  }

  h3 {
    font-size: inherit;
  }

  ul {
    margin: var(--space-1) 0;
    padding-left: 1.1em;
    overflow-wrap: anywhere;
  }
</style>
