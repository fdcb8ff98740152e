<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Download from '@lucide/svelte/icons/download';
  import { download } from '../kit/download';
  import Transport from '../player/Transport.svelte';
  import type { Session } from '../session/session.svelte';
  import Differences from './Differences.svelte';
  import { Following } from './following.svelte';
  import Legend from './Legend.svelte';
  import OverlayPicker from './OverlayPicker.svelte';
  import Path from './Path.svelte';
  import Picker from './Picker.svelte';
  import Viewport from './Viewport.svelte';

  const { session, close }: { session: Session; close: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const following = new Following(session);
  const { now, drawing } = $derived(following);
</script>

<div class="page">
  <header>
    <button class="button quiet icon" aria-label="Back to the stage" onclick={close}><ArrowLeft /></button>
    <div class="title">
      <h1>{drawing?.title ?? 'Statecharts'}</h1>
      <p class="muted">
        {drawing?.companion ? `The ${drawing.controllerTitle} runs it beside its own chart.` : drawing?.about}
      </p>
    </div>
    <div class="picker"><Picker {following} /><OverlayPicker overlaying={following.overlaying} /></div>
    {#if drawing}
      <button
        class="button small"
        onclick={() => download(`${drawing.id}.js`, new Blob([drawing.source], { type: 'text/javascript' }))}
        title="A file that XState's editor imports"
      >
        <Download /> XState source
      </button>
    {/if}
  </header>
  {#if now && drawing}
    <div class="card">
      <div class="window">
        <Viewport {drawing} {now} overlay={following.overlay} />
      </div>
      <div class="legend"><Legend /></div>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="path" role="group" aria-label="The path in words" tabindex="0">
        {#if following.overlaying.rival}<Differences
            {following}
            {drawing}
            ours={session.run?.release.name ?? ''}
          />{:else}<Path {drawing} path={now.path} />{/if}
      </div>
      <div class="transport"><Transport {session} /></div>
    </div>
  {/if}
</div>

<style>
  .page {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: var(--space-2);
    height: max(32rem, 100dvh - 3.75rem - var(--above));
    margin-bottom: calc(var(--space-2) - var(--space-6));
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
  }
  .title {
    flex: 100 1 14rem;
    font-size: var(--text-small);
  }
  h1 {
    font-size: 1.25rem;
  }
  .picker {
    display: flex;
    flex: 1 1 31rem;
    flex-wrap: wrap;
    gap: var(--space-1);
  }
  .card {
    display: grid;
    grid-template:
      'window path' minmax(0, 1fr)
      'legend path' auto
      'transport transport' auto / minmax(0, 1fr) 24rem;
    overflow: clip;
  }
  .window {
    grid-area: window;
  }
  .legend {
    grid-area: legend;
    border-top: 1px solid var(--border);
  }
  .path {
    position: relative;
    grid-area: path;
    overflow-y: auto;
    border-left: 1px solid var(--border);
    outline-offset: -2px;
  }
  .transport {
    grid-area: transport;
    border-top: 1px solid var(--border);
  }
  @media (width < 56rem) {
    .card {
      grid-template: 'window' 60dvh 'transport' 'legend' 'path' / minmax(0, 1fr);
    }
    .page {
      height: auto;
    }
    .path {
      border-top: 1px solid var(--border);
      border-left: 0;
    }
  }
</style>
