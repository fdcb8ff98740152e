<script lang="ts">
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import { COURSE } from '../course/course';
  import type { GalleryEntry } from '../gallery/entry';
  import Prose from '../prose/Prose.svelte';
  import { releaseName } from '../release/release-name';
  import type { Session } from '../session/session.svelte';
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
  </div>
  <div class="lead muted">
    {#if lead}<Prose {session} text={lead} />{/if}
  </div>
  {#if run}
    <div class={['choices', { many: Object.keys(scenario.variants ?? {}).length > 1 }]}>
      <Variants {session} />
      <button
        class="button quiet"
        title="Choose a release, or flip its switches"
        onclick={() => session.setParam('view', 'release')}
      >
        <SlidersHorizontal />
        {releaseName(scenario, run)}
      </button>
    </div>
  {/if}
</div>

<style>
  .heading {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--space-1) var(--space-4);
    padding-block: var(--space-2) var(--space-3);
  }

  .title {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    overflow-wrap: anywhere;
  }

  h1 {
    margin-right: var(--space-1);
    font-size: clamp(1.25rem, 1rem + 1vw, 1.625rem);
    font-weight: 700;
    letter-spacing: -0.025em;
  }

  .lead {
    grid-column: 1;
    min-height: 1.5em;
  }

  .choices {
    display: flex;
    flex-wrap: wrap;
    grid-area: 1 / 2 / 3;
    align-items: center;
    align-self: end;
    justify-content: space-between;
    gap: var(--space-1) var(--space-2);
  }

  .choices.many {
    grid-area: 3 / 1 / 4 / 3;
    margin-top: var(--space-1);
  }

  @media (max-width: 48rem) {
    .heading {
      display: flex;
      flex-direction: column;
      padding-inline: var(--space-1);
    }

    .choices {
      align-self: start;
    }
  }
</style>
