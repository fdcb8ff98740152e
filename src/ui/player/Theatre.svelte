<!-- The stage with its narration and controls. It fills the height that it is given. -->
<script lang="ts">
  import Question from '../course/Question.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import type { Session } from '../session/session.svelte';
  import Narration from './Narration.svelte';
  import Progress from './Progress.svelte';
  import Transport from './Transport.svelte';

  const { session, watchOnly = false }: { session: Session; watchOnly?: boolean } = $props();
  // Fetched at once, beside the worker, but not before the first paint.
  const stage = import('../stage/Stage.svelte');

  /** On a phone the heading would leave too little of the stage above the pinned controls. */
  function fillPhoneWhilePlaying(theatre: HTMLElement): void {
    if (!session.player.playing || !matchMedia('(max-width: 48rem)').matches) return;
    const { top, bottom } = theatre.getBoundingClientRect();
    if (top > 0 && bottom > innerHeight) theatre.scrollIntoView({ block: 'start' });
  }
</script>

<div class="theatre" {@attach fillPhoneWhilePlaying}>
  <div class="stage">
    {#if session.run}
      <Lazy load={() => stage} props={{ session, watchOnly }} />
    {:else}
      <div class="starting" role="status">
        <span></span><span></span><span></span>
        <p class="muted">Starting the cluster…</p>
      </div>
    {/if}
  </div>
  <div class="controls">
    <Question {session}><Narration {session} /></Question>
    <Progress {session} />
    <Transport {session} />
  </div>
</div>

<style>
  .theatre {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
    border-radius: inherit;
  }

  .stage {
    position: relative;
    overflow: clip;
    border-radius: inherit;
    border-end-start-radius: 0;
    border-end-end-radius: 0;
  }

  .controls {
    border-top: 1px solid var(--border);
    border-radius: inherit;
    border-start-start-radius: 0;
    border-start-end-radius: 0;
    background: var(--surface);
  }

  .starting {
    display: grid;
    grid-template-columns: repeat(3, auto);
    place-content: center;
    gap: var(--space-3);
    height: 100%;
    min-height: 12rem;
  }

  .starting span {
    width: 4.5rem;
    height: 3.5rem;
    border: 2px dashed var(--border);
    border-radius: var(--radius);
  }

  .starting p {
    grid-column: 1 / -1;
    text-align: center;
  }

  @media (max-width: 48rem) {
    .controls {
      position: sticky;
      bottom: 0;
      z-index: 4;
    }
  }
</style>
