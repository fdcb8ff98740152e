<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { untrack } from 'svelte';
  import { parseKey } from '../../api/key';
  import type { Explanation } from '../../cluster/why/explain';
  import { lastedText } from '../../cluster/why/lasted';
  import type { Moment } from '../session/moment';
  import type { Session } from '../session/session.svelte';
  import Reasons from './Reasons.svelte';
  import StageLink from './StageLink.svelte';
  import type * as whyQueries from './why.query';
  import { apiOf } from './words';

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const [queries, watch] = [session.queries<typeof whyQueries>(), session.watch.bind(session)];
  const writeCount = $derived(session.moment.writeCount);
  const answer = watch(queries.whyAt, (): [string, Moment, boolean] | undefined =>
    session.selection ? [session.selection, session.moment, session.turn.known] : undefined,
  );
  const suggestions = watch(queries.whySuggestions, (): [number] | undefined =>
    session.selection ? undefined : [writeCount],
  );
  const why = $derived(answer.current);
  const heldItself = $derived(why?.holds.some(({ subject = why.key, unusual }) => unusual || subject === why.key));
  let root: HTMLElement;

  $effect(() => {
    if (session.run && session.selection) untrack(() => void session.turn.find());
  });

  const explained = $derived(why?.key === session.selection ? why?.key : undefined);
  $effect(() => {
    const { quiz } = session;
    quiz.explained = explained;
    return (): void => void (quiz.explained = undefined);
  });

  /** The button that was pressed goes away, so the focus needs a new place. */
  function select(key: string | undefined): void {
    session.selection = key;
    root.focus();
  }
</script>

{#snippet holds({ holds, name }: Explanation)}
  <h4 class="eyebrow">{heldItself ? 'What it is waiting for' : 'What is waiting around it'}</h4>
  <Reasons {session} reasons={holds} {name} holding />
{/snippet}

<section bind:this={root} class="why" tabindex="-1" aria-label="Explanation" data-why={session.selection}>
  {#if session.selection}
    <header>
      <button class="button quiet icon small" aria-label="Ask about something else" onclick={() => select(undefined)}>
        <ArrowLeft />
      </button>
      <div>
        <p class="kind muted">{apiOf(session.selection) ?? ''} {why?.kind}</p>
        <h3>{parseKey(session.selection).name}</h3>
      </div>
      {#if why && why.standing !== 'present'}<span class="chip">{why.standing}</span>{/if}
    </header>
    {#if answer.error}
      <p class="callout alarm">{answer.error}</p>
    {:else if why}
      <div class="callout accent summary" data-summary>
        {#each why.summary as reason, index (index)}
          {const lasted = $derived(lastedText(reason, why.atMs))}
          <p data-unusual={reason.unusual}>
            <b>{reason.who}{lasted ? `, ${lasted}` : ''}:</b>
            {reason.text}
            {#if index === 0}<StageLink {session} {reason} />{/if}
          </p>
        {/each}
      </div>
      {#if heldItself}{@render holds(why)}{/if}
      {#if why.causes.length > 0}
        <h4 class="eyebrow">How it came to this</h4>
        <Reasons {session} reasons={why.causes} name={why.name} />
      {/if}
      {#if !heldItself && why.holds.length > 0}{@render holds(why)}{/if}
    {:else}
      <p class="muted">It does not exist yet at this point of the run.</p>
    {/if}
  {:else}
    <p class="muted">Select a machine, set, pool or pod to see why it is as it is, or what it is waiting for.</p>
    {#if suggestions.current?.length}
      <h3 class="eyebrow">Changed lately</h3>
      <ul>
        {#each suggestions.current as { key, kind, name, gone } (key)}
          <li>
            <button onclick={() => select(key)}>
              <span class="name">{name}</span>
              {#if gone}<span class="chip">gone</span>{/if}
              <span class="kind muted">{apiOf(key) ?? ''} {kind}</span>
            </button>
          </li>
        {/each}
      </ul>
    {/if}
  {/if}
</section>

<style>
  .why {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4) var(--space-4);
    font-size: 0.875rem;
  }
  header {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-2);
    margin-left: calc(-1 * var(--space-2));
  }
  header h3 {
    font-size: var(--text-body);
  }
  .kind {
    font-size: 0.75rem;
  }
  .summary {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }
  [data-unusual='cause'] {
    padding-bottom: var(--space-2);
    border-bottom: 1px solid var(--border-strong);
  }
  b {
    font-weight: 620;
  }
  .eyebrow {
    margin: var(--space-1) 0 calc(-1 * var(--space-1));
  }
  ul {
    margin: 0 calc(-1 * var(--space-2));
    padding: 0;
    list-style: none;
  }
  li button {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 var(--space-2);
    width: 100%;
    padding: 0.35rem var(--space-2);
    border: 0;
    border-radius: var(--radius-small);
    background: none;
    text-align: left;
    cursor: pointer;
  }
  li button:hover {
    background: var(--surface-hover);
  }
  .name {
    font-size: var(--text-small);
    font-weight: 550;
    overflow-wrap: anywhere;
  }
  li .kind {
    margin-left: auto;
  }
</style>
