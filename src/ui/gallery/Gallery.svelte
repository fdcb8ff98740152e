<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { plural } from '../../engine/rule';
  import { CHAPTERS } from '../course/chapters';
  import { COURSE, entriesOf } from '../course/course';
  import Card from './Card.svelte';
  import { GALLERY } from './entries';
  import { fitsQuery, type GalleryEntry } from './entry';

  const { current }: { current: GalleryEntry | undefined } = $props();
  let query = $state('');

  const others = (wanted: GalleryEntry['category']): GalleryEntry[] =>
    GALLERY.filter((entry) => !COURSE.includes(entry) && (entry.category ?? 'lesson') === wanted);
  const SHELVES = [
    ...CHAPTERS.map((chapter, index) => ({
      ...chapter,
      part: `Course, part ${index + 1}`,
      entries: entriesOf(chapter),
    })),
    {
      part: 'Library',
      title: 'More lessons',
      about: 'Other behaviour that is worth a look.',
      entries: others('lesson'),
    },
    {
      part: 'Library',
      title: 'More bugs',
      about: 'Public reports, each before and after its fix.',
      entries: others('bug'),
    },
    {
      part: 'Library',
      title: 'Fleets',
      about: 'The same controllers, with hundreds of machines.',
      entries: others('fleet'),
    },
  ];
  const shelves = $derived(
    SHELVES.map((shelf) => ({ ...shelf, entries: shelf.entries.filter((entry) => fitsQuery(entry, query)) })).filter(
      ({ entries }) => entries.length > 0,
    ),
  );
  const found = $derived(shelves.flatMap(({ entries }) => entries).length);
</script>

<section id="gallery" aria-labelledby="gallery-title" class={{ searched: query }}>
  <div class="head">
    <h2 id="gallery-title">Lessons and bugs</h2>
    <label class="field">
      <Search />
      <input
        type="search"
        aria-label="Search the scenarios"
        placeholder="Symptom, component or ticket id"
        bind:value={query}
      />
    </label>
  </div>
  <p role="status" class={found > 0 ? 'visually-hidden' : 'muted none'}>
    {#if found === 0}No scenario mentions “{query}”. Try fewer words.{:else if query}{plural(found, 'scenario')} found.{/if}
  </p>
  {#each shelves as { part, title, about, entries } (title)}
    <div class="shelf">
      <div>
        <p class="eyebrow">{part}</p>
        <h3>{title}</h3>
        <p class="muted about">{about}</p>
      </div>
      <ul class="bare-list">
        {#each entries as entry (entry.name)}<li><Card {entry} current={entry === current} /></li>{/each}
      </ul>
    </div>
  {/each}
</section>

<style>
  section {
    margin-top: var(--space-4);
    scroll-margin: var(--space-4);

    /* So that its paint is kept while the stage above it plays. */
    isolation: isolate;
  }

  /* So that the search box stays where it is while the list shrinks. */
  .searched {
    min-height: 100dvh;
  }

  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
  }

  h2 {
    font-size: 1.25rem;
  }

  label {
    display: flex;
    flex: 0 1 22rem;
    align-items: center;
    gap: var(--space-2);
    color: var(--text-muted);
  }

  label:focus-within {
    outline: 2px solid var(--focus);
  }

  input {
    flex: 1;
    min-width: 0;
    border: 0;
    outline: none;
    background: none;
    color: var(--text);
  }

  .none {
    padding: var(--space-6);
    text-align: center;
  }

  .shelf {
    display: grid;
    grid-template-columns: 13rem minmax(0, 1fr);
    gap: var(--space-3) var(--space-5);
    margin-block: var(--space-4) var(--space-5);
    padding-top: var(--space-4);
    border-top: 1px solid var(--border);
  }

  h3 {
    margin-block: 0.125rem var(--space-1);
    font-size: var(--text-large);
  }

  .about {
    font-size: 0.875rem;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: var(--space-3);
  }

  @media (max-width: 56rem) {
    .shelf {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
