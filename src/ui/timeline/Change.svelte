<!-- The write at the playhead: the object before and after, and its writer's view against the truth. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { plural } from '../../engine/rule';
  import type { Session } from '../session/session.svelte';
  import Reasons from '../why/Reasons.svelte';
  import type * as changeQueries from './change.query';
  import Diff from './Diff.svelte';

  const { session }: { session: Session } = $props();
  let whole = $state(false);
  const writeCount = $derived(session.moment.writeCount);
  const before = $derived(session.run?.start.writeCount ?? 0);
  // svelte-ignore state_referenced_locally
  const answer = session.watch(session.queries<typeof changeQueries>().writeDetail, (): [number, boolean] => [
    writeCount,
    whole,
  ]);
  const detail = $derived(answer.current);
</script>

<div class="change">
  <div class="bar">
    <button class="button icon small" aria-label="Previous write" onclick={() => session.player.stepWrite(-1)}>
      <ChevronLeft />
    </button>
    <button class="button icon small" aria-label="Next write" onclick={() => session.player.stepWrite(1)}>
      <ChevronRight />
    </button>
    <span class="muted">Write {writeCount - before} of {(session.run?.end.writeCount ?? 0) - before}</span>
    {#if detail?.verb === 'update'}<label><input type="checkbox" bind:checked={whole} /> Whole object</label>{/if}
  </div>
  {#if detail}
    <Reasons {session} reasons={[detail.reason]} name="" />
    <Diff diff={detail.change} from="before" to="after" />
    {#if detail.stale}
      <h3 class="eyebrow">Its view against the truth</h3>
      <p class="muted" data-stale={detail.staleCount}>
        {#if detail.staleCount === 0}
          What the controller read of this object and its relatives was still true when it wrote.
        {:else}
          When it wrote, others had changed {plural(detail.staleCount, 'related object')} in ways that its cache had not shown
          at the start of the reconcile.
        {/if}
      </p>
      {#each detail.stale as diff (diff.key)}<Diff {diff} from="its view" to="the truth" />{/each}
    {/if}
  {:else}
    <p class="muted">Nothing has been written yet. Step forward to see each write, before and after.</p>
  {/if}
</div>

<style>
  .change {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4) var(--space-4);
    font-size: var(--text-small);
  }
  .bar,
  label {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  .bar span {
    margin: 0 auto 0 var(--space-1);
    font-variant-numeric: tabular-nums;
  }
  h3 {
    margin-top: var(--space-2);
  }
</style>
