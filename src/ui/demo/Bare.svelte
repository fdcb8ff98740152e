<!-- Only the title and the theatre, filling the window. The children go beside the title. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Theatre from '../player/Theatre.svelte';
  import type { Session } from '../session/session.svelte';

  interface Props {
    session: Session;
    /** In large type, for a room. Otherwise it is in a frame, where nothing can be changed. */
    presenting?: boolean;
    children: Snippet;
  }

  const { session, presenting = false, children }: Props = $props();
</script>

<div class={['bare', { presenting }]}>
  <div class="head">
    <h1>{session.scenario.title ?? 'Untitled scenario'}</h1>
    {@render children()}
  </div>
  <Theatre {session} watchOnly={!presenting} />
</div>

<style>
  :global(:root:has(.presenting)) {
    font-size: clamp(1rem, min(1.55vw, 2.8vh), 2.5rem);
  }

  .bare {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
    background: var(--surface);
  }

  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
  }

  h1 {
    flex: 1 1 12rem;
    font-size: 1rem;
  }

  .presenting .head {
    padding-inline: var(--space-5) var(--space-3);
  }

  .presenting h1 {
    font-size: 1.25rem;
  }

  @media (max-width: 48rem) {
    .presenting {
      height: auto;
      min-height: 100dvh;
    }
  }
</style>
