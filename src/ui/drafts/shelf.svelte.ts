import { on } from 'svelte/events';
import { createSubscriber } from 'svelte/reactivity';
import { sameJson } from '../../api/merge-patch';
import type { ScenarioDocument } from '../document/document.svelte';
import type { Revision } from '../document/revision';
import { DraftStore, storageTrouble, type SavedDraft } from './store';

/** The browser's drafts, as this tab and any other change them. */
class Shelf {
  private readonly store = new DraftStore();
  private changed: (() => void) | undefined;
  private readonly subscribe = createSubscriber((update) => on(window, 'storage', (this.changed = update)));

  get contents(): { drafts: SavedDraft[]; unreadable: number; trouble?: string } {
    this.subscribe();
    try {
      return this.store.list();
    } catch (error) {
      return { drafts: [], unreadable: 0, trouble: storageTrouble(error) };
    }
  }

  /** Whether the draft that a document was last saved in is still there, as it was. */
  holds({ data: { receipt } }: ScenarioDocument): boolean {
    this.subscribe();
    return !!receipt && this.store.read(receipt.id)?.savedAt === receipt.savedAt;
  }

  /** A document writes only to a draft that it made itself, and so never over another's work. */
  save(document: ScenarioDocument, revision: Revision, text: string, fingerprint: string | undefined): void {
    const { receipt, id } = document.data;
    const { scenario, variant, typed } = revision;
    const title = typed && /^title: *(["']?)(.+)\1 *$/m.exec(text.slice(0, 2000))?.[2];
    const work = {
      title: title ?? scenario.title ?? 'Untitled scenario',
      text,
      bases: fingerprint ? [fingerprint] : [],
      variant,
      clicks: typed && typed.base !== scenario ? { base: typed.base, scenario } : undefined,
    };
    try {
      const alike = (draft: SavedDraft): boolean => draft.text === text && sameJson(draft.clicks, work.clicks);
      const duplicate = receipt?.own ? undefined : this.store.list().drafts.find(alike);
      const saved = duplicate ?? this.store.save(work, receipt?.own ? receipt : { id });
      document.update({ receipt: { id: saved.id, savedAt: saved.savedAt, own: !duplicate, revision } });
      document.trouble = undefined;
    } catch (error) {
      document.trouble = storageTrouble(error);
    }
    this.changed?.();
  }

  remove(id: string): void {
    this.store.remove(id);
    this.changed?.();
  }
}

export const shelf = new Shelf();
