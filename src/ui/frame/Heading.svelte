<script lang="ts">
  import { COURSE } from '../course/course';
  import type { GalleryEntry } from '../gallery/entry';
  import Lazy from '../kit/Lazy.svelte';
  import type { Session } from '../session/session.svelte';
  import Lead from './Lead.svelte';
  import { verdictLeads } from './panels';
  import ReleaseButton from './ReleaseButton.svelte';

  const { session, entry }: { session: Session; entry: GalleryEntry | undefined } = $props();
  const { scenario, run } = $derived(session);
  const shown = $derived(run ? scenario : entry);
  /** Whoever was sent a bug's link is not taking the course. */
  const inCourse = $derived(shown?.category !== 'bug' || session.params.from === 'start');
  const place = $derived(entry && inCourse ? COURSE.indexOf(entry) + 1 : 0);
</script>

<div class="heading">
  <div class="title">
    <h1 tabindex="-1">{shown?.title ?? (run ? 'Untitled scenario' : 'Opening…')}</h1>
    {#if !verdictLeads(session)}
      {#if place > 0}<span class="chip">{place} of {COURSE.length} in the course</span>{/if}
      {#each shown?.tickets ?? [] as ticket, index (index)}<span class="chip">{ticket}</span>{/each}
    {/if}
    <div class="release"><ReleaseButton {session} /></div>
  </div>
  {#if verdictLeads(session)}
    <Lazy load={() => import('../story/FirstVerdict.svelte')} props={{ session }} />
  {:else}
    <Lead {session} text={shown?.summary ?? scenario.about} />
  {/if}
</div>

<style>
  .heading {
    padding-block: var(--space-1) var(--space-2);
  }

  .title {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-2);
    overflow-wrap: anywhere;
  }

  h1 {
    margin-right: var(--space-1);
    font-size: clamp(1.25rem, 1rem + 0.7vw, 1.625rem);
    font-weight: 700;
    letter-spacing: -0.025em;
  }

  .release {
    margin-left: auto;
  }

  @media (max-width: 48rem) {
    .heading {
      padding-inline: var(--space-1);
    }

    .release {
      flex-basis: 100%;
      margin-left: -0.5rem;
    }
  }
</style>
