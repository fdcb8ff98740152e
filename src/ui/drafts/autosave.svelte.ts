import { untrack } from 'svelte';
import { on } from 'svelte/events';
import type { ScenarioDocument } from '../document/document.svelte';
import { hasUnsavedWork, keepDocument } from '../document/tab';
import type { Session } from '../session/session.svelte';
import { shelf } from './shelf.svelte';

/** Writing a click out as YAML takes the worker as long as the click's run may, so it waits this long for that run. */
const PICTURE_FIRST_MS = 150;

/** Saves the open document at each change: whole in the tab, and its text as a draft. Call it in a component. */
export function saveEachChange(session: Session): void {
  const revision = $derived(session.document.current);
  $effect(() => {
    if (session.run) keepDocument(session.document);
  });
  $effect(() => {
    const { document } = session;
    if (revision !== untrack(() => document.data.receipt?.revision)) void untrack(() => saveDraft(session, document));
  });
  $effect(() => on(window, 'beforeunload', (event) => hasUnsavedWork() && event.preventDefault()));
}

export async function saveDraft({ editor, follower }: Session, document: ScenarioDocument): Promise<void> {
  const { current, data } = document;
  if (!document.isWork(current)) {
    document.trouble = undefined;
    // Work that was undone stays a draft. A command that was refused does not.
    if (!data.receipt?.own || data.revisions.some((revision) => document.isWork(revision))) return;
    if (shelf.holds(document)) shelf.remove(data.receipt.id);
    return document.update({ receipt: undefined });
  }
  // What was typed does not wait for the worker.
  if (current.typed) shelf.save(document, current, current.typed.text, undefined);
  else await Promise.race([follower.done, new Promise((resolve) => setTimeout(resolve, PICTURE_FIRST_MS))]);
  const { text, fingerprint } = await editor.writeOut(current);
  if (document.current !== current) return;
  shelf.save(document, current, current.typed?.text ?? text, fingerprint);
  keepDocument(document);
}
