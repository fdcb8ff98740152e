const MARGIN = 8;
/** With less room than this below its anchor, a popover goes above it. */
const ROOM = 180;

/** Puts an open popover by its anchor, inside the window. */
export function placeUnder(popover: HTMLElement, anchor: HTMLElement): void {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - popover.offsetWidth - MARGIN;
  const above = innerHeight - bottom < ROOM;
  popover.style.left = `${Math.max(MARGIN, Math.min(left, furthest))}px`;
  popover.style.top = above ? 'auto' : `${bottom + MARGIN}px`;
  popover.style.bottom = above ? `${innerHeight - top + MARGIN}px` : 'auto';
}
