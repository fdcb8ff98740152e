<!-- The theatre, with a panel beside it and one below. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import NextUp from '../course/NextUp.svelte';
  import type { GalleryEntry } from '../gallery/entry';
  import Theatre from '../player/Theatre.svelte';
  import type { Session } from '../session/session.svelte';
  import PanelFrame from './PanelFrame.svelte';
  import { openPanel, togglePanel } from './panels';
  import { PANELS } from './registry';

  /** Panels that have their own use for a selection, and so stay open. */
  const USE_SELECTION = ['editor', 'chart'];

  const { session, entry }: { session: Session; entry: GalleryEntry | undefined } = $props();
  const open = $derived({ side: openPanel(session, 'side'), below: openPanel(session, 'below') });
  const explainer = PANELS.find(({ opensOnSelection }) => opensOnSelection);

  $effect(() => {
    if (session.picked && explainer)
      untrack(() => !USE_SELECTION.includes(open.side?.id ?? '') && session.setParam(explainer.place, explainer.id));
  });
</script>

<div class={['workspace', { beside: open.side, above: open.below }]}>
  <div class="card theatre"><Theatre {session} /></div>
  <div class="tabs">
    <div role="group" aria-label="Look closer">
      {#each PANELS as panel (panel.id)}
        <button
          class="button quiet"
          id="tab-{panel.id}"
          disabled={!session.run}
          aria-expanded={open[panel.place] === panel}
          onclick={() => togglePanel(session, panel)}
        >
          <panel.icon />
          {panel.title}
        </button>
      {/each}
    </div>
    {#if entry && session.player.atEnd}<NextUp {session} {entry} />{/if}
  </div>
  {#each [open.side, open.below].filter((panel) => !!panel) as panel (panel.id)}
    <PanelFrame {session} {panel} />
  {/each}
</div>

<style>
  .workspace {
    display: grid;
    /* The rest of the window holds the heading, the tabs and a glimpse of the gallery. */
    grid-template: 'theatre' clamp(28rem, 100dvh - 15rem - var(--messages), 46rem) 'tabs' / minmax(0, 1fr);
    gap: var(--space-2) var(--space-3);
  }

  .beside {
    grid-template-areas: 'theatre side' 'tabs tabs';
    grid-template-columns: minmax(0, 1fr) clamp(22rem, 27vw, 28rem);
    grid-template-rows: clamp(max(28rem, 34rem - var(--messages)), 100dvh - 12rem - var(--messages), 52rem);
  }

  .above {
    grid-template-rows: clamp(29rem, 100dvh - 24rem - var(--messages), 44rem);
  }

  .theatre {
    grid-area: theatre;
  }

  .tabs,
  .tabs > div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
  }

  .tabs {
    grid-area: tabs;
    justify-content: space-between;
  }

  @media (width > 64rem) {
    .beside:has(:global([data-panel='editor'])) {
      grid-template-columns: minmax(0, 1fr) min(38rem, 45%);
    }
  }

  @media (max-width: 64rem) {
    .beside {
      grid-template-areas: 'theatre' 'tabs' 'side';
      grid-template-columns: minmax(0, 1fr);
    }
  }

  @media (max-width: 48rem) {
    .workspace,
    .beside,
    .above {
      grid-template-rows: auto;
    }

    .tabs > div {
      display: grid;
      flex: 1 0 100%;
      grid-template-columns: repeat(3, 1fr);
    }

    .tabs .button {
      padding-inline: var(--space-1);
    }
  }
</style>
