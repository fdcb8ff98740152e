import { DraftStore, storageTrouble, type SavedDraft } from './store';

const OWN_DRAFT = 'machine-playground.own-draft';
/** The address bar trails the stage, so after a reload it may hold one of the scenarios before the last. */
const BASES_KEPT = 5;

/** Saves one tab's text. A tab writes only to a draft that it made itself, and so never over another's work. */
export class Keeper {
  /** The draft that holds the text in the editor, if this tab made it. */
  own = $state.raw<SavedDraft>();
  /** Why the last save failed. */
  trouble = $state<string>();
  private readonly store = new DraftStore();

  /** The draft that was last beside this scenario: this tab's own, or else the newest. */
  recall(fingerprint: string, justReloaded: boolean): SavedDraft | undefined {
    try {
      const own = this.store.read(sessionStorage.getItem(OWN_DRAFT) ?? '');
      const fits = justReloaded ? own?.bases.includes(fingerprint) : own?.bases[0] === fingerprint;
      this.own = fits ? own : undefined;
      return this.own ?? this.store.list().drafts.find(({ bases }): boolean => bases[0] === fingerprint);
    } catch {
      // It is told when there is something to save.
      return undefined;
    }
  }

  save(text: string, title: string, fingerprint: string | undefined): void {
    const bases = [fingerprint, ...(this.own?.bases ?? []).filter((other): boolean => other !== fingerprint)];
    try {
      const work = { title, text, bases: bases.filter((base) => base !== undefined).slice(0, BASES_KEPT) };
      this.own = this.store.save(work, this.own);
      sessionStorage.setItem(OWN_DRAFT, this.own.id);
      this.trouble = undefined;
    } catch (error) {
      this.trouble = storageTrouble(error);
    }
  }

  /** What is saved next is another draft. */
  turnPage(): void {
    [this.own, this.trouble] = [undefined, undefined];
  }
}
