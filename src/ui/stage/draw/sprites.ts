import type { Tile } from '../model/types';
import type { Size } from '../scene/shapes';
import { smallLookOf, tileShapes } from '../scene/tile';
import { paint, type Colour } from './shape';

/** A corner mark stands out of its tile by less than this. */
const MARGIN = 6;

/** A fleet's small tiles have only a few looks, so each is drawn once and then copied. */
export class Sprites {
  private readonly drawn = new Map<string, ImageBitmap>();

  constructor(
    private readonly colour: Colour,
    private readonly density: number,
  ) {}

  /** At whole device pixels, which keeps a copy cheap and sharp. The context must have no transform. */
  draw(context: CanvasRenderingContext2D, tile: Tile, place: Size & { x: number; y: number }, nowMs: number): void {
    const { density, drawn } = this;
    const id = `${smallLookOf(tile, nowMs)} ${Math.round(place.width * density)}`;
    let sprite = drawn.get(id);
    if (!sprite) drawn.set(id, (sprite = this.make(tile, place, nowMs)));
    const margin = this.marginOf(place);
    context.drawImage(sprite, Math.round(place.x * density) - margin, Math.round(place.y * density) - margin);
  }

  private marginOf({ width }: Size): number {
    return Math.ceil(Math.min(MARGIN, width / 4) * this.density);
  }

  private make(tile: Tile, size: Size, nowMs: number): ImageBitmap {
    const { density } = this;
    const margin = this.marginOf(size);
    const [width, height] = [Math.round(size.width * density), Math.round(size.height * density)];
    const sprite = new OffscreenCanvas(width + 2 * margin, height + 2 * margin);
    const context = sprite.getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.setTransform(density, 0, 0, density, margin, margin);
    for (const shape of tileShapes(tile, { width: width / density, height: height / density }, nowMs))
      paint(context, shape, this.colour);
    return sprite.transferToImageBitmap();
  }
}
