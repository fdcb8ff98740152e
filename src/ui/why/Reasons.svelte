<!-- Reasons down a rail: the links of a chain of causes, or the rules that hold an object back. -->
<script lang="ts">
  import type { Reason } from '../../cluster/why/reason';
  import { plural } from '../../engine/rule';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import Citation from './Citation.svelte';
  import Grounds from './Grounds.svelte';
  import Ranking from './Ranking.svelte';
  import StageLink from './StageLink.svelte';

  interface Props {
    session: Session;
    reasons: Reason[];
    /** Of the object that was asked about. */
    name: string;
    holding?: boolean;
  }
  const { session, reasons, name, holding = false }: Props = $props();
</script>

<ol class={{ holding }}>
  {#each reasons as reason, index (index)}
    <li class={{ user: reason.actor === 'user', unusual: reason.unusual }}>
      <div class="head">
        <b>{reason.who}</b>
        {#if reason.atMs >= 0}
          <button
            class="time"
            aria-label="Go to {clockText(reason.atMs, true)}"
            onclick={() => session.seekMs(reason.atMs)}
          >
            {clockText(reason.atMs, true)}
          </button>
        {/if}
      </div>
      <p>
        {reason.text}
        {#if reason.unusual && reason.stage}<StageLink {session} {reason} />{/if}
      </p>
      {#if reason.command}<code class="command">{reason.command}</code>{/if}
      {#if holding && (reason.untilMs !== undefined || reason.release)}
        <p class="release">
          {#if reason.untilMs !== undefined}<b>Until {clockText(reason.untilMs)}.</b>{/if}
          {reason.release}
        </p>
      {/if}
      {#if reason.ranking}<Ranking ranking={reason.ranking} {name} />{/if}
      <Grounds comparisons={reason.comparisons} switches={[]} />
      {#if reason.switches.length > 0}<details>
          <summary>Reads {plural(reason.switches.length, 'switch', 'switches')}</summary><Grounds
            comparisons={[]}
            switches={reason.switches}
          />
        </details>{/if}
      {#if reason.citation}<Citation citation={reason.citation} />{/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    margin: 0;
    padding: 0;
    font-size: var(--text-small);
    list-style: none;
  }
  li {
    --dot: var(--border-strong);
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    padding: 0 0 var(--space-3) 1.25rem;
  }
  li:last-child {
    padding-bottom: 0;
  }
  li::before {
    position: absolute;
    top: 0.45rem;
    left: 0;
    width: 0.625rem;
    height: 0.625rem;
    border: 2px solid var(--dot);
    border-radius: 50%;
    background: var(--dot);
    content: '';
  }
  ol:not(.holding) li:not(:last-child)::after {
    position: absolute;
    inset: 1.3rem auto -0.2rem calc(0.3125rem - 1px);
    border-left: 2px solid var(--border);
    content: '';
  }
  .user {
    --dot: var(--accent);
  }
  .unusual,
  .holding li {
    --dot: var(--waiting);
  }
  .holding li::before {
    background: none;
  }
  .head {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: 1.5rem;
  }
  b {
    font-weight: 620;
  }
  summary {
    min-height: 1.5rem;
    color: var(--text-muted);
    font-size: 0.75rem;
    line-height: 1.5rem;
    cursor: pointer;
  }
  .time {
    min-height: 1.5rem;
    margin-left: auto;
    padding: 0 var(--space-1);
    border: 0;
    border-radius: var(--radius-small);
    background: none;
    color: var(--accent);
    font-size: 0.75rem;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
    cursor: pointer;
  }
  .time:hover {
    background: var(--accent-soft);
  }
  .command,
  .release {
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
    overflow-wrap: anywhere;
  }
  .release {
    background: var(--waiting-soft);
  }
</style>
