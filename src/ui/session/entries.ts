// What the page keeps in the browser's history, so that Back closes a dialog, leaves a result, or finds a document again.

/** What Back and Forward step between. */
export interface Scene {
  document: string;
  result: boolean;
  /** The whole view that is open, and that or the dialog over it. */
  page: string | undefined;
  view: string | undefined;
}

export interface Entry {
  scene: Scene;
  /** That of the entry before, if the page added this one. */
  beneath?: Scene;
  /** It grows with each entry, and so tells Back from Forward. */
  order: number;
}

export function currentEntry(): Entry | undefined {
  return history.state?.scene ? history.state : undefined;
}

const LATEST = 'machine-playground.entry';

/** Chromium drops an entry's state if the address is rewritten just as a reload begins, so the tab keeps a copy. */
export function copyEntry(entry: Entry | undefined): void {
  try {
    sessionStorage.setItem(LATEST, JSON.stringify(entry ?? null));
  } catch {
    // Then the tab has no documents either.
  }
}

export function restoreEntryAfterReload(): void {
  const [navigation] = performance.getEntriesByType('navigation');
  const isReload = navigation && 'type' in navigation && navigation.type === 'reload';
  if (!isReload || currentEntry()) return;
  try {
    history.replaceState(JSON.parse(sessionStorage.getItem(LATEST) ?? ''), '');
  } catch {
    // The address is opened as a link.
  }
}

export function sameScene(a: Scene, b: Scene): boolean {
  return a.document === b.document && a.result === b.result && a.page === b.page && a.view === b.view;
}

function layers({ result, page, view }: Scene): number {
  return Number(result) + Number(page !== undefined) + Number(view !== page);
}

/** Opening something adds an entry. Closing it cannot take the entry away, so the next thing to open uses it again. */
export function entryFor(scene: Scene, from: Entry | undefined): { entry: Entry; push: boolean } {
  if (!from) return { entry: { scene, order: Date.now() }, push: false };
  const spare = from.beneath && sameScene(from.beneath, from.scene);
  const opens = scene.document !== from.scene.document || layers(scene) - layers(from.scene) >= (from.beneath ? 1 : 0);
  return opens && !spare
    ? { entry: { scene, beneath: from.scene, order: Math.max(Date.now(), from.order + 1) }, push: true }
    : { entry: { ...from, scene }, push: false };
}
