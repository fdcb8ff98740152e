<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import Variants from '../frame/Variants.svelte';
  import { linkTo } from '../session/address.svelte';
  import type { Session } from '../session/session.svelte';
  import Bare from './Bare.svelte';

  const { session }: { session: Session; close: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const link = session.watch(linkTo, () =>
    session.player.playing ? undefined : [session, { view: undefined }, session.moment],
  );
</script>

<Bare {session}>
  <a class="button quiet small" href={link.current} target="_blank" rel="noopener">
    Open in Machine Playground <ExternalLink />
  </a>
  <div class="variants"><Variants {session} /></div>
</Bare>

<style>
  .variants {
    display: flex;
    flex-basis: 100%;
  }
</style>
