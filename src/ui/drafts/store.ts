import type { Scenario } from '../../scenario/format';
import { randomId } from '../kit/random-id';

const PREFIX = 'machine-playground.draft.';
const VERSION = 1;

/** A scenario's text as it was typed, whether or not it runs. Each draft has a storage key of its own. */
export interface SavedDraft {
  id: string;
  title: string;
  text: string;
  savedAt: number;
  /** The first is the fingerprint of the scenario that was on the stage beside it. */
  bases: string[];
  variant?: string;
  /** The stage was changed while the text had an error: the scenario that the text began from, and what it became. */
  clicks?: { base: Scenario; scenario: Scenario };
}

type Shelf = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

function parse(id: string, stored: string | null): SavedDraft | undefined {
  try {
    const { version, ...draft } = JSON.parse(stored ?? '');
    const whole = typeof draft.title === 'string' && typeof draft.text === 'string' && Array.isArray(draft.bases);
    return version === VERSION && whole && Number.isFinite(draft.savedAt) ? { ...draft, id } : undefined;
  } catch {
    return undefined;
  }
}

/** Every method throws if the browser denies storage, and `save` also if it is full. */
export class DraftStore {
  constructor(private readonly shelf: () => Shelf = () => localStorage) {}

  read(id: string): SavedDraft | undefined {
    return parse(id, this.shelf().getItem(PREFIX + id));
  }

  /** Newest first. What is damaged, or comes from a later release, is counted and left as it is. */
  list(): { drafts: SavedDraft[]; unreadable: number } {
    const shelf = this.shelf();
    const keys = Array.from({ length: shelf.length }, (_, index) => shelf.key(index) ?? '');
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const drafts = ids.flatMap((id) => this.read(id) ?? []).sort((a, b) => b.savedAt - a.savedAt);
    return { drafts, unreadable: ids.length - drafts.length };
  }

  /** Replaces `previous` only if nobody has changed it since. Otherwise the work becomes a new draft. */
  save(work: Omit<SavedDraft, 'id' | 'savedAt'>, previous: { id: string; savedAt?: number }): SavedDraft {
    const there = this.read(previous.id);
    const id = !there || there.savedAt === previous.savedAt ? previous.id : randomId();
    const saved = { ...work, savedAt: Math.max(Date.now(), (there?.savedAt ?? 0) + 1) };
    this.shelf().setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...saved }));
    return { id, ...saved };
  }

  remove(id: string): void {
    this.shelf().removeItem(PREFIX + id);
  }
}

export function storageTrouble(error: unknown): string {
  return error instanceof Error && error.name === 'QuotaExceededError'
    ? 'The browser’s storage is full.'
    : 'The browser gives this page no storage.';
}
