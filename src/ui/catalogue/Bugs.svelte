<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { count } from '../../engine/order';
  import { plural } from '../../engine/rule';
  import { linkToEntry } from '../gallery/entry';
  import type { Session } from '../session/session.svelte';
  import type * as tasks from './catalogue.task';
  import { searchBugs } from './search';

  const { session }: { session: Session; close: () => void } = $props();
  const loading = $derived(session.tasks<typeof tasks>().knownBugs());
  let query = $state('');
  let most = $state(20);
</script>

<div class="stack">
  <input
    class="field"
    type="search"
    aria-label="Search the known bugs"
    placeholder="Symptom, message, component, release or id"
    bind:value={query}
  />
  {#await loading}
    <p class="muted">Reading the catalogue…</p>
  {:then bugs}
    {const found = $derived(searchBugs(bugs, query))}
    {const runs = $derived(count(found, ({ scenario }) => !!scenario))}
    <p class="muted" role="status">
      {#if found.length === 0}No known bug mentions “{query}”. Try fewer words.
      {:else}{plural(runs, 'bug')} to run, and {plural(found.length - runs, 'fix', 'fixes')} not modelled.{/if}
    </p>
    <ul class="bare-list">
      {#each found.slice(0, most) as { scenario, title, summary, ids, fixedIn, url } (scenario ?? url)}
        <li data-bug={scenario}>
          <div>
            <h3>{title}</h3>
            <p>{summary.replaceAll('`', '')}</p>
            <p class="muted facts">
              {#if url}<a href={url} target="_blank" rel="noopener noreferrer">
                  {fixedIn ? `Fixed in ${fixedIn}` : 'The fix'}
                </a>{/if}
              {#each ids as id (id)}<span>{id}</span>{/each}
            </p>
          </div>
          {#if scenario}<button
              class="button small"
              onclick={() => location.assign(linkToEntry({ name: scenario }))}
              aria-label="Run: {title}"
            >
              <Play /> Run
            </button>
          {:else}<span class="chip">Not modelled</span>{/if}
        </li>
      {/each}
    </ul>
    {#if found.length > most}<p>
        <button class="button" onclick={() => (most = Infinity)}>Show all {found.length}</button>
      </p>{/if}
  {:catch error}
    <p class="callout alarm" role="alert">{error.message}</p>
  {/await}
</div>

<style>
  .stack {
    align-content: start;
    min-height: 70dvh;
  }

  .field {
    width: 100%;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: var(--space-4);
    padding-block: var(--space-3);
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }

  h3 {
    font-size: var(--text-body);
  }

  .facts {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-3);
    font-size: var(--text-small);
  }
</style>
