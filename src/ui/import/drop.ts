import type { Session } from '../session/session.svelte';

/** Without this, the browser would leave the page to show a dropped file. */
export function allowDrop(event: DragEvent): void {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
}

/** Files and folders that are dropped anywhere are imported. */
export async function dropOnPage(event: DragEvent, session: Session): Promise<void> {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  // The browser empties the list once this handler has returned.
  const items = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
  session.setParam('view', 'import');
  const { importer } = await import('./importer.svelte');
  await importer.drop(items);
}
