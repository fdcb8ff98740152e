import { LAYERS, type Glyph, type Point, type Rect, type Shape } from '../scene/shapes';
import { NAMED_WIDTH, tileShapes } from '../scene/tile';
import { paint, type Colour } from './shape';
import { Sprites, type PlacedTile } from './sprites';

const LARGEST_TEXT = 24;
/** Smaller text is left out. */
const SMALLEST_TEXT = 5.5;

export interface Camera extends Point {
  /** Pixels to a unit of the scene. */
  k: number;
}

export interface CanvasFrame {
  glyphs: readonly Glyph[];
  nowMs: number;
  camera: Camera;
  /** Device pixels to a pixel. */
  density: number;
  colour: Colour;
  /** To keep from frame to frame, while the colours and the density stay. */
  sprites?: Sprites;
}

/** Zooming in makes no line thicker on the screen, and no text larger than a heading. */
function restrained(shape: Shape, zoom: number): Shape {
  if (zoom <= 1) return shape;
  if (shape.tag === 'text') return { ...shape, size: Math.min(shape.size, LARGEST_TEXT / zoom) };
  return { ...shape, strokeWidth: (shape.strokeWidth ?? 1) / zoom, dash: shape.dash?.map((length) => length / zoom) };
}

/** Draws what is in view. A tile is drawn for its size on the screen, so zooming in reveals its name and marks. */
export function drawCanvas(canvas: HTMLCanvasElement, frame: CanvasFrame): void {
  const { glyphs, nowMs, camera, density, colour, sprites = new Sprites(colour, density) } = frame;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  if (canvas.width === 0 || canvas.height === 0) return;
  const [right, bottom] = [canvas.width / density, canvas.height / density];
  // This turns ligatures off, as on the SVG stage.
  context.textRendering = 'optimizeSpeed';
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (const layer of LAYERS) {
    const small: PlacedTile[] = [];
    for (const glyph of glyphs) {
      if (glyph.layer !== layer) continue;
      const place = onScreen(glyph, camera);
      const { x, y, width, height } = place;
      if (x + width < 0 || y + height < 0 || x > right || y > bottom) continue;
      if (glyph.tile && width < NAMED_WIDTH) {
        small.push({ tile: glyph.tile, place });
        continue;
      }
      const zoom = glyph.tile || layer === 'mark' ? 1 : camera.k;
      context.setTransform(density * zoom, 0, 0, density * zoom, x * density, y * density);
      for (const shape of glyph.tile ? tileShapes(glyph.tile, place, nowMs) : glyph.shapes)
        if (shape.tag !== 'text' || shape.size * zoom >= SMALLEST_TEXT) paint(context, restrained(shape, zoom), colour);
    }
    context.resetTransform();
    sprites.draw(context, small, nowMs);
  }
}

export function onScreen({ x, y, width, height }: Rect, camera: Camera): Rect {
  const { k } = camera;
  return { x: camera.x + x * k, y: camera.y + y * k, width: width * k, height: height * k };
}
