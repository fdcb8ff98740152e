import type { Box, Chip } from '../model/types';
import type { Style } from './shapes';

export const INK = 'var(--text)';
export const MUTED = 'var(--text-muted)';
export const SURFACE = 'var(--surface)';
export const RAISED = 'var(--surface-raised)';
const SUNKEN = 'var(--surface-sunken)';
export const TRAY = `color-mix(in srgb, ${INK} 10%, ${RAISED})`;
export const SMALL_SLOT = `color-mix(in srgb, ${INK} 17%, ${RAISED})`;
export const BORDER = 'var(--border)';
export const STRONG_BORDER = 'var(--border-strong)';
export const ACCENT = 'var(--accent)';
export const ON_SOLID = '#fff';

const REVISION_HUES = 5;

export const TONES: Record<Chip['tone'], { ink: string; fill: string }> = {
  plain: { ink: INK, fill: TRAY },
  waiting: { ink: 'var(--waiting)', fill: 'var(--waiting-soft)' },
  alarm: { ink: 'var(--alarm)', fill: 'var(--alarm-soft)' },
};

/** A machine with no set has no revision, and so no hue. */
export function hueLine(hue: number | undefined): string {
  return hue === undefined ? STRONG_BORDER : `var(--revision-${(hue % REVISION_HUES) + 1})`;
}

/** Dark enough for white text in both themes. */
export function hueSolid(hue: number | undefined): string {
  const line = hueLine(hue);
  return `light-dark(color-mix(in srgb, ${line} 84%, #000), color-mix(in srgb, ${line} 48%, ${SURFACE}))`;
}

export function hueTint(hue: number | undefined, percent: number): string {
  return `color-mix(in srgb, ${hueLine(hue)} ${percent}%, ${SURFACE})`;
}

export function outlineOf(box: Box): Style {
  if (box.gone) return { fill: 'transparent', stroke: STRONG_BORDER, dash: [2, 5] };
  const fill =
    box.tier === 'pool' ? SURFACE : box.tier === 'deployment' || box.authority === 'paused' ? SUNKEN : RAISED;
  if (box.unseen) return { fill, stroke: TONES.alarm.ink, strokeWidth: 1.5, dash: [7, 6] };
  return { fill, stroke: box.authority === 'authoritative' ? STRONG_BORDER : BORDER };
}
