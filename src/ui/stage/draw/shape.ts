import type { Shape } from '../scene/shapes';

export const FONT_FAMILY = "'Inter Variable', Inter, system-ui, sans-serif";

/** Turns a CSS colour into one that a canvas can use. */
export type Colour = (css: string) => string;

export function paint(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  shape: Shape,
  colour: Colour,
): void {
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
  if (shape.tag === 'rect') {
    context.beginPath();
    context.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius);
    if (shape.fill) context.fill();
    if (shape.stroke) context.stroke();
    return;
  }
  const outline = new Path2D(shape.d);
  context.translate(shape.x, shape.y);
  if (shape.fill) context.fill(outline);
  if (shape.stroke) context.stroke(outline);
  context.translate(-shape.x, -shape.y);
}
