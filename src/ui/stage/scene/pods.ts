import type { PodDot, Tile } from '../model/types';
import { atOrigin, rect, text, type Glyph, type Rect, type Style } from './shapes';
import { CARD_WIDTH, NAMED_WIDTH } from './tile';

const STATES: Record<PodDot['state'], string> = {
  waiting: 'waiting for a Node',
  starting: 'starting',
  running: 'running',
  leaving: 'terminating',
};

function podStyle({ state }: PodDot, ink: string): Style {
  if (state === 'running') return { fill: ink };
  const faint = `color-mix(in srgb, ${ink} 30%, transparent)`;
  return state === 'leaving'
    ? { fill: faint, stroke: ink, dash: [0.5, 2.5] }
    : { fill: 'transparent', stroke: ink, strokeWidth: 1.5 };
}

/** A pod is a dot, and a DaemonSet's a square. It keeps its id, so it flies from the queue to its machine. */
export function podGlyph(pod: PodDot, place: Rect, ink: string): Glyph {
  const shapes = [rect('pod', atOrigin(place), pod.daemon ? 1 : place.width / 2, podStyle(pod, ink))];
  const { uid, key, name, state } = pod;
  return { id: uid, layer: 'pod', ...place, shapes, key, name, label: `Pod ${name}: ${STATES[state]}` };
}

/** One row along the foot of a tile, ending in a number if they do not all fit. */
export function podGlyphs(tile: Tile, place: Rect, ink: string): Glyph[] {
  if (tile.podCount === 0 || place.width < 20) return [];
  const [side, margin] = place.width >= CARD_WIDTH ? [10, 11] : place.width >= NAMED_WIDTH ? [6, 6] : [5, 4];
  const step = side + (side > 6 ? 3 : 2);
  const fits = Math.floor((place.width - 2 * margin + step - side) / step);
  const all = tile.podCount <= Math.min(fits, tile.pods.length);
  const shown = tile.pods.slice(0, all ? fits : Math.max(0, fits - Math.ceil(24 / step)));
  const y = place.y + (place.width >= NAMED_WIDTH ? place.height - side - margin * 0.75 : (place.height - side) / 2);
  const glyphs = shown.map((pod, index) =>
    podGlyph(pod, { x: place.x + margin + index * step, y, width: side, height: side }, ink),
  );
  if (all) return glyphs;
  const rest = `${shown.length > 0 ? '+' : ''}${tile.podCount - shown.length}`;
  const shapes = [
    text(
      'rest',
      { x: margin + shown.length * step, y: y - place.y + side / 2 + 3.5 },
      rest,
      { size: 10, weight: 600 },
      ink,
    ),
  ];
  return [...glyphs, { id: `${tile.uid}/pods`, layer: 'pod', ...place, shapes }];
}
