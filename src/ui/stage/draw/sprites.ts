import type { Tile } from '../model/types';
import type { Rect, Size } from '../scene/shapes';
import { showsTime, smallLookOf, tileShapes } from '../scene/tile';
import { stamp, type Pixels } from './pixels';
import { paint, type Colour } from './shape';

/** A corner mark stands out of its tile by less than this. */
const MARGIN = 6;

interface Sprite extends Pixels {
  /** In device pixels. */
  tileWidth: number;
  margin: number;
}

export interface PlacedTile {
  tile: Tile;
  /** On the screen. */
  place: Rect;
}

/** Where the sprites are put together. */
interface Sheet {
  image: ImageData;
  pixels: Pixels;
  canvas: OffscreenCanvas;
}

/** It is too large to make for each frame, or for each step of a zoom. */
let sheet: Sheet | undefined;

function pixelsOf({ width, height, data }: ImageData): Pixels {
  return { width, height, data: new Int32Array(data.buffer) };
}

function blankSheet({ width, height }: Size): Sheet {
  if (sheet?.pixels.width === width && sheet.pixels.height === height) sheet.pixels.data.fill(0);
  else {
    const image = new ImageData(width, height);
    sheet = { image, pixels: pixelsOf(image), canvas: new OffscreenCanvas(width, height) };
  }
  return sheet;
}

/**
 * A fleet's small tiles have only a few looks, so each is drawn once and then copied. The copying is done here, since
 * a call to the canvas costs many times what the pixels of one tile do.
 */
export class Sprites {
  private readonly byLook = new Map<string, Sprite>();
  private readonly byTile = new WeakMap<Tile, Sprite>();

  constructor(
    private readonly colour: Colour,
    private readonly density: number,
  ) {}

  /** Draws them all in one call, at whole device pixels. The context must have no transform. */
  draw(context: CanvasRenderingContext2D, tiles: readonly PlacedTile[], nowMs: number): void {
    if (tiles.length === 0) return;
    const { density } = this;
    const { image, pixels, canvas } = blankSheet(context.canvas);
    for (const { tile, place } of tiles) {
      const sprite = this.spriteOf(tile, place, nowMs);
      const { margin } = sprite;
      stamp(pixels, sprite, Math.round(place.x * density) - margin, Math.round(place.y * density) - margin);
    }
    canvas.getContext('2d')?.putImageData(image, 0, 0);
    context.drawImage(canvas, 0, 0);
  }

  private spriteOf(tile: Tile, size: Size, nowMs: number): Sprite {
    const tileWidth = Math.round(size.width * this.density);
    let sprite = this.byTile.get(tile);
    if (sprite?.tileWidth === tileWidth) return sprite;
    const look = `${smallLookOf(tile, nowMs)} ${tileWidth}`;
    sprite = this.byLook.get(look);
    if (!sprite) this.byLook.set(look, (sprite = this.make(tile, size, nowMs)));
    if (!showsTime(tile)) this.byTile.set(tile, sprite);
    return sprite;
  }

  private make(tile: Tile, size: Size, nowMs: number): Sprite {
    const { density } = this;
    const margin = Math.ceil(Math.min(MARGIN, size.width / 4) * density);
    const [width, height] = [Math.round(size.width * density), Math.round(size.height * density)];
    const canvas = new OffscreenCanvas(width + 2 * margin, height + 2 * margin);
    const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    context.setTransform(density, 0, 0, density, margin, margin);
    for (const shape of tileShapes(tile, { width: width / density, height: height / density }, nowMs))
      paint(context, shape, this.colour);
    return { ...pixelsOf(context.getImageData(0, 0, canvas.width, canvas.height)), tileWidth: width, margin };
  }
}
