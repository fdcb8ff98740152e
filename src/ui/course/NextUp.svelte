<!-- Where to go from the end of a scenario. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { openPanel } from '../frame/panels';
  import { linkToEntry, type GalleryEntry } from '../gallery/entry';
  import type { Session } from '../session/session.svelte';
  import { COURSE } from './course';

  const { session, entry }: { session: Session; entry: GalleryEntry } = $props();
  const next = $derived(COURSE.includes(entry) ? COURSE[COURSE.indexOf(entry) + 1] : undefined);
</script>

<div>
  {#if session.scenario.tasks?.length && openPanel(session, 'side')?.id !== 'story'}
    <button class="button" onclick={() => session.setParam('side', 'story')}><ListChecks /> Your turn</button>
  {/if}
  {#if next}<a class="button next" href="{linkToEntry(next)}&from=start">
      <span>Next: {next.title}</span>
      <ArrowRight />
    </a>{/if}
</div>

<style>
  div {
    display: flex;
    gap: var(--space-2);
    min-width: 0;
  }

  .next {
    min-width: 0;
    border-color: var(--accent);
    color: var(--accent);
  }

  span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
