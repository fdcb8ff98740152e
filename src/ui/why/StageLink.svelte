<!-- Leads from a sentence to the state of the chart in which it was decided, or its switch read. -->
<script lang="ts">
  import Workflow from '@lucide/svelte/icons/workflow';
  import type { Reason, Stage } from '../../cluster/why/reason';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import { asTitle } from './words';

  const { session, reason }: { session: Session; reason: Pick<Reason, 'stage' | 'atMs' | 'unusual'> } = $props();
  const { stage, atMs, unusual } = $derived(reason);

  async function open({ chart, atMs, writeCount }: Stage): Promise<void> {
    if (writeCount === undefined) await session.seekMs(atMs);
    else session.seek({ atMs, writeCount });
    session.setParam('chart', chart);
    session.setParam('side', 'chart');
  }
</script>

{#if stage && stage.atMs >= 0}
  <button
    data-stage="{stage.chart}/{stage.state}"
    title="Show this state in its statechart"
    onclick={() => open(stage)}
  >
    <Workflow />{stage.state.split('.').map(asTitle).join(' › ')}
  </button>
{:else if unusual === 'cause'}
  <button data-stage="none" onclick={() => session.seekMs(atMs)}>Go to {clockText(atMs)}</button>
{/if}

<style>
  button {
    display: inline-flex;
    align-items: center;
    gap: var(--space-1);
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    font-size: var(--text-small);
    text-align: left;
    text-decoration: underline;
    cursor: pointer;
  }
  button :global(svg) {
    flex: none;
  }
</style>
