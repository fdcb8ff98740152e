import { plural } from '../../../engine/rule';
import type { Box, Chip, Tile } from '../model/types';
import type { Glyph, Rect, Shape } from './shapes';
import { phaseWord } from './tile';

// What a screen reader says, and a tooltip shows. It leaves out nothing that a small tile has no room for.

function told(chips: readonly (Chip | undefined)[]): string[] {
  return chips.flatMap((chip) => (chip ? [chip.detail ? `${chip.label} (${chip.detail})` : chip.label] : []));
}

export function tileLabel(tile: Tile, box: Box, surplus: boolean): string {
  return [
    `${tile.name}: ${phaseWord(tile)}`,
    `${box.apiName} Machine${box.kind === 'Loose' ? '' : ` in ${box.name}`}`,
    tile.instanceType,
    tile.authority,
    surplus && 'surplus',
    tile.podCount > 0 && plural(tile.podCount, 'pod'),
    ...told([tile.flag, ...tile.chips]),
  ]
    .filter(Boolean)
    .join(', ');
}

function boxLabel(box: Box): string {
  if (box.kind === 'Loose') return box.name;
  return [
    `${box.name}: ${box.tier === 'pool' ? '' : `${box.apiName} `}${box.kind}`,
    ...box.notes,
    box.authority,
    box.wanted !== undefined && `${box.wanted} wanted`,
    ...box.counts.map(({ label, actual, reported }) => `${label} ${actual} (reported ${reported ?? 'nothing'})`),
    box.caveat?.detail,
    ...told(box.chips),
  ]
    .filter(Boolean)
    .join(', ');
}

export function boxGlyph(box: Box, { x, y, width, height }: Rect, shapes: Shape[]): Glyph {
  return { id: box.uid, layer: 'box', x, y, width, height, shapes, key: box.key, name: box.name, label: boxLabel(box) };
}
