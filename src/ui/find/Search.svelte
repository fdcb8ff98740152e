<script lang="ts" module>
  import {
    conclusionOf,
    DEFAULT_RUNS,
    search,
    type SearchProgress,
    type SearchResult,
  } from '../../explore/search/search';
  import { CORES, Exploration } from './exploration.svelte';

  const searching = new Exploration<SearchProgress, SearchResult>();
  /** Those of the latest search, whatever has been typed since. */
  let seeds = $state.raw({ first: 1, count: DEFAULT_RUNS });
</script>

<script lang="ts">
  import Radar from '@lucide/svelte/icons/radar';
  import { onDestroy } from 'svelte';
  import { plural } from '../../engine/rule';
  import Variants from '../frame/Variants.svelte';
  import { ignoreSecondClick } from '../kit/single-click';
  import type { Session } from '../session/session.svelte';
  import Found from './Found.svelte';
  import Progress from './Progress.svelte';
  import Shrinking from './Shrinking.svelte';

  const LARGEST = 999_999_999;

  const { session, close }: { session: Session; close: () => void } = $props();
  let count = $state(seeds.count);
  let first = $state(seeds.first);
  const known = $derived(searching.covers(session.draft));
  const stage = $derived(known ? searching.state : undefined);
  const { runs, shrinking } = $derived<SearchProgress>(searching.progress ?? { runs: 0, shrinking: [] });
  const subject = $derived((known && searching.subject) || session.draft);
  const knownBreaks = $derived(
    subject.scenario.variants?.[subject.variant ?? '']?.breaks ?? subject.scenario.breaks ?? [],
  );

  function start(): void {
    const [searched, range] = [subject, { first, count }];
    seeds = range;
    session.player.pause();
    void searching.start(searched, (pool, onProgress) => search(pool, searched, range, onProgress));
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (stage === 'running') searching.cancel();
    else start();
  }

  function goOn(): void {
    [first, count] = [seeds.first + runs, seeds.count];
    start();
  }

  function open({ scenario, openingMs }: NonNullable<SearchResult['found']>): void {
    searching.ledTo(scenario);
    void session.lookAt(scenario, openingMs);
    close();
  }

  onDestroy(() => searching.cancel());
</script>

<div class="stack" data-search={stage}>
  <p class="muted">
    Each run adds up to three faults to this scenario: a late, failed or half-done write, a lagging view, a stalled or
    restarted controller, or a Node that is not ready. The search stops when an expectation breaks or a new finding
    appears. Slowness alone does not count.
  </p>
  {#if Object.keys(session.scenario.variants ?? {}).length > 1}<div class="variants" inert={stage === 'running'}>
      <Variants {session} />
    </div>{/if}
  {#if knownBreaks.length > 0}
    <p class="callout">
      This variant is known to break “{knownBreaks.join('”, “')}”, so the search looks only for something else.
    </p>
  {/if}
  <form onsubmit={submit}>
    <label>
      <span class="eyebrow">Runs</span>
      <input
        class="field"
        type="number"
        required
        min="1"
        max={LARGEST}
        readonly={stage === 'running'}
        bind:value={count}
      />
    </label>
    <label>
      <span class="eyebrow">First seed</span>
      <input
        class="field"
        type="number"
        required
        min="0"
        max={LARGEST}
        readonly={stage === 'running'}
        bind:value={first}
      />
    </label>
    <button
      class={['button', { primary: stage !== 'running' && !(known && searching.result?.found) }]}
      disabled={!session.run}
      onclickcapture={ignoreSecondClick}
    >
      {#if stage === 'running'}Cancel{:else}<Radar /> Search{/if}
    </button>
  </form>
  {#if stage === 'running' && shrinking.length === 0}
    <Progress
      label="{runs} of {plural(seeds.count, 'run')}, on {plural(CORES, 'core')}"
      fraction={runs / seeds.count}
    />
  {:else if stage === 'running'}
    <Progress label="Run {runs} failed. Shrinking it to the fewest and smallest faults" />
    <Shrinking failures={shrinking} />
  {/if}
  <div role="status">
    {#if stage === 'cancelled'}
      <p class="callout">
        Cancelled after {plural(runs, 'run')}{shrinking.length > 0
          ? `, while seed ${shrinking[0]?.seed} was being shrunk`
          : ', with nothing found'}.
      </p>
    {:else if stage === 'failed'}
      <p class="callout alarm">{searching.error}</p>
    {:else if stage === 'done' && searching.result?.found}
      {const { symptom, disturbances, seed } = $derived(searching.result.found)}
      <p class="callout alarm">
        <strong>
          {disturbances.length > 0
            ? `${plural(disturbances.length, 'fault is', 'faults are')} enough`
            : 'No fault is needed'}
          to {symptom.type === 'finding' ? `give a ${symptom.name} finding` : `break “${symptom.name}”`}.
        </strong>
        {#if disturbances.length > 0}Seed {seed} found it.{/if}
      </p>
    {:else if stage === 'done' && searching.result}
      <p class={['callout', searching.result.obstacle ? 'waiting' : runs > 0 && 'good']}>
        <strong>{conclusionOf(searching.result, seeds)}</strong>
        {#if runs > 0 && !searching.result.obstacle}That is no proof: a rarer race may need more runs.{/if}
      </p>
    {/if}
  </div>
  {#if stage === 'done' && searching.result?.found}
    <Found {session} found={searching.result.found} shrinking={searching.result.shrinking} {open} />
  {:else if stage === 'done' && runs > 0}
    <p><button class="button" onclick={goOn}>Try the next {plural(seeds.count, 'seed')}</button></p>
  {/if}
</div>

<style>
  .variants {
    justify-self: start;
  }

  form {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: var(--space-2) var(--space-3);
  }

  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    flex: 0 1 5.75rem;
    gap: var(--space-1);
  }

  form button {
    min-width: 6.25rem;
  }
</style>
