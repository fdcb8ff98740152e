<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { isLoopback } from '../../scenario/link-base';
  import { downloadDocument, downloadScenario } from '../drafts/file';
  import { VIEWS } from '../frame/registry';
  import { clockText } from '../kit/clock-text';
  import CopyField from '../kit/CopyField.svelte';
  import { linkTo } from '../session/address.svelte';
  import type * as tasks from '../session/link.task';
  import type { Session } from '../session/session.svelte';
  import { publicBase, publicLink } from './base.svelte';
  import Reach from './Reach.svelte';
  import type * as queries from './share.query';
  import ShareWarnings from './ShareWarnings.svelte';

  /** Chat and ticket tools begin to cut links at about this length. */
  const LONGEST_LINK = 4000;

  const { session }: { session: Session; close: () => void } = $props();

  async function prepare(): Promise<{ link: string; safe: boolean }> {
    session.player.pause();
    const link = await linkTo(session, { view: session.pageView });
    return {
      link,
      safe: session.editor.state !== 'stale' && !(await session.queries<typeof queries>().typedSecrets()),
    };
  }
  // svelte-ignore state_referenced_locally
  const prepared = session.watch(prepare, () => []);
  const link = $derived(prepared.current ? publicLink(prepared.current.link) : '');
  const tooLong = $derived(link.length > LONGEST_LINK);

  async function save(): Promise<void> {
    if (!session.result) return downloadDocument(session);
    downloadScenario(session.scenario.title, await session.tasks<typeof tasks>().scenarioText(session.scenario));
  }
</script>

<div class="stack">
  <p>
    The link holds the whole scenario that is on the stage, and opens paused at {clockText(session.moment.atMs)}.
    Nothing is uploaded.
  </p>
  {#if tooLong}
    <p class="callout waiting" role="status">
      <strong>This link is {link.length} characters long,</strong> and chat or ticket tools may cut it short. Attach the scenario
      file instead.
    </p>
  {/if}
  {#if prepared.current}<CopyField label="Link" text={link} atOnce={prepared.current.safe} />{/if}
  {#if prepared.error}<p class="callout alarm" role="alert">{prepared.error}</p>{/if}
  <ShareWarnings {session} />
  <Reach />
  <div class="others">
    <button class={['button', { primary: tooLong || isLoopback(publicBase()) }]} onclick={save}>
      <Download /> Download the scenario file
    </button>
    {#each VIEWS.filter(({ menu }) => menu === 'share') as view (view.id)}
      <button class="button" onclick={() => session.setParam('view', view.id)}><view.icon /> {view.title}</button>
    {/each}
  </div>
</div>

<style>
  .others {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    padding-top: var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
