<script lang="ts">
  import { clockText } from '../kit/clock-text';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';
  import type { RunSummary } from '../worker/summary';

  const AT_FIRST = 3;

  const { session, findings }: { session: Session; findings: RunSummary['findings'] } = $props();
  let shown = $state(AT_FIRST);
</script>

<ul class="bare-list">
  {#each findings.slice(0, shown) as { check, message, moment }, index (index)}
    <li data-finding={check}>
      <button
        class="button small danger"
        aria-label="Go to the finding at {clockText(moment.atMs)}"
        onclick={() => session.seek(moment)}
      >
        {clockText(moment.atMs)}
      </button>
      <div><Prose {session} text={message} plain earlier /></div>
    </li>
  {/each}
</ul>
{#if findings.length > shown}
  <button class="button quiet small" onclick={() => (shown += 50)}>{findings.length - shown} more</button>
{/if}

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-2);
    padding-block: var(--space-1);
  }
</style>
