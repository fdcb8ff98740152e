import type { Component } from 'svelte';
import type { Session } from '../session/session.svelte';

interface Entry<Props extends Record<string, unknown>> {
  /** As links spell it. */
  id: string;
  title: string;
  /** From `@lucide/svelte/icons/…`. */
  icon: Component;
  /** Lower comes first. */
  order: number;
  /** A key that opens it, as `KeyboardEvent.key` spells it. */
  key?: string;
  /** A dynamic import, so that its code is fetched when it is first opened. */
  load(): Promise<{ default: Component<Props> | Component<Record<string, never>> }>;
}

/** The default export of a `*.panel.ts` file. It is shown only while the session has a run. */
export interface Panel extends Entry<{ session: Session }> {
  /** `side` is a narrow column as tall as the stage, and scrolls. `below` is as wide as the page. */
  place: 'side' | 'below';
  /** It opens by itself when something is selected. */
  opensOnSelection?: boolean;
}

/** The default export of a `*.view.ts` file. It may be shown before the session has a run. */
export interface View extends Entry<{ session: Session; close: () => void }> {
  /** A `page` takes the place of all under the top bar; a `bare` one of that too. A dialog gets its frame and title. */
  shape: 'page' | 'bare' | 'dialog' | 'wide-dialog';
  /** Without one, only its key or `setParam('view', id)` opens it. */
  menu?: 'tools' | 'share' | 'help';
  /** It also gets a button in the top bar, where there is room, with this word. */
  barLabel?: string;
  /** It also gets a button beside the tabs, with these words. */
  headingLabel?: string;
  /** A few words for the menu. */
  hint?: string;
}
