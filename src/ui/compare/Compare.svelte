<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Transport from '../player/Transport.svelte';
  import type { Session } from '../session/session.svelte';
  import Half from './Half.svelte';
  import { Pair, RIVAL_PARAM } from './pair.svelte';
  import Parting from './Parting.svelte';
  import Strands from './Strands.svelte';
  import { variantTitle } from './variant-title';

  const { session, close }: { session: Session; close: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const pair = new Pair(session);
  const choices = $derived(pair.choices.current);
  const groups = $derived([...new Set(choices?.rivals.map(({ group }) => group))]);
  const variants = $derived(Object.entries(session.scenario.variants ?? {}));
  const release = $derived(
    session.run && `OpenShift ${session.run.versions.openshift}, Cluster API ${session.run.versions.capi}`,
  );

  function leave(): void {
    session.setParam(RIVAL_PARAM, undefined);
    close();
  }

  async function pickVariant(variant: string): Promise<void> {
    const before = session.variant;
    const swapping = choices?.chosen.id === `variant:${variant}`;
    if ((await session.replace({ variant })) && swapping) session.setParam(RIVAL_PARAM, `variant:${before}`);
  }
</script>

<div class="page">
  <header>
    <button class="button quiet icon" aria-label="Back to the stage" onclick={leave}><ArrowLeft /></button>
    <div class="title">
      <h1>Side by side</h1>
      <p class="muted">{session.scenario.title}</p>
    </div>
    {#if pair.choices.error}
      <p class="callout alarm" role="alert">
        {pair.choices.error}
        <button class="button small" onclick={() => session.setParam(RIVAL_PARAM, undefined)}>Pick another</button>
      </p>
    {:else}
      <Parting {session} pairing={pair.pairing} />
    {/if}
  </header>
  <div class="halves">
    <Half {session} side={0} parting={pair.pairing?.parting} differences={pair.pairing?.differences}>
      {#snippet picker()}
        {#if variants.length > 0}
          <select
            class="field"
            aria-label="First run"
            value={session.variant}
            onchange={(event) => pickVariant(event.currentTarget.value)}
          >
            {#each variants as [name, variant] (name)}<option value={name}>{variantTitle(name, variant)}</option>{/each}
          </select>
        {:else}
          <h2>{release}</h2>
        {/if}
      {/snippet}
    </Half>
    <Half session={pair.other} side={1} parting={pair.pairing?.parting} differences={pair.pairing?.differences}>
      {#snippet picker()}
        <select
          class="field"
          aria-label="Compare with"
          value={choices?.chosen.id}
          onchange={(event) => session.setParam(RIVAL_PARAM, event.currentTarget.value)}
        >
          {#each groups as label (label)}
            <optgroup {label}>
              {#each choices?.rivals.filter(({ group }) => group === label) ?? [] as { id, title } (id)}
                <option value={id}>{title}</option>
              {/each}
            </optgroup>
          {/each}
        </select>
      {/snippet}
    </Half>
  </div>
  <div class="card transport"><Strands {session} pairing={pair.pairing} /><Transport {session} /></div>
</div>

<style>
  .page {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    gap: var(--space-2);
    height: max(38rem, 100dvh - 4rem);
    margin-bottom: calc(var(--space-2) - var(--space-6));
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
  }
  .title {
    flex: 0 1 16rem;
    font-size: var(--text-small);
  }
  h1 {
    font-size: 1.25rem;
  }
  .halves {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / repeat(2, minmax(0, 1fr));
    gap: 0 var(--space-3);
  }
  select,
  h2 {
    flex: 1 1 12rem;
    width: 0;
    font-size: 0.875rem;
    font-weight: 600;
  }
  select {
    min-height: 2rem;
    padding-inline: var(--space-2);
    text-overflow: ellipsis;
  }
  .transport {
    position: sticky;
    z-index: 5;
    bottom: var(--space-2);
  }
  @media (width < 48rem) {
    .page {
      height: auto;
    }
    .halves {
      grid-template: none / minmax(0, 1fr);
      gap: var(--space-3);
    }
  }
</style>
