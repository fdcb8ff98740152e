<!-- The guards that a decision tried, with the values that they compared, and the switches that it read. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ToggleRight from '@lucide/svelte/icons/toggle-right';
  import X from '@lucide/svelte/icons/x';
  import type { Comparison, SwitchRead } from '../../cluster/why/reason';
  import { inWords } from './words';

  const { comparisons, switches }: { comparisons: Comparison[]; switches: SwitchRead[] } = $props();
</script>

{#if comparisons.length + switches.length > 0}
  <ul>
    {#each comparisons as { guard, held, values }, index (index)}
      <li data-guard={guard} data-held={held} class={{ held }}>
        {#if held}<Check />{:else}<X />{/if}
        <span>
          {inWords(guard)}? <b>{held ? 'yes' : 'no'}</b>
          {#each values as { name, text } (name)}
            <span class="value">{inWords(name)} <code>{text}</code></span>
          {/each}
        </span>
      </li>
    {/each}
    {#each switches as { name, switchValue, means } (name)}
      <li class="switch" data-switch={name}>
        <ToggleRight />
        <span>Switch <code>{name}: {switchValue}</code>. {means}</span>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    display: grid;
    gap: 0.125rem;
    margin: 0;
    padding: 0;
    color: var(--text-muted);
    font-size: 0.75rem;
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }
  li :global(svg) {
    margin-top: 0.18em;
  }
  .held :global(svg),
  .held b {
    color: var(--good);
  }
  .switch :global(svg) {
    color: var(--waiting);
  }
  .value {
    display: inline-block;
    margin: 1px 0.3em 0 0;
    padding: 0 0.35em;
    border-radius: 0.25rem;
    background: var(--surface-hover);
  }
  code {
    color: var(--text);
    font-size: 0.95em;
  }
</style>
