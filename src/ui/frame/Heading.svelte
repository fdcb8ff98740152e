<script lang="ts">
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import { COURSE } from '../course/course';
  import type { GalleryEntry } from '../gallery/entry';
  import Prose from '../prose/Prose.svelte';
  import { releaseName } from '../release/release-name';
  import type { Session } from '../session/session.svelte';
  import { VIEWS } from './registry';
  import Variants from './Variants.svelte';

  const { session, entry }: { session: Session; entry: GalleryEntry | undefined } = $props();
  const { scenario, run } = $derived(session);
  const shown = $derived(run ? scenario : entry);
  // A scenario that has only `about` leads with that.
  const lead = $derived(shown?.summary ?? scenario.about);
  const place = $derived(entry ? COURSE.indexOf(entry) + 1 : 0);
</script>

<div class="heading">
  <div class="title">
    <h1 tabindex="-1">{shown?.title ?? (run ? 'Untitled scenario' : 'Opening…')}</h1>
    {#if place > 0}<span class="chip">{place} of {COURSE.length} in the course</span>{/if}
    {#each shown?.tickets ?? [] as ticket, index (index)}<span class="chip">{ticket}</span>{/each}
    {#if run}
      <div class="tools">
        <button
          class="button quiet small"
          title="Choose a release, or flip its switches"
          onclick={() => session.setParam('view', 'release')}
        >
          <SlidersHorizontal />
          {releaseName(scenario, run)}
        </button>
        {#each VIEWS.filter(({ headingLabel }) => headingLabel) as view (view.id)}
          <button class="button quiet small" title={view.hint} onclick={() => session.setParam('view', view.id)}>
            <view.icon />
            {view.headingLabel}
          </button>
        {/each}
      </div>
    {/if}
  </div>
  <div class="row">
    <div class="lead muted">
      {#if lead}<Prose {session} text={lead} />{/if}
    </div>
    <Variants {session} />
  </div>
</div>

<style>
  .heading {
    padding-block: var(--space-2);
  }

  .title,
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    overflow-wrap: anywhere;
  }

  .row {
    min-height: 2.25rem;
    column-gap: var(--space-5);
  }

  h1 {
    margin-right: var(--space-1);
    font-size: clamp(1.25rem, 1rem + 1vw, 1.625rem);
    font-weight: 700;
    letter-spacing: -0.025em;
  }

  .tools {
    display: flex;
    flex-wrap: wrap;
    margin-left: auto;
  }

  .button {
    padding-inline: 0.6em;
    white-space: normal;
  }

  .lead {
    flex: 1 1 26rem;
    line-height: 1.4;
  }

  @media (max-width: 48rem) {
    .heading {
      padding-inline: var(--space-1);
    }

    .tools {
      margin-left: -0.5rem;
    }

    .row {
      row-gap: var(--space-2);
    }
  }
</style>
