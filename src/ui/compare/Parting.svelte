<!-- Why two runs end differently and when that cause acts, or else where they first differ. -->
<script lang="ts">
  import Split from '@lucide/svelte/icons/split';
  import { listed } from '../../engine/rule';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import type { Pairing } from './compare.query';

  const { session, pairing }: { session: Session; pairing: Pairing | undefined } = $props();
  const { parting, contrast, differences = [] } = $derived<Partial<Pairing>>(pairing ?? {});
  const given = $derived(
    listed(
      differences.map(({ name }) => name),
      'settings',
    ),
  );
</script>

<div class="parting" role="status" data-parting={parting?.atMs}>
  {#if !pairing}
    <p class="muted">Looking for what makes the difference…</p>
  {:else if !parting}
    <p>
      <b>The two runs never part.</b> Their controllers make the same changes, at about the same times.
      {#if given}They differ in {given}.{/if}
    </p>
  {:else}
    <p>
      {#if contrast}
        <b>
          Only the {contrast.side === 0 ? 'first' : 'second'} run fails {listed(
            contrast.troubles.map((name) => `“${name}”`),
            'checks',
          )}
        </b>,
      {:else}
        <b>They end alike, but part at {clockText(parting.atMs, true)}</b>,
      {/if}
      {#if parting.switches.length > 0}
        {parting.tried ? 'because of' : 'probably because of'} the {parting.switches.length > 1 ? 'switches' : 'switch'}
        {#each parting.switches as { name }, index (name)}{index > 0 ? ' and ' : ''}<code data-culprit>
            {name}
          </code>{/each}.
        {#if contrast}It goes wrong at {clockText(parting.atMs, true)}.{/if}
      {:else}
        {#if given}because they differ in <span data-given>{given}</span>.
        {:else if parting.commands}because their commands differ.
        {:else}and no switch accounts for it: the releases contain different things.{/if}
        {#if contrast}They part at {clockText(parting.atMs, true)}.{/if}
      {/if}
    </p>
    <button class="button small" onclick={() => pairing.parted && session.seek(pairing.parted)}>
      <Split /> Go to where they part
    </button>
  {/if}
</div>

<style>
  .parting {
    display: flex;
    flex: 1 1 24rem;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2) var(--space-3);
    min-height: 2.75rem;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
    font-size: 0.875rem;
  }
  p {
    flex: 1 1 14rem;
    overflow-wrap: anywhere;
  }
  code {
    color: var(--accent);
    font-weight: 600;
  }
</style>
