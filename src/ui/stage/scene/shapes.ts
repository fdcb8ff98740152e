import type { Key } from '../../../api/key';
import type { Offer, Tile } from '../model/types';

// A scene is a flat list of glyphs made of three shapes, so that SVG, canvas and export all draw the same picture.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

/** Colours are CSS, and may use the page's tokens. */
export interface Style {
  fill?: string;
  stroke?: string;
  strokeWidth?: number;
  dash?: number[];
}

export interface Font {
  size: number;
  weight?: number;
}

/** `id` is unique within its glyph, so that a shape can move and change instead of being replaced. */
export type Shape = { id: string } & Point &
  Style &
  (
    | ({ tag: 'rect'; radius: number } & Size)
    | { tag: 'path'; d: string }
    | ({ tag: 'text'; text: string; anchor?: 'middle' | 'end' } & Font)
  );

/** From back to front. */
export const LAYERS = ['box', 'slot', 'halo', 'tile', 'pod', 'mark'] as const;

export interface Glyph extends Rect {
  id: string;
  layer: (typeof LAYERS)[number];
  /** Relative to its corner. A tile has none: they depend on the time and the zoom. */
  shapes: Shape[];
  tile?: Tile;
  /** What a click selects. */
  key?: Key;
  name?: string;
  /** For screen readers, and the tooltip. With a key, the glyph takes the focus. */
  label?: string;
}

/** A button that lies over the drawing. */
export interface Control extends Rect {
  id: string;
  offer: Offer;
  /** The name of the box that it is on. */
  subject: string;
}

/** Where blocks are drawn to. */
export interface Sheet {
  glyphs: Glyph[];
  controls: Control[];
}

export function rect(id: string, { x, y, width, height }: Rect, radius: number, style: Style): Shape {
  return { tag: 'rect', id, x, y, width, height, radius, ...style };
}

export function path(id: string, { x, y }: Point, d: string, style: Style): Shape {
  return { tag: 'path', id, x, y, d, ...style };
}

/** The point is on the baseline. */
export function text(
  id: string,
  { x, y }: Point,
  words: string,
  font: Font,
  fill: string,
  anchor?: 'middle' | 'end',
): Shape {
  return { tag: 'text', id, x, y, text: words, ...font, fill, anchor };
}

export function atOrigin({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function shifted<T extends Point>(items: readonly T[], by: Point): T[] {
  return items.map((item): T => ({ ...item, x: item.x + by.x, y: item.y + by.y }));
}
