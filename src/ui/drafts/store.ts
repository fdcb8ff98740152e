const PREFIX = 'machine-playground.draft.';
const VERSION = 1;

/** A scenario's text as it was typed, whether or not it runs. Each draft has a storage key of its own. */
export interface SavedDraft {
  id: string;
  title: string;
  text: string;
  savedAt: number;
  /** Fingerprints of the scenarios that were last on the stage beside it, newest first. */
  bases: string[];
}

type Shelf = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

function parse(id: string, stored: string | null): SavedDraft | undefined {
  try {
    const { version, title, text, savedAt, bases } = JSON.parse(stored ?? '');
    const whole = typeof title === 'string' && typeof text === 'string' && Array.isArray(bases);
    return version === VERSION && whole && Number.isFinite(savedAt) ? { id, title, text, savedAt, bases } : undefined;
  } catch {
    return undefined;
  }
}

/** Every method throws if the browser denies storage, and `save` also if it is full. */
export class DraftStore {
  constructor(private readonly shelf: () => Shelf = (): Shelf => localStorage) {}

  read(id: string): SavedDraft | undefined {
    return parse(id, this.shelf().getItem(PREFIX + id));
  }

  /** Newest first. What is damaged, or comes from a later release, is counted and left as it is. */
  list(): { drafts: SavedDraft[]; unreadable: number } {
    const shelf = this.shelf();
    const keys = Array.from({ length: shelf.length }, (_, index): string => shelf.key(index) ?? '');
    const ids = keys.filter((key): boolean => key.startsWith(PREFIX)).map((key): string => key.slice(PREFIX.length));
    const drafts = ids.flatMap((id) => this.read(id) ?? []).sort((a, b): number => b.savedAt - a.savedAt);
    return { drafts, unreadable: ids.length - drafts.length };
  }

  /** Replaces `previous` only if nobody has changed it since. Otherwise the work becomes a new draft. */
  save(work: Omit<SavedDraft, 'id' | 'savedAt'>, previous?: SavedDraft): SavedDraft {
    const untouched = previous && this.read(previous.id)?.text === previous.text;
    const id = untouched ? previous.id : crypto.getRandomValues(new BigUint64Array(1)).join('');
    const saved = { ...work, savedAt: Date.now() };
    this.shelf().setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...saved }));
    return { id, ...saved };
  }

  remove(id: string): void {
    this.shelf().removeItem(PREFIX + id);
  }
}

export function storageTrouble(error: unknown): string {
  return (error as Error).name === 'QuotaExceededError'
    ? 'The browser’s storage is full.'
    : 'The browser gives this page no storage.';
}
