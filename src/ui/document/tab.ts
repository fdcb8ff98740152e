import { parse, stringify } from 'devalue';
import { ScenarioDocument, type DocumentData } from './document.svelte';
import { nearest } from './revision';

// The documents of this tab, with their histories. No other tab can change them, and they last through a reload.

const PREFIX = 'machine-playground.document.1.';
/** Browsers allow about five million letters for all the documents of a tab. */
const HISTORY_LETTERS = 1_000_000;

const opened = new Map<string, ScenarioDocument>();

export function recallDocument(id: string): ScenarioDocument | undefined {
  try {
    return opened.get(id) ?? new ScenarioDocument(parse(sessionStorage.getItem(PREFIX + id) ?? '') as DocumentData);
  } catch {
    // The address and the draft still have the scenario.
    return undefined;
  }
}

export function keepDocument(document: ScenarioDocument): void {
  const { data } = document;
  opened.set(data.id, document);
  try {
    // If the new copy does not fit, an older one must not come back in its place.
    sessionStorage.removeItem(PREFIX + data.id);
    store(PREFIX + data.id, stringify({ ...data, ...nearest(data.revisions, data.index, HISTORY_LETTERS) }));
  } catch {
    // Only the history is lost, and only by a reload. Whether the work is safe is told of its draft.
  }
}

export function hasUnsavedWork(): boolean {
  return [...opened.values()].some(({ trouble }) => trouble !== undefined);
}

/** Other documents make room, one at a time. */
function store(key: string, value: string): void {
  try {
    sessionStorage.setItem(key, value);
  } catch (error) {
    const other = Object.keys(sessionStorage).find((name) => name.startsWith(PREFIX));
    if (!other || value.length > 4 * HISTORY_LETTERS) throw error;
    sessionStorage.removeItem(other);
    store(key, value);
  }
}
