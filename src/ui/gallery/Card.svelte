<script lang="ts">
  import Boxes from '@lucide/svelte/icons/boxes';
  import Bug from '@lucide/svelte/icons/bug';
  import Check from '@lucide/svelte/icons/check';
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import { COURSE } from '../course/course';
  import { isFinished } from '../course/progress';
  import { linkToEntry, type GalleryEntry } from './entry';

  const CATEGORIES = {
    lesson: { word: 'Lesson', icon: GraduationCap, tone: 'accent' },
    bug: { word: 'Bug', icon: Bug, tone: 'alarm' },
    fleet: { word: 'Fleet', icon: Boxes, tone: 'good' },
  };

  const { entry, current }: { entry: GalleryEntry; current: boolean } = $props();
  const category = $derived(CATEGORIES[entry.category ?? 'lesson']);
  const place = $derived(COURSE.indexOf(entry) + 1);
</script>

<a class="card" href={linkToEntry(entry)} aria-current={current} data-scenario={entry.name}>
  <h4>
    {#if place > 0}<span class="place">{place}</span>{/if}{entry.title ?? entry.name}
  </h4>
  <p class="muted">{entry.summary?.replaceAll('`', '')}</p>
  <p class="tags">
    <span class={['chip', category.tone]}><category.icon /> {category.word}</span>
    {#each entry.tickets?.slice(0, 1) ?? entry.components ?? [] as tag (tag)}<span class="chip">
        {tag}
      </span>{/each}
    {#if isFinished(entry.name)}<span class="chip good"><Check /> Watched</span>{/if}
  </p>
</a>

<style>
  a {
    display: grid;
    grid-template-rows: auto 1fr auto;
    gap: var(--space-2);
    height: 100%;
    padding: var(--space-4);
    color: inherit;
    text-decoration: none;
    transition:
      border-color 0.15s,
      translate 0.15s;
  }

  a:hover {
    translate: 0 -2px;
  }

  a:hover,
  a[aria-current='true'] {
    border-color: var(--accent);
  }

  h4 {
    display: flex;
    gap: var(--space-2);
    font-size: 1rem;
  }

  .place {
    flex: none;
    color: var(--accent);
    font-variant-numeric: tabular-nums;
  }

  .muted {
    font-size: 0.875rem;
    line-height: 1.45;
  }

  .tags {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    margin-top: var(--space-1);
  }
</style>
