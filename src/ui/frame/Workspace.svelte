<!-- The theatre, with a panel beside it and one below. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import NextUp from '../course/NextUp.svelte';
  import type { GalleryEntry } from '../gallery/entry';
  import Theatre from '../player/Theatre.svelte';
  import type { Session } from '../session/session.svelte';
  import Lead from './Lead.svelte';
  import PanelFrame from './PanelFrame.svelte';
  import { openPanel, togglePanel, verdictLeads } from './panels';
  import { PANELS, VIEWS } from './registry';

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
    {#if verdictLeads(session)}<Lead {session} text={session.scenario.summary} />{/if}
    <div class="panels" role="group" aria-label="Look closer">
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
    <div class="tools">
      {#each VIEWS.filter(({ headingLabel }) => headingLabel) as view (view.id)}
        <button
          class="button quiet"
          disabled={!session.run}
          title={view.hint}
          onclick={() => session.setParam('view', view.id)}
        >
          <view.icon />
          <span>{view.headingLabel}</span>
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
    /* What the top bar, the heading and the tabs leave of the window. */
    --room: calc(100dvh - 6.5rem - var(--above));
    /* It leaves a glimpse of the gallery. */
    grid-template: 'theatre' clamp(26rem, var(--room) - 3.25rem, 46rem) 'tabs' / minmax(0, 1fr);
    gap: var(--space-2) var(--space-3);
  }

  .beside {
    grid-template-areas: 'theatre side' 'tabs tabs';
    grid-template-columns: minmax(0, 1fr) clamp(22rem, 34vw, 30rem);
    grid-template-rows: clamp(26rem, var(--room), 52rem);
  }

  .above {
    grid-template-rows: clamp(26rem, var(--room) - 13rem, 44rem);
  }

  .theatre {
    grid-area: theatre;
  }

  .tabs,
  .panels,
  .tools {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
  }

  .tabs {
    grid-area: tabs;
  }

  .tools {
    position: relative;
    margin-left: auto;
  }

  @media (width > 64rem) {
    /* The way on takes the room of the tools' words. */
    .tabs:has(:global(.next)) {
      flex-wrap: nowrap;
    }

    .tabs:has(:global(.next)) > :is(.panels, .tools) {
      flex: none;
    }

    .tabs:has(:global(.next)) .tools span {
      position: absolute;
      right: 0;
      clip-path: inset(50%);
    }

    .beside:has(:global([data-panel='editor'], [data-panel='chart'])) {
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

    .tools {
      margin-inline: auto;
    }

    .tabs > .panels {
      display: grid;
      flex: 1 0 100%;
      grid-template-columns: repeat(4, auto);
    }

    .tabs .button {
      padding-inline: var(--space-1);
      font-size: var(--text-small);
    }
  }
</style>
