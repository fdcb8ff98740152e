import type { Key } from '../../../api/key';
import type { Change } from '../model/types';
import type { Scene } from './arrange';
import { tagPiece } from './chip';
import { ACCENT, INK, MUTED, SURFACE } from './paint';
import { atOrigin, grown, rect, type Glyph, type Style } from './shapes';

export interface Attention {
  selection?: Key;
  /** Names that the reader points at. */
  highlighted: readonly string[];
  change?: Change;
}

function halo(id: string, around: Glyph, by: number, style: Style): Glyph {
  const out = around.layer === 'box' ? 0 : Math.min(by, around.width / 6);
  const place = grown(around, out);
  const [outline] = around.shapes;
  const radius = (outline?.tag === 'rect' ? outline.radius : Math.min(10, around.width / 6)) + out * 0.8;
  return { id: `${id}/${around.id}`, layer: 'halo', ...place, shapes: [rect('halo', atOrigin(place), radius, style)] };
}

/** The effect is ringed, and says who did what; the object whose controller acted has a dashed line. */
function changeMarks({ effect, cause, label }: Change, scene: Scene): Glyph[] {
  const find = (key: Key | undefined): Glyph | undefined =>
    scene.glyphs.find((glyph) => key !== undefined && glyph.key === key && glyph.layer !== 'pod');
  const [changed, causing] = [find(effect), find(cause)];
  const marks = causing ? [halo('cause', causing, 4, { stroke: MUTED, strokeWidth: 1.25, dash: [4, 4] })] : [];
  if (!changed) return marks;
  const tag = tagPiece('tag', label, { ink: SURFACE, fill: INK }, scene.width - 8);
  const centred =
    changed.layer === 'box' ? changed.x + changed.width - tag.width - 16 : changed.x + (changed.width - tag.width) / 2;
  const x = Math.max(4, Math.min(centred, scene.width - tag.width - 4));
  const y = changed.layer === 'box' ? changed.y - 9 : changed.y + changed.height + 1;
  const caption: Glyph = {
    id: `caption/${changed.id}`,
    layer: 'mark',
    x,
    y,
    width: tag.width,
    height: tag.height,
    shapes: tag.shapes,
  };
  return [...marks, halo('effect', changed, 4, { stroke: INK, strokeWidth: 1.5 }), caption];
}

/** What lies over the scene: the last change, what the reader points at, and the selection. */
export function marksOn(scene: Scene, { selection, highlighted, change }: Attention): Glyph[] {
  const glow = { fill: `color-mix(in srgb, ${ACCENT} 10%, transparent)`, stroke: ACCENT, strokeWidth: 2, dash: [5, 4] };
  const ring = { stroke: ACCENT, strokeWidth: 2.5 };
  const isSelected = ({ key }: Glyph): boolean => !!selection && key === selection;
  return [
    ...(change ? changeMarks(change, scene) : []),
    ...scene.glyphs
      .filter((glyph) => isSelected(glyph) || (glyph.name && highlighted.includes(glyph.name)))
      .map((glyph) => (isSelected(glyph) ? halo('selection', glyph, 4, ring) : halo('highlight', glyph, 4, glow))),
  ];
}
