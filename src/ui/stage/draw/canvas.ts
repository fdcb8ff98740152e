import { LAYERS, type Glyph, type Point, type Rect, type Shape } from '../scene/shapes';
import { tileShapes } from '../scene/tile';

export const FONT_FAMILY = "'Inter Variable', Inter, system-ui, sans-serif";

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
  colour(css: string): string;
}

function paint(context: CanvasRenderingContext2D, shape: Shape, colour: CanvasFrame['colour']): void {
  if (shape.fill) context.fillStyle = colour(shape.fill);
  if (shape.tag === 'text') {
    context.font = `${shape.weight ?? 400} ${shape.size}px ${FONT_FAMILY}`;
    context.textAlign = shape.anchor === 'middle' ? 'center' : (shape.anchor ?? 'start');
    return context.fillText(shape.text, shape.x, shape.y);
  }
  if (shape.stroke) {
    context.strokeStyle = colour(shape.stroke);
    context.lineWidth = shape.strokeWidth ?? 1;
    context.setLineDash(shape.dash ?? []);
    // Dots are dashes of almost no length, which only their caps make visible.
    context.lineCap = shape.tag === 'path' || (shape.dash?.[0] ?? 1) < 1 ? 'round' : 'butt';
  }
  // Plain rectangles cost a third of rounded ones, and at this size look the same.
  if (shape.tag === 'rect' && shape.radius < 4) {
    if (shape.fill) context.fillRect(shape.x, shape.y, shape.width, shape.height);
    if (shape.stroke) context.strokeRect(shape.x, shape.y, shape.width, shape.height);
    return;
  }
  const outline = new Path2D();
  if (shape.tag === 'rect') outline.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius);
  else outline.addPath(new Path2D(shape.d), { e: shape.x, f: shape.y });
  if (shape.fill) context.fill(outline);
  if (shape.stroke) context.stroke(outline);
}

/** Keeps a line as thick on the screen at any zoom. */
function thinned(shape: Shape, zoom: number): Shape {
  return { ...shape, strokeWidth: (shape.strokeWidth ?? 1) / zoom, dash: shape.dash?.map((length) => length / zoom) };
}

/** Draws what is in view. A tile is drawn for its size on the screen, so zooming in reveals its name and marks. */
export function drawCanvas(canvas: HTMLCanvasElement, { glyphs, nowMs, camera, density, colour }: CanvasFrame): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  // This turns ligatures off, as on the SVG stage.
  context.textRendering = 'optimizeSpeed';
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (const layer of LAYERS) {
    for (const glyph of glyphs) {
      if (glyph.layer !== layer) continue;
      const { x, y, width, height } = onScreen(glyph, camera);
      if (x + width < 0 || y + height < 0 || x * density > canvas.width || y * density > canvas.height) continue;
      const scale = density * (glyph.tile || layer === 'mark' ? 1 : camera.k);
      context.setTransform(scale, 0, 0, scale, x * density, y * density);
      const shapes = glyph.tile ? tileShapes(glyph.tile, { width, height }, nowMs) : glyph.shapes;
      for (const shape of shapes) paint(context, layer === 'halo' ? thinned(shape, camera.k) : shape, colour);
    }
  }
}

export function onScreen({ x, y, width, height }: Rect, camera: Camera): Rect {
  const { k } = camera;
  return { x: camera.x + x * k, y: camera.y + y * k, width: width * k, height: height * k };
}
