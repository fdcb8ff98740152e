import { select } from 'd3-selection';
import { download } from '../../kit/download';
import { SURFACE } from '../scene/paint';
import type { Glyph, Size } from '../scene/shapes';
import { drawCanvas } from './canvas';
import { colourResolver } from './colours';
import { FONT_FAMILY } from './shape';
import { drawSvg } from './svg';

/** The longest side that every browser's canvas can have. */
const LONGEST_PNG_SIDE = 8192;

export interface Picture extends Size {
  glyphs: readonly Glyph[];
  nowMs: number;
}

function asSvg({ glyphs, nowMs, width, height }: Picture, colour: (css: string) => string): Blob {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const root = select(svg).attr('viewBox', `0 0 ${width} ${height}`).attr('width', width).attr('height', height);
  root.attr('font-family', FONT_FAMILY).attr('stroke-linecap', 'round').attr('stroke-linejoin', 'round');
  root.append('rect').attr('width', width).attr('height', height).style('fill', SURFACE);
  drawSvg(svg, { glyphs, nowMs, animate: false });
  for (const element of svg.querySelectorAll<SVGElement>('[style]')) {
    for (const part of ['fill', 'stroke'] as const) {
      const css = element.style[part];
      if (css) element.setAttribute(part, css === 'none' ? css : colour(css));
    }
    element.removeAttribute('style');
  }
  root.style('font-variant-ligatures', 'none');
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}

function asPng({ glyphs, nowMs, width, height }: Picture, colour: (css: string) => string): Promise<Blob | null> {
  const density = Math.min(2, LONGEST_PNG_SIDE / Math.max(width, height));
  const canvas = Object.assign(document.createElement('canvas'), { width: width * density, height: height * density });
  const ground = { tag: 'rect', id: 'ground', x: 0, y: 0, width, height, radius: 0, fill: SURFACE } as const;
  const backdrop: Glyph = { ...ground, layer: 'box', shapes: [ground] };
  drawCanvas(canvas, { glyphs: [backdrop, ...glyphs], nowMs, camera: { x: 0, y: 0, k: 1 }, density, colour });
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** Saves a file that needs nothing from the page, in the colours that `themed` has now. */
export async function savePicture(
  picture: Picture,
  format: 'svg' | 'png',
  name: string,
  themed: HTMLElement,
): Promise<void> {
  const content = await (format === 'svg' ? asSvg : asPng)(picture, colourResolver(themed));
  if (content) download(`${name}.${format}`, content);
}
