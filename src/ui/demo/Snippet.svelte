<script lang="ts">
  import CopyField from '../kit/CopyField.svelte';
  import { linkTo } from '../session/address.svelte';
  import type { Session } from '../session/session.svelte';
  import { publicLink } from '../share/base.svelte';
  import Reach from '../share/Reach.svelte';
  import ShareWarnings from '../share/ShareWarnings.svelte';
  import { iframeSnippet } from './snippet';

  const { session }: { session: Session; close: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const link = session.watch(
    () => linkTo(session, { view: 'embed', side: undefined, below: undefined }),
    () => [],
  );
</script>

<div class="stack">
  <p class="muted">The frame shows the stage, the narration and the playback controls, paused at this moment.</p>
  <ShareWarnings {session} />
  <Reach />
  {#if link.current}
    <CopyField
      label="HTML"
      rows={5}
      text={iframeSnippet(publicLink(link.current), session.scenario.title ?? 'Machine Playground')}
    />
    <p><a href={link.current} target="_blank" rel="noopener">Preview it</a></p>
  {/if}
</div>
