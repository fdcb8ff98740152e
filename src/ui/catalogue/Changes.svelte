<script lang="ts">
  import { onDestroy } from 'svelte';
  import { plural } from '../../engine/rule';
  import { settingsAlong } from '../../explore/matrix/matrix';
  import type { Outcome } from '../../explore/matrix/outcome';
  import { doubtOf, DOUBTS, troublesOf, verdictOf } from '../../explore/matrix/verdict';
  import { OPENSHIFT_RELEASES } from '../../versions/releases';
  import { Exploration } from '../find/exploration.svelte';
  import { onRelease } from '../find/on-release';
  import { linkToEntry } from '../gallery/entry';
  import type { Session } from '../session/session.svelte';
  import type * as tasks from './catalogue.task';

  const { session, close }: { session: Session; close: () => void } = $props();
  const ends = $state({ from: '4.18', to: '4.20' });
  const both = new Exploration<never, Outcome[]>();
  const listing = $derived(session.tasks<typeof tasks>().differences(ends.from, ends.to));
  const outcomes = $derived(both.result ?? []);

  $effect(() => {
    if (!session.run) return;
    const subject = session.draft;
    const all = settingsAlong(subject, 'openshift');
    const settings = [ends.from, ends.to].flatMap((release) =>
      all.filter(({ versions }) => versions.openshift === release),
    );
    queueMicrotask(
      () =>
        void both.start(subject, (pool) =>
          Promise.all(settings.map((setting) => pool.run((thread) => thread.outcomeOf(subject, setting)))),
        ),
    );
  });
  onDestroy(() => both.cancel());

  function resultOf({ verdicts }: Outcome): { tone: string; text: string } {
    const verdict = verdictOf(
      verdicts,
      outcomes.map((one) => one.verdicts),
    );
    if (verdict === 'unknown') return { tone: '', text: `Unknown, since ${DOUBTS[doubtOf(verdicts)]}.` };
    if (verdict === 'affected') return { tone: 'alarm', text: `Breaks: ${troublesOf(verdicts).join('; ')}.` };
    return { tone: 'good', text: 'Every expectation holds.' };
  }

  function open({ verdicts }: Outcome): void {
    if (both.subject) void session.lookAt(onRelease(both.subject, 'openshift', verdicts));
    close();
  }

  const isRead = (name: string | undefined): boolean => outcomes.some(({ read }) => read.has(name ?? ''));
</script>

{#snippet choice(end: 'from' | 'to')}
  <label>
    {end === 'from' ? 'From OpenShift' : 'to'}
    <select class="field" bind:value={ends[end]}>
      {#each OPENSHIFT_RELEASES as release (release)}<option>{release}</option>{/each}
    </select>
  </label>
{/snippet}

<div class="stack" data-changes={both.state}>
  <p class="ends">{@render choice('from')}{@render choice('to')}</p>
  <h3>{session.scenario?.title ? `The steps of “${session.scenario.title}”` : 'This scenario'}, run on each</h3>
  <div class="results" role="status">
    {#each outcomes as outcome, index (index)}
      {const { tone, text } = $derived(resultOf(outcome))}
      <div class={['callout', tone]}>
        <p><b>{outcome.verdicts.versions.openshift}</b> {text}</p>
        <button class="button small" onclick={() => open(outcome)}>Open</button>
      </div>
    {:else}
      <p class="muted">{both.state === 'failed' ? both.error : 'Running…'}</p>
    {/each}
  </div>
  {#await listing then differences}
    {const modelled = $derived(
      differences.filter(({ name }) => name).sort((a, b) => Number(isRead(b.name)) - Number(isRead(a.name))),
    )}
    {const others = $derived(differences.filter(({ name }) => !name))}
    <h3>
      {modelled.length === 0
        ? 'No modelled behaviour differs'
        : plural(modelled.length, 'behaviour differs', 'behaviours differ')}
    </h3>
    <ul class="bare-list">
      {#each modelled as { name, before, after, scenario, url } (name)}
        <li data-switch={name}>
          <p class="name">
            <code>{name}</code>
            {#if isRead(name)}<span class="chip accent">This run reads it</span>{/if}
            {#if scenario}<button
                class="button quiet small"
                onclick={() => location.assign(linkToEntry({ name: scenario }))}
              >
                Run its bug
              </button>{/if}
            {#if url}<a href={url} target="_blank" rel="noopener noreferrer">Commit</a>{/if}
          </p>
          <p class="muted"><b>{ends.from}</b> {before}</p>
          <p><b>{ends.to}</b> {after}</p>
        </li>
      {/each}
    </ul>
    {#if others.length > 0}
      <details>
        <summary>{plural(others.length, 'more fix is', 'more fixes are')} not modelled</summary>
        <ul>
          {#each others as { after, url } (url)}<li>
              <a href={url} target="_blank" rel="noopener noreferrer">{after}</a>
            </li>{/each}
        </ul>
      </details>
    {/if}
  {:catch error}
    <p class="callout alarm" role="alert">{error.message}</p>
  {/await}
</div>

<style>
  .stack {
    align-content: start;
    min-height: 70dvh;
    overflow-wrap: anywhere;
  }

  .ends,
  .name {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-3);
  }

  h3 {
    font-size: var(--text-body);
  }

  .results,
  li[data-switch] {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-1) var(--space-4);
  }

  .results .callout {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-3);
  }

  li[data-switch] {
    padding-block: var(--space-3);
    border-top: 1px solid var(--border);
  }

  .name {
    grid-column: 1 / -1;
    font-size: var(--text-small);
  }

  summary {
    cursor: pointer;
  }

  @media (max-width: 48rem) {
    .results,
    li[data-switch] {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
