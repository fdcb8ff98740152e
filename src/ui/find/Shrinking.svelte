<!-- A failure as it was found, and each smaller form of it that still fails. -->
<script lang="ts">
  import { actionOf } from '../../explore/search/disturbance';
  import type { Failure } from '../../explore/search/exhibit';

  const { failures }: { failures: readonly Failure[] } = $props();

  function stepTo({ disturbances }: Failure, before: Failure | undefined): string {
    if (!before) return 'As found';
    if (disturbances.length < before.disturbances.length) return 'Fewer';
    return disturbances.some(({ amountMs }, index) => amountMs !== before.disturbances[index]?.amountMs)
      ? 'Smaller'
      : 'Rounder';
  }
</script>

<ol class="bare-list">
  {#each failures as failure, index (index)}
    <li>
      <span class="chip">{stepTo(failure, failures[index - 1])}</span>
      <div>
        {#each failure.disturbances.map(actionOf) as { at, run }, place (place)}
          <code><span class="muted">at {at}:</span> {run}</code>
        {/each}
      </div>
    </li>
  {/each}
</ol>

<style>
  li {
    display: grid;
    grid-template-columns: 5rem minmax(0, 1fr);
    align-items: baseline;
    justify-items: start;
    padding-block: var(--space-1);
  }

  code {
    display: block;
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }
</style>
