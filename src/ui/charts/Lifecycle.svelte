<!-- Where the selection stands in its own charts, at the playhead. -->
<script lang="ts">
  import type { Key } from '../../api/key';
  import { clockText } from '../kit/clock-text';
  import type { Moment } from '../session/moment';
  import type { Session } from '../session/session.svelte';
  import { asTitle, inWords } from '../why/words';
  import type * as lifecycleQueries from './lifecycle.query';

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const answer = session.watch(
    session.queries<typeof lifecycleQueries>().lifecyclesAt,
    (): [Moment, Key] | undefined => (session.selection ? [session.moment, session.selection] : undefined),
  );

  function enlarge(chart: string, first: boolean): void {
    session.setParam('chart', first ? undefined : chart);
    session.setParam('side', 'chart');
  }
</script>

{#each answer.current ?? [] as { chart, title, states, current, sinceMs, because }, index (chart)}
  <div class="lifecycle" data-lifecycle={chart} data-current={current}>
    <p>
      <b>{title}</b>
      <span class="muted">
        {#if current && sinceMs !== undefined && sinceMs >= 0}since {clockText(sinceMs)}{because
            ? `: ${inWords(because.guard)}`
            : ''}{/if}
      </span>
      <button class="button quiet small" aria-label="Whole chart: {title}" onclick={() => enlarge(chart, index === 0)}>
        Whole chart
      </button>
    </p>
    <ol class="bare-list">
      {#each states as { name, about, visited, followsLast } (name)}
        <li class={{ visited, followsLast }} aria-current={name === current ? 'step' : undefined} title={about}>
          <span>{asTitle(name)}</span>
        </li>
      {/each}
    </ol>
  </div>
{/each}

<style>
  .lifecycle {
    padding: var(--space-1) var(--space-2) var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
    font-size: 0.75rem;
  }
  p {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
  button {
    margin-left: auto;
    color: var(--accent);
  }
  ol {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) 0.15rem;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.15rem;
  }
  li.followsLast::before {
    color: var(--text-muted);
    content: '→' / '';
  }
  li span {
    padding: 0.15rem 0.25rem;
    font-size: 0.6875rem;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-small);
    background: var(--surface);
    font-weight: 600;
    transition: background-color 0.15s;
  }
  .visited span {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  li[aria-current] span {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
