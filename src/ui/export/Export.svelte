<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { fileStem } from '../drafts/file';
  import CopyField from '../kit/CopyField.svelte';
  import { download } from '../kit/download';
  import { linkTo } from '../session/address.svelte';
  import type { Session } from '../session/session.svelte';
  import { publicBase, publicLink } from '../share/base.svelte';
  import Reach from '../share/Reach.svelte';
  import ShareWarnings from '../share/ShareWarnings.svelte';
  import type * as queries from './export.query';

  const FORMATS = [
    {
      id: 'markdown',
      title: 'Ticket summary',
      ending: 'md',
      about: 'Markdown with the versions, the steps, expected and actual, and the link.',
    },
    {
      id: 'bash',
      title: 'Bash script',
      ending: 'sh',
      about: 'The oc steps for a real cluster. It changes that cluster, so read it before you run it.',
    },
    {
      id: 'playwright',
      title: 'Playwright test',
      ending: 'spec.ts',
      about: 'A regression test for your own project. Its first lines say how to install what it needs.',
    },
  ] as const;
  type Format = (typeof FORMATS)[number];

  const { session }: { session: Session; close: () => void } = $props();
  let chosen = $state.raw<Format>(FORMATS[0]);

  async function make(format: Format, base: string): Promise<{ format: Format; text: string }> {
    session.player.pause();
    const link = await linkTo(session, { view: undefined, side: undefined });
    return { format, text: await session.queries<typeof queries>().exportedText(format.id, publicLink(link, base)) };
  }
  // svelte-ignore state_referenced_locally
  const made = session.watch(make, () => [chosen, publicBase()]);
</script>

<div class="stack">
  <div class="formats" role="group" aria-label="Format">
    {#each FORMATS as format (format.id)}
      <button class="button" aria-pressed={chosen === format} onclick={() => (chosen = format)}>{format.title}</button>
    {/each}
  </div>
  <p class="muted">{chosen.about}</p>
  {#if made.error}<p class="callout alarm" role="alert">{made.error}</p>
  {:else if made.current}
    {const { format, text } = $derived(made.current)}
    {const fileName = $derived(`${fileStem(session.scenario.title)}.${format.ending}`)}
    <div class="text"><CopyField label={format.title} {text} rows={16} /></div>
    <p>
      <button class="button" title={fileName} onclick={() => download(fileName, new Blob([text]))}>
        <Download /> Download as .{format.ending}
      </button>
    </p>
  {:else}<p class="muted" data-loading={session.run && ''}>Waiting for a run…</p>{/if}
  <ShareWarnings {session} />
  {#if chosen.id === 'markdown'}<Reach />{/if}
</div>

<style>
  .formats {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }

  .text :global(textarea) {
    white-space: pre;
  }

  @media (max-width: 40rem) {
    .text :global(:is(textarea, button)) {
      grid-column: 1 / -1;
    }

    .text :global(textarea) {
      height: 35dvh;
    }
  }
</style>
