<!-- The scenario's steps and the reader's actions in order of time, each with its command and output. -->
<script lang="ts">
  import { compareMoments, lastIndexUpTo } from '../session/moment';
  import type { Session } from '../session/session.svelte';
  import type { RunSummary } from '../worker/summary';
  import StepRow from './StepRow.svelte';

  const { session, run, earlier }: { session: Session; run: RunSummary; earlier: string } = $props();
  const rows = $derived(
    [
      ...run.steps.map((step) => ({ step, own: false, say: session.scenario.steps?.[step.index]?.say })),
      ...run.actions.map((step) => ({ step, own: true, say: session.scenario.actions?.[step.index]?.say })),
    ].sort((a, b) => compareMoments(a.step.start, b.step.start)),
  );
  const starts = $derived(rows.map(({ step }) => step.start));
  const reached = $derived(lastIndexUpTo(starts, session.moment));
</script>

<ol class="bare-list">
  {#each rows as row, index (`${row.own} ${row.step.index}`)}
    <StepRow
      {session}
      {...row}
      earlier={[earlier, ...rows.slice(0, index).map(({ say }) => say)].join(' ')}
      when={index < reached ? 'past' : index === reached ? 'now' : 'ahead'}
    />
  {/each}
</ol>
