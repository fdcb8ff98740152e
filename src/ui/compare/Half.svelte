<!-- One of the two runs: its stage, its verdicts, and its side of the first difference. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Parting } from '../../explore/compare';
  import type { Difference } from '../../explore/differences';
  import Progress from '../player/Progress.svelte';
  import type { Session } from '../session/session.svelte';
  import Stage from '../stage/Stage.svelte';
  import { standingOf } from '../story/standing';
  import Grounds from '../why/Grounds.svelte';
  import { clockText } from '../kit/clock-text';

  interface Props {
    session: Session;
    side: 0 | 1;
    parting: Parting | undefined;
    differences?: Difference[];
    picker: Snippet;
  }
  const { session, side, parting, differences = [], picker }: Props = $props();
  const { tone, brief, detail } = $derived(standingOf(session.run));
  const decision = $derived(parting?.decisions[side]);
  const given = $derived(parting?.switches.length === 0 ? differences : []);
  const command = $derived(parting?.switches.length === 0 && given.length === 0 ? parting.commands?.[side] : undefined);
</script>

<section class="card" aria-label={side === 0 ? 'First run' : 'Second run'} data-side={side}>
  <header>
    {@render picker()}
    {#if tone}<span class={['chip', tone]} title={detail}>{brief}</span>{/if}
    <Progress {session} />
  </header>
  <div class="stage">
    {#if session.failure}
      <p class="callout alarm">{session.failure.problems.map(({ message }) => message).join(' ')}</p>
    {:else if session.run}
      <Stage {session} watchOnly />
    {/if}
  </div>
  {#if parting}
    <div class={['decision', { reached: session.moment.atMs >= parting.atMs }]} data-decision>
      {#each given.filter(({ values }) => values[side] !== undefined) as { name, values } (name)}
        <p data-difference><b>{name}:</b> <code>{values[side]}</code></p>
      {/each}
      {#if command}<p><b>You:</b> <code>{command}</code></p>{/if}
      {#if decision}
        <p>
          <b>{decision.who}{decision.atMs - parting.atMs > 1000 ? `, not until ${clockText(decision.atMs)}` : ''}:</b>
          {decision.text}
        </p>
      {:else if parting.decisions[1 - side]}
        <p>Here, that does not happen.</p>
      {/if}
      <Grounds comparisons={[]} switches={parting.switches.map(({ values }) => values[side])} />
    </div>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-row: span 3;
    grid-template: subgrid / minmax(0, 1fr);
    gap: 0;
    overflow: clip;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-bottom: 1px solid var(--border);
  }
  .stage {
    position: relative;
    min-height: 0;
  }
  .callout {
    margin: var(--space-3);
  }
  .decision {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3) var(--space-3);
    border-top: 1px solid var(--border);
    font-size: var(--text-small);
  }
  .reached {
    background: var(--accent-soft);
  }
  b {
    font-weight: 620;
  }
</style>
