<!-- In words, how two runs' ways through a chart differ. -->
<script lang="ts">
  import { asTitle, inWords } from '../why/words';
  import { lastName, levelsIn, type Drawing } from './drawing';
  import type { Following } from './following.svelte';
  import { shareOf, type Share } from './overlay';

  const { following, drawing, ours }: { following: Following; drawing: Drawing; ours: string } = $props();
  const { overlay, overlaying } = $derived(following);
  const titles = $derived({ ours, theirs: overlaying.choices.current?.chosen.title ?? '' });
  const others = $derived(
    following.groups
      .flatMap(([, all]) => all)
      .filter(({ id }) => id !== drawing.id && overlaying.of(id)?.differing.length),
  );

  function turnsOf(share: Share): string[] {
    const arrows = levelsIn(drawing.root).flatMap((level) => level.arrows);
    const turns = arrows.flatMap(({ lights, transition }) => {
      if (!overlay || !transition || shareOf(lights, overlay) !== share) return [];
      const { from, to, guard, event } = transition;
      // Only where they part: the drawing shows the rest.
      if (overlay.states.get(from) === share) return [];
      const when = guard ? `, if ${inWords(guard)}` : event === 'failed' ? ', if it fails' : '';
      return `${asTitle(lastName(from)) || 'Any state'} → ${asTitle(lastName(to))}${when}`;
    });
    return [...new Set(turns)];
  }
</script>

<div class="stack" data-overlay={overlay?.differing.length}>
  {#if overlaying.error}
    <p class="callout alarm" role="alert">{overlaying.error}</p>
    <p>
      <button class="button small" onclick={() => (following.overlaying.rival = undefined)}>
        Take the overlay off
      </button>
    </p>
  {:else if !overlay}
    <p class="muted" role="status">Running the other one…</p>
  {:else}
    {#if overlay.differing.length === 0}<p>Both runs go the same ways through this chart.</p>{/if}
    {#each ['ours', 'theirs'] as const as share (share)}
      {const turns = $derived(turnsOf(share))}
      {const reads = $derived(new Map(overlay.switches.map((one) => [one.ours.name, one[share]])))}
      {#if turns.length + reads.size > 0}
        <div class={share}>
          <p><b>Only in {titles[share]}</b></p>
          <ul>
            {#each reads.values() as { name, switchValue, means } (name)}
              <li data-switch={name}>{means} <code class="muted">{name}: {switchValue}</code></li>
            {/each}
            {#each turns as turn (turn)}<li>{turn}</li>{/each}
          </ul>
        </div>
      {/if}
    {/each}
    <p class="muted">Over the whole of each run. What both do is drawn in plain ink.</p>
    {#if others.length > 0}
      <p class="others">
        <span class="muted">They also differ in</span>
        {#each others as { id, title } (id)}
          <button class="button small" onclick={() => (following.chosen = id)}>{title}</button>
        {/each}
      </p>
    {/if}
  {/if}
</div>

<style>
  .stack {
    padding: var(--space-3) var(--space-4) var(--space-4);
    font-size: var(--text-small);
  }
  .ours,
  .theirs {
    padding-left: var(--space-2);
    border-left: 3px solid var(--accent);
    overflow-wrap: anywhere;
  }
  .theirs {
    border-left: 3px dashed var(--waiting);
  }
  ul {
    margin: 0;
    padding-left: 1.1em;
  }
  .others {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
  }
</style>
