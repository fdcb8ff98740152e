<!-- Where the run went wrong: who decided what, in which piece of its chart, and under which switch. -->
<script lang="ts">
  import Rewind from '@lucide/svelte/icons/rewind';
  import SkipBack from '@lucide/svelte/icons/skip-back';
  import Workflow from '@lucide/svelte/icons/workflow';
  import { untrack } from 'svelte';
  import { clockText } from '../kit/clock-text';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';
  import Piece from './Piece.svelte';
  import type { ShownTurn } from './turn.query';

  const { session }: { session: Session } = $props();
  const { current: turn, known, here } = $derived(session.turn);
  const asks = $derived(session.scenario.steps?.some(({ predict }) => predict));

  $effect(() => {
    if (session.run) untrack(() => void session.turn.find());
  });

  function openChart({ moment }: ShownTurn): void {
    session.seek(moment);
    session.selection = undefined;
    session.setParam('chart', undefined);
    session.setParam('side', 'chart');
  }

  function fromStart(): void {
    session.setParam('predict', undefined);
    if (session.run) session.seek(session.run.opening);
    if (!session.quiz.showing) session.player.play({ rest: true });
  }
</script>

{#if turn}
  {const { moment, did, reconcile, piece, way, switch: faulty } = $derived(turn)}
  <div class="turn" data-wrong-turn={turn.stage ?? ''}>
    <div class="head">
      <h3 class="eyebrow">{faulty ? 'The wrong turn' : 'The last change'}</h3>
      <button
        class="time"
        aria-label="Go to the decision at {clockText(moment.atMs)}"
        onclick={() => session.seek(moment)}
      >
        {clockText(moment.atMs, true)}
      </button>
      <span class="who">
        {faulty?.place === 'admission' ? 'API server, on admission' : (reconcile?.who ?? did?.who)}
      </span>
    </div>
    <!-- At the turn itself, the narration says it. -->
    {#if did && piece.length === 0}<Prose {session} text={did.text} plain earlier />{/if}
    {#if piece.length > 0}<Piece {piece} {faulty} lit={!session.player.replaying} />
    {:else if faulty}<p class="callout alarm">{faulty.means}</p>{/if}
    {#if faulty}
      <p class="better">
        <b>Without the bug:</b>
        {#each [faulty.better, ...faulty.alongWith] as { name, switchValue, means } (name)}
          <span title="{name}: {switchValue}">{`${means} `}</span>
        {/each}
      </p>
    {/if}
    <div class="buttons">
      <button class="button small" onclick={() => session.player.replay(way)}><Rewind /> Lead-up</button>
      {#if reconcile}<button class="button small" onclick={() => openChart(turn)}><Workflow /> Whole chart</button>{/if}
      <button
        class="button small"
        title={asks ? 'It stops to ask what you think will happen' : undefined}
        onclick={fromStart}
      >
        <SkipBack /> From the start
      </button>
    </div>
    {#if did && piece.length > 0 && !here}<div class="muted">
        <Prose {session} text={did.text} plain earlier />
      </div>{/if}
  </div>
{:else if !known && !session.run?.partial}
  <p class="muted" role="status">Looking for the wrong turn, by running it again with other switches…</p>
{/if}

<style>
  .turn {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    font-size: var(--text-small);
    line-height: 1.4;
  }
  .head,
  .buttons {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
  }
  .time {
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    font-weight: 600;
    cursor: pointer;
  }
  .time:hover {
    text-decoration: underline;
  }
  .who {
    margin-left: auto;
    font-weight: 600;
  }
  b {
    color: var(--good);
    font-weight: 620;
  }
</style>
