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

/** A class, so that the label costs nothing until it is read. */
class BoxGlyph implements Glyph {
  readonly layer = 'box';
  readonly id: string;
  readonly key: Box['key'];
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;

  constructor(
    private readonly box: Box,
    frame: Rect,
    readonly shapes: Shape[],
  ) {
    ({ uid: this.id, key: this.key, name: this.name } = box);
    ({ x: this.x, y: this.y, width: this.width, height: this.height } = frame);
  }

  get label(): string {
    return boxLabel(this.box);
  }
}

export function boxGlyph(box: Box, frame: Rect, shapes: Shape[]): Glyph {
  return new BoxGlyph(box, frame, shapes);
}
