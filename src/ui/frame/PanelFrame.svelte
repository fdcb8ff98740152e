<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Lazy from '../kit/Lazy.svelte';
  import type { Session } from '../session/session.svelte';
  import type { Panel } from './extension';
  import { togglePanel } from './panels';

  const { session, panel }: { session: Session; panel: Panel } = $props();

  function close(): void {
    document.getElementById(`tab-${panel.id}`)?.focus({ preventScroll: true });
    togglePanel(session, panel);
  }

  /** A panel that the reader opened from its tab or key scrolls into view as it loads, but no further than need be. */
  function reveal(element: HTMLElement): (() => void) | undefined {
    const asked = panel.place === 'below' || document.activeElement?.id === `tab-${panel.id}`;
    if (!asked || !navigator.userActivation.isActive) return undefined;
    const observer = new ResizeObserver(() => element.scrollIntoView({ block: 'nearest' }));
    observer.observe(element);
    const timer = setTimeout(() => observer.disconnect(), 1000);
    return (): void => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }
</script>

<section class={['card', panel.place]} aria-labelledby="title-{panel.id}" data-panel={panel.id} {@attach reveal}>
  <div class="head">
    <panel.icon />
    <h2 id="title-{panel.id}">{panel.title}</h2>
    <button class="button quiet icon small" aria-label="Close {panel.title}" onclick={close}><X /></button>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="body" tabindex={panel.place === 'side' ? 0 : undefined}>
    {#if panel.opensOnSelection && session.selection}
      <Lazy load={() => import('../charts/Lifecycle.svelte')} props={{ session }} />
    {/if}
    <Lazy load={panel.load} props={{ session }} />
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    overflow: clip;
    scroll-margin: var(--space-2);

    /* So that its paint is kept while the stage plays. */
    isolation: isolate;
  }

  .side {
    grid-area: side;
  }

  .below {
    grid-column: 1 / -1;
  }

  .head {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-4);
    border-bottom: 1px solid var(--border);
    color: var(--text-muted);
    font-size: 0.875rem;
  }

  h2 {
    flex: 1;
    color: var(--text);
    font-size: inherit;
  }

  .body {
    position: relative;
    outline-offset: -2px;
  }

  .side .body {
    overflow-y: auto;
  }
</style>
