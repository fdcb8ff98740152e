<!-- Tries the remedies one by one, and lists those that help, each as a run to open. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { KIND_NAMES, tallyText, tryInTurn, type Tried } from '../../explore/help/in-turn';
  import type { Remedy } from '../../explore/help/remedies';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import type { RunSummary } from '../worker/summary';
  import type * as helpQueries from './help.query';

  const { session, problem }: { session: Session; problem: string } = $props();
  let tried = $state.raw<Tried[]>([]);
  let status = $state<'trying' | 'done' | 'stopped'>('trying');
  let opened = $state.raw<Remedy>();
  let root: HTMLElement;
  const [helpful, useless] = $derived([true, false].map((helps) => tried.filter((one) => one.helps === helps)));

  async function tryAll(): Promise<void> {
    const queries = session.queries<typeof helpQueries>();
    const { remedies, ticket } = await queries.remediesOf();
    for await (const one of tryInTurn(remedies, (_, index) => queries.tryRemedy(ticket, index))) {
      if (status !== 'trying') return;
      tried = [...tried, one];
    }
    status = 'done';
  }

  function stop(): void {
    status = 'stopped';
  }

  onMount(() => {
    root.focus();
    tryAll().catch(stop);
    return stop;
  });

  function open(remedy: Remedy): void {
    const { scenario, variant, atMs } = (opened = remedy);
    const landing = atMs ?? (({ end }: RunSummary) => end);
    void (variant === session.variant ? session.lookAt(scenario, landing) : session.replace({ variant }, landing));
  }
</script>

<section bind:this={root} class="stack tight" tabindex="-1" aria-label="What would help" data-remedies={status}>
  <h3 class="eyebrow">What would help</h3>
  <p class="muted" role="status">
    {problem}
    {#if status === 'trying'}Running it again with each remedy: {tried.length} so far…{:else}{tallyText(tried)}{/if}
    {#if status === 'stopped'}The rest were not tried.{/if}
  </p>
  {#if status === 'trying'}<div><button class="button small" onclick={stop}>Stop</button></div>{/if}
  {#if helpful?.length}
    <ul>
      {#each helpful as { remedy } (remedy)}
        <li data-remedy={remedy.kind}>
          <button aria-current={opened === remedy && !!session.result} onclick={() => open(remedy)}>
            <span class="title">{remedy.title}</span>
            <span class="chip">{remedy.hypothetical ? 'hypothetical' : KIND_NAMES[remedy.kind]}</span>
            {#if remedy.command}<code>{remedy.command}</code><span class="muted">
                at {clockText(remedy.atMs ?? 0)}
              </span>{/if}
          </button>
        </li>
      {/each}
    </ul>
  {/if}
  {#if useless?.length}
    <details>
      <summary class="muted">What does not help</summary>
      <ul class="plain">
        {#each useless as { remedy } (remedy)}<li>{remedy.title}</li>{/each}
      </ul>
    </details>
  {/if}
</section>

<style>
  section {
    font-size: var(--text-small);
    outline: none;
  }
  ul {
    display: grid;
    gap: var(--space-1);
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .plain {
    padding-left: var(--space-4);
    color: var(--text-muted);
    list-style: disc;
    overflow-wrap: anywhere;
  }
  li button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    gap: var(--space-1) var(--space-2);
    width: 100%;
    padding: var(--space-2);
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: none;
    text-align: left;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  li button:hover {
    background: var(--surface-hover);
  }
  li button[aria-current='true'] {
    border-color: var(--accent);
  }
  .title {
    color: var(--accent);
    font-weight: 550;
  }
  .chip {
    white-space: nowrap;
  }
  code {
    font-size: 0.75rem;
  }
  summary {
    min-height: 1.5rem;
    cursor: pointer;
  }
</style>
