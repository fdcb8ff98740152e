<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FileUp from '@lucide/svelte/icons/file-up';
  import Trash from '@lucide/svelte/icons/trash';
  import { messageOf } from '../../engine/message-of';
  import { plural } from '../../engine/rule';
  import { recallDocument } from '../document/tab';
  import FileButton from '../editor/FileButton.svelte';
  import type * as tasks from '../import/import.task';
  import type { Session } from '../session/session.svelte';
  import { downloadScenario } from './file';
  import { shelf } from './shelf.svelte';
  import type { SavedDraft } from './store';

  const { session, close }: { session: Session; close: () => void } = $props();
  const { drafts, unreadable, trouble } = $derived(shelf.contents);
  let refusal = $state<string>();
  let doomed = $state<string>();

  /** A draft that this tab made is opened with its history. */
  function open(text: string, draft?: SavedDraft): void {
    const own = draft && recallDocument(draft.id);
    const { receipt, place } = own?.data ?? {};
    close();
    if (own && receipt?.revision === own.current && receipt.savedAt === draft.savedAt)
      void session.enter(own, { ...(own === session.document ? session.place : place), params: { side: 'editor' } });
    else void session.editor.open(text, draft);
  }

  async function openFiles([file]: File[]): Promise<void> {
    try {
      if (file) open(await session.tasks<typeof tasks>().textOfFile(file));
    } catch (error) {
      refusal = messageOf(error);
    }
  }
</script>

<div class="stack">
  <p class="muted">What you type or click is kept here, in this browser only.</p>
  {#if trouble}<p class="callout alarm" role="alert">{trouble} Download your work to keep it.</p>{/if}
  {#if unreadable > 0}
    <p class="callout waiting">
      Not shown: {plural(unreadable, 'draft')} that this release cannot read. Nothing was deleted.
    </p>
  {/if}
  <ul class="bare-list">
    {#each drafts as draft (draft.id)}
      <li>
        <button class="draft" onclick={() => open(draft.text, draft)}>
          <strong>{draft.title}</strong>
          <small class="muted">{new Date(draft.savedAt).toLocaleString()}</small>
        </button>
        {#if doomed === draft.id}
          <button class="button small danger" onclick={() => shelf.remove(draft.id)}>Delete for good</button>
          <button class="button small" onclick={() => (doomed = undefined)} {@attach (button) => button.focus()}>
            Keep
          </button>
        {:else}
          <button
            class="button quiet icon"
            aria-label="Download {draft.title}"
            onclick={() => downloadScenario(draft.title, draft.text)}
          >
            <Download />
          </button>
          <button class="button quiet icon" aria-label="Delete {draft.title}" onclick={() => (doomed = draft.id)}>
            <Trash />
          </button>
        {/if}
      </li>
    {:else}
      <li class="callout">There are no drafts yet.</li>
    {/each}
  </ul>
  {#if refusal}<p class="callout alarm" role="alert">{refusal}</p>{/if}
  <p><FileButton onpick={openFiles}><FileUp /> Open a scenario file</FileButton></p>
</div>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  li + li {
    border-top: 1px solid var(--border);
  }

  .draft {
    display: grid;
    flex: 1;
    min-width: 0;
    padding: var(--space-2);
    border: 0;
    border-radius: var(--radius);
    background: none;
    text-align: start;
    overflow-wrap: anywhere;
    cursor: pointer;
  }

  .draft:hover {
    background: var(--surface-hover);
  }
</style>
