<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import Variants from '../frame/Variants.svelte';
  import Theatre from '../player/Theatre.svelte';
  import { linkTo } from '../session/address.svelte';
  import type { Session } from '../session/session.svelte';

  const { session }: { session: Session; close: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const link = session.watch(linkTo, () =>
    session.player.playing ? undefined : [session, { view: undefined }, session.moment],
  );
</script>

<div class="embed">
  <div class="head">
    <h1>{session.scenario.title ?? 'Untitled scenario'}</h1>
    <a class="button quiet small" href={link.current} target="_blank" rel="noopener">
      Open in Machine Playground <ExternalLink />
    </a>
    <div class="variants"><Variants {session} /></div>
  </div>
  <Theatre {session} watchOnly />
</div>

<style>
  .embed {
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

  .variants {
    display: flex;
    flex-basis: 100%;
  }

  h1 {
    flex: 1 1 12rem;
    font-size: 1rem;
  }

  @media (max-width: 48rem) {
    .embed {
      height: auto;
      min-height: 100dvh;
    }
  }
</style>
