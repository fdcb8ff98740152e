<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import StepForward from '@lucide/svelte/icons/step-forward';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { plural } from '../../engine/rule';
  import type { Session } from '../session/session.svelte';
  import type * as timelineQueries from './timeline.query';
  import Tracks from './Tracks.svelte';

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const answer = session.watch(session.queries<typeof timelineQueries>().timelineRows, (): [] => []);
  const timeline = $derived(answer.current);
  const finding = $derived(session.run?.findings[0]);
</script>

<div class="bar">
  <button class="button small" onclick={() => session.player.step(1)}><StepForward /> Next change</button>
  {#if finding}
    <button class="button small danger" title={finding.message} onclick={() => session.seek(finding.moment)}>
      <TriangleAlert /> First finding
    </button>
  {/if}
  <button class="button small" onclick={() => session.setParam('side', 'change')}><FileDiff /> Before and after</button>
  <ul class="muted" aria-label="Legend">
    <li><span class="acts"></span> changes something</li>
    <li><span class="books"></span> bookkeeping</li>
    <li><span class="fold"></span> idle time, folded</li>
    {#if timeline?.untouched}<li>{plural(timeline.untouched, 'untouched machine')} left out</li>{/if}
  </ul>
</div>
{#if timeline}<Tracks {session} {timeline} />{/if}

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-4);
    margin: 0 0 0 auto;
    padding: 0;
    font-size: 0.75rem;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.4em;
  }
  .acts {
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--text);
  }
  .books {
    height: 8px;
    border-left: 1px solid var(--border-strong);
  }
  .fold {
    width: 0.9rem;
    height: 0.75rem;
    border: 1px solid var(--border);
    background: var(--surface-sunken);
  }
</style>
