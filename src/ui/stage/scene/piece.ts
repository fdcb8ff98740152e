import { shifted, text, type Control, type Font, type Point, type Shape, type Size } from './shapes';
import { widthOf, wrapped } from './text';

/** A small part of a glyph, drawn at the origin. */
export interface Piece extends Size {
  shapes: Shape[];
  controls?: Control[];
}

const LINE_HEIGHT = 18;

/** Splits things into rows no wider than `width`. */
export function rowsOf<T extends Size>(items: readonly T[], width: number, gap: number): T[][] {
  const rows: T[][] = [];
  let used = 0;
  for (const item of items) {
    if (rows.length === 0 || used + gap + item.width > width + 0.5) {
      rows.push([]);
      used = -gap;
    }
    rows.at(-1)?.push(item);
    used += gap + item.width;
  }
  return rows;
}

export function tallest(items: readonly Size[]): number {
  return Math.max(0, ...items.map(({ height }) => height));
}

export function combined(parts: readonly [Piece, Point][]): Piece {
  return {
    width: Math.max(0, ...parts.map(([{ width }, { x }]) => x + width)),
    height: Math.max(0, ...parts.map(([{ height }, { y }]) => y + height)),
    shapes: parts.flatMap(([{ shapes }, at]) => shifted(shapes, at)),
    controls: parts.flatMap(([{ controls = [] }, at]) => shifted(controls, at)),
  };
}

/** Sets pieces like words in a paragraph. */
export function flowed(pieces: readonly Piece[], width: number, gap: Point = { x: 8, y: 4 }): Piece {
  const parts: [Piece, Point][] = [];
  let y = 0;
  for (const row of rowsOf(pieces, width, gap.x)) {
    let x = 0;
    for (const piece of row) {
      parts.push([piece, { x, y: y + (tallest(row) - piece.height) / 2 }]);
      x += piece.width + gap.x;
    }
    y += tallest(row) + gap.y;
  }
  return combined(parts);
}

export function stacked(pieces: readonly Piece[], gap: number = 4): Piece {
  return flowed(
    pieces.filter(({ height }) => height > 0),
    0,
    { x: 1, y: gap },
  );
}

export function paragraph(id: string, words: string, font: Font, fill: string, width: number): Piece {
  const lines = wrapped(words, font, width);
  return {
    width: Math.max(...lines.map((line) => widthOf(line, font))),
    height: lines.length * LINE_HEIGHT,
    shapes: lines.map((line, index) => text(`${id}-${index}`, { x: 0, y: 13 + index * LINE_HEIGHT }, line, font, fill)),
  };
}
