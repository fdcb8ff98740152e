<!-- The scenario's steps and the reader's actions in order of time, each with its command and output. -->
<script lang="ts">
  import { plural } from '../../engine/rule';
  import { compareMoments, lastIndexUpTo } from '../session/moment';
  import type { Session } from '../session/session.svelte';
  import type { RunSummary } from '../worker/summary';
  import StepRow from './StepRow.svelte';

  /** A month of hourly steps would be thousands of rows. */
  const MOST_LISTED = 100;
  const PAGE = 20;

  const { session, run, earlier }: { session: Session; run: RunSummary; earlier: string } = $props();
  const rows = $derived(
    [
      ...run.steps.map((step) => ({ step, own: false, say: session.scenario.steps?.[step.index]?.say })),
      ...run.actions.map((step) => ({ step, own: true, say: session.scenario.actions?.[step.index]?.say })),
    ].sort((a, b) => compareMoments(a.step.start, b.step.start)),
  );
  const starts = $derived(rows.map(({ step }) => step.start));
  const reached = $derived(lastIndexUpTo(starts, session.moment));
  const paged = $derived(rows.length > MOST_LISTED);
  /** The first of the rows that are listed unasked. It moves a page at a time, to keep the present step among them. */
  const pageStart = $derived(paged ? Math.floor(Math.max(0, reached) / PAGE) * PAGE : 0);
  let from = $derived(pageStart);
  let to = $derived(paged ? pageStart + PAGE : MOST_LISTED);
  const saidBefore = (index: number): string => [earlier, ...rows.slice(0, index).map(({ say }) => say)].join(' ');
</script>

{#if from > 0}
  <button class="button quiet small" onclick={() => (from = Math.max(0, from - MOST_LISTED))}>
    {plural(from, 'earlier step')}
  </button>
{/if}
<ol class="bare-list" start={from + 1}>
  {#each rows.slice(from, to) as row, offset (`${row.own} ${row.step.index}`)}
    {const index = $derived(from + offset)}
    <StepRow
      {session}
      {...row}
      earlier={row.say ? saidBefore(index) : ''}
      when={index < reached ? 'past' : index === reached ? 'now' : 'ahead'}
    />
  {/each}
</ol>
{#if to < rows.length}
  <button class="button quiet small" onclick={() => (to += MOST_LISTED)}>
    {plural(rows.length - to, 'later step')}
  </button>
{/if}
