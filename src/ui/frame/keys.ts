import { SPEEDS } from '../player/player.svelte';
import { compareMoments } from '../session/moment';
import type { Session } from '../session/session.svelte';
import { togglePanel } from './panels';
import { PANELS, VIEWS } from './registry';

export interface Shortcut {
  /** As `KeyboardEvent.key` spells it, after `Shift+` or `Ctrl+`. Ctrl stands for the Command key too. */
  key: string;
  does: string;
  run(session: Session): void;
}

function changeSpeed({ player }: Session, by: number): void {
  player.speed = SPEEDS[SPEEDS.findIndex((speed) => speed === player.speed) + by] ?? player.speed;
}

function seekFirstFinding(session: Session): void {
  const { findings = [], steps = [] } = session.run ?? {};
  const broken = steps.filter(({ held }) => held === false).map(({ decision }) => decision);
  const [first] = [...findings.map(({ moment }) => moment), ...broken].sort(compareMoments);
  if (first) session.seek(first);
}

export function focusSearch(): void {
  document.getElementById('gallery')?.scrollIntoView();
  document.querySelector<HTMLElement>('#gallery input')?.focus({ preventScroll: true });
}

export const PLAYBACK_KEYS: readonly Shortcut[] = [
  { key: ' ', does: 'Play or pause', run: ({ player }) => player.toggle() },
  { key: 'ArrowRight', does: 'Next change', run: ({ player }) => player.step(1) },
  { key: 'ArrowLeft', does: 'Previous change', run: ({ player }) => player.step(-1) },
  { key: 'Shift+ArrowRight', does: 'Next write', run: ({ player }) => player.step(1, true) },
  { key: 'Shift+ArrowLeft', does: 'Previous write', run: ({ player }) => player.step(-1, true) },
  { key: 'Home', does: 'Go to the start', run: (session) => session.run && session.seek(session.run.opening) },
  { key: 'End', does: 'Go to the end', run: (session) => session.run && session.seek(session.run.end) },
  { key: 'f', does: 'Go to the first finding', run: seekFirstFinding },
  { key: '+', does: 'Faster', run: (session) => changeSpeed(session, 1) },
  { key: '-', does: 'Slower', run: (session) => changeSpeed(session, -1) },
  { key: 'Ctrl+z', does: 'Undo', run: (session) => void session.undo() },
  { key: 'Ctrl+Shift+z', does: 'Redo', run: (session) => void session.redo() },
];

export const PLACE_KEYS: readonly Shortcut[] = [
  { key: '/', does: 'Search the scenarios', run: focusSearch },
  ...PANELS.flatMap((panel): Shortcut[] =>
    panel.key ? [{ key: panel.key, does: panel.title, run: (session) => togglePanel(session, panel) }] : [],
  ),
  ...VIEWS.flatMap(({ key, id, title }): Shortcut[] =>
    key
      ? [{ key, does: title, run: (session) => session.setParam('view', session.params.view === id ? undefined : id) }]
      : [],
  ),
];

function spell({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  if (ctrlKey || metaKey) return `Ctrl+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}`;
  return shiftKey && key.length > 1 ? `Shift+${key}` : key;
}

/** Whether the focused element has a use of its own for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || target.matches('[data-playback-keys]')) return false;
  if (target.closest('input, textarea, select, [contenteditable], dialog')) return true;
  // A variant that is chosen has nothing more to do.
  return key === ' ' && !!target.closest('button:not([data-variant][aria-pressed=true]), summary, [role=button]');
}

export function handleKey(event: KeyboardEvent, session: Session): void {
  if (event.defaultPrevented || event.altKey || isTaken(event)) return;
  // Not a shortcut, since the browser needs it too, to close a popover.
  if (event.key === 'Escape' && !document.querySelector(':popover-open')) session.selection = undefined;
  // A bare view has no panels and no way to other views, but for the list of keys and its own key.
  const bare = VIEWS.find(({ id, shape }) => id === session.pageView && shape === 'bare');
  const places = PLACE_KEYS.filter(({ key }) => !bare || key === '?' || key === bare.key);
  const shortcut = [...PLAYBACK_KEYS, ...places].find(({ key }) => key === spell(event));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run(session);
}
