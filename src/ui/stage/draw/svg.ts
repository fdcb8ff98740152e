import { local, select, type Selection } from 'd3-selection';
import 'd3-transition';
import type { Key } from '../../../api/key';
import { LAYERS, type Glyph, type Shape } from '../scene/shapes';
import { tileShapes } from '../scene/tile';

const MOVE_MS = 450;
/** A tile that is gone leaves its outline for this long before the gap closes. */
const LINGER_MS = 320;

/** What these show is the cause, which comes before the effect. */
const PROMPT_LAYERS: readonly string[] = ['halo', 'mark'];

function easeCubicOut(progress: number): number {
  return 1 - (1 - progress) ** 3;
}

export interface Frame {
  glyphs: readonly Glyph[];
  nowMs: number;
  animate: boolean;
  selection?: Key;
  onSelect?(key: Key): void;
}

/** How one join moves things. */
interface Motion {
  durationMs: number;
  delayMs: number;
}

type Group = Selection<SVGGElement, Glyph, null, undefined>;

/** What each element was last told to become, so that a transition under way is not begun again. */
const target = local<string>();

function retargeted(element: Element, next: unknown): boolean {
  const signature = JSON.stringify(next);
  const changed = target.get(element) !== signature;
  target.set(element, signature);
  return changed;
}

function geometryOf(shape: Shape): Record<string, number | string> {
  if (shape.tag === 'rect')
    return { x: shape.x, y: shape.y, width: shape.width, height: shape.height, rx: shape.radius };
  return shape.tag === 'text' ? { x: shape.x, y: shape.y } : { transform: `translate(${shape.x},${shape.y})` };
}

function moveTo(element: SVGElement, attributes: Record<string, number | string>, motion: Motion | undefined): void {
  const still = select(element).interrupt('move');
  const moving =
    motion && still.transition('move').delay(motion.delayMs).duration(motion.durationMs).ease(easeCubicOut);
  for (const [name, value] of Object.entries(attributes))
    void (moving ? moving.attr(name, value) : still.attr(name, value));
}

function drawShape(element: SVGElement, shape: Shape, motion: Motion | undefined): void {
  const known = element.style.fill !== '';
  const drawn = select(element)
    .style('fill', shape.fill ?? 'none')
    .style('stroke', shape.stroke ?? 'none')
    .attr('stroke-width', shape.strokeWidth ?? null)
    .attr('stroke-dasharray', shape.dash?.join(' ') ?? null);
  if (shape.tag === 'path') drawn.attr('d', shape.d);
  if (shape.tag === 'text')
    drawn
      .text(shape.text)
      .attr('font-size', shape.size)
      .attr('font-weight', shape.weight ?? null)
      .attr('text-anchor', shape.anchor ?? null);
  const geometry = geometryOf(shape);
  if (retargeted(element, geometry) || !known) moveTo(element, geometry, known ? motion : undefined);
}

function describe(group: Group, { tile, key, label, layer }: Glyph, { selection, onSelect }: Frame): void {
  const button = key !== undefined && onSelect !== undefined;
  if (!retargeted(group.select('title').node() as Element, [key, label, tile?.phase, button, key === selection]))
    return;
  group
    .attr('data-machine', tile?.name ?? null)
    .attr('data-api', tile?.api ?? null)
    .attr('data-phase', tile?.phase ?? null)
    .attr('role', label ? (button ? 'button' : 'img') : null)
    .attr('aria-label', label ?? null)
    .attr('aria-hidden', label ? null : 'true')
    .attr('aria-pressed', button ? key === selection : null)
    .attr('tabindex', button ? (layer === 'pod' ? -1 : 0) : null)
    .style('pointer-events', label ? 'auto' : 'none')
    .on('click keydown', (event: MouseEvent | KeyboardEvent) => {
      if (!button || ('key' in event && event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      event.stopPropagation();
      onSelect(key);
    })
    .select('title')
    .text(label ?? '');
}

function drawGlyph(element: SVGGElement, glyph: Glyph, frame: Frame, motion: Motion | undefined): void {
  const group = select<SVGGElement, Glyph>(element);
  const body = group.select<SVGGElement>('g');
  const shapes = glyph.tile ? tileShapes(glyph.tile, glyph, frame.nowMs) : glyph.shapes;
  const transform = `translate(${glyph.x},${glyph.y})`;
  describe(group, glyph, frame);
  if (retargeted(element, transform))
    moveTo(element, { transform }, element.hasAttribute('transform') ? motion : undefined);
  if (!retargeted(body.node() as SVGGElement, shapes)) return;
  body
    .selectAll<SVGElement, Shape>('*')
    .data(shapes, ({ id, tag }) => `${tag} ${id}`)
    .join((enter) => enter.append(({ tag }): SVGElement => document.createElementNS('http://www.w3.org/2000/svg', tag)))
    .each((shape, index, elements) => drawShape(elements[index] as SVGElement, shape, motion));
}

/** A tile grows in its slot, a moment after its cause has lit up. */
function appear(element: SVGGElement, { layer, width, height }: Glyph, { delayMs, durationMs }: Motion): void {
  const shrunk = layer === 'tile' ? `translate(${width * 0.3},${height * 0.3}) scale(0.4)` : 'translate(0,0) scale(1)';
  select(element)
    .select('g')
    .attr('opacity', 0)
    .attr('transform', shrunk)
    .transition('appear')
    .delay(PROMPT_LAYERS.includes(layer) ? 0 : delayMs + 120)
    .duration(PROMPT_LAYERS.includes(layer) ? 150 : durationMs)
    .ease(easeCubicOut)
    .attr('opacity', 1)
    .attr('transform', 'translate(0,0) scale(1)');
}

/** What is gone is no machine any more, to a test or a screen reader: only its outline fades. */
function leave(element: SVGGElement, { layer }: Glyph, animate: boolean): void {
  const ghost = select(element);
  if (!animate || PROMPT_LAYERS.includes(layer)) return void ghost.remove();
  for (const name of ['data-machine', 'data-api', 'data-phase', 'role', 'aria-label', 'aria-pressed', 'tabindex'])
    ghost.attr(name, null);
  ghost.attr('class', 'ghost').attr('aria-hidden', 'true').style('pointer-events', 'none');
  if (layer === 'tile') ghost.select('g').selectAll(':not(:first-child)').remove();
  if (layer === 'tile') ghost.select('rect').style('fill', 'transparent').attr('stroke-dasharray', '3 5');
  // D3 removes an element only if no other transition is left on it.
  ghost
    .interrupt('move')
    .transition('leave')
    .delay(layer === 'tile' ? LINGER_MS : 0)
    .duration(200)
    .attr('opacity', 0)
    .remove();
}

/** Joins the glyphs to the drawing by id, so that each moves, appears or leaves. */
export function drawSvg(svg: SVGSVGElement, frame: Frame): void {
  const root = select(svg);
  const tiles = new Set(frame.glyphs.flatMap(({ id, tile }) => (tile ? [id] : [])));
  const leaving = root.selectAll<SVGGElement, Glyph>('[data-machine]').filter(({ id }) => !tiles.has(id));
  const animate = frame.animate && !root.select('.glyph').empty();
  const motion = animate ? { durationMs: MOVE_MS, delayMs: leaving.empty() ? 0 : LINGER_MS } : undefined;
  if (!animate) root.selectAll('.ghost').remove();
  root
    .selectAll('g.layer')
    .data(LAYERS)
    .join((enter) => enter.append('g').attr('class', 'layer'))
    .selectAll<SVGGElement, Glyph>('g.glyph')
    .data(
      (layer) => frame.glyphs.filter((glyph) => glyph.layer === layer),
      ({ id }) => id,
    )
    .join(
      (enter) =>
        enter
          .append('g')
          .attr('class', 'glyph')
          .call((group) => [group.append('title'), group.append('g')])
          .each((glyph, index, elements) => motion && appear(elements[index] as SVGGElement, glyph, motion)),
      (update) => update,
      (exit) => exit.each((glyph, index, elements) => leave(elements[index] as SVGGElement, glyph, animate)),
    )
    .each((glyph, index, elements) => drawGlyph(elements[index] as SVGGElement, glyph, frame, motion));
}
