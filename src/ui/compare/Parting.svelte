<!-- Where two runs first differ, and what made them. -->
<script lang="ts">
  import Split from '@lucide/svelte/icons/split';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import type { Pairing } from './compare.query';

  const { session, pairing }: { session: Session; pairing: Pairing | undefined } = $props();
  const parting = $derived(pairing?.parting);
</script>

<div class="parting" role="status" data-parting={parting?.atMs}>
  {#if !pairing}
    <p class="muted">Looking for the first decision that differs…</p>
  {:else if !parting}
    <p><b>The two runs never part.</b> Their controllers make the same changes, at about the same times.</p>
  {:else}
    <p>
      <b>They part at {clockText(parting.atMs, true)}</b>,
      {#if parting.switches.length > 0}
        {parting.tried ? 'because of' : 'probably because of'} the {parting.switches.length > 1 ? 'switches' : 'switch'}
        {#each parting.switches as { name }, index (name)}{index > 0 ? ' and ' : ''}<code data-culprit>
            {name}
          </code>{/each}.
      {:else if parting.commands}
        because their commands differ.
      {:else}
        and no single switch accounts for it{pairing.settings.length > 0
          ? `: they differ in ${pairing.settings.join(' and ')}`
          : ''}.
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
