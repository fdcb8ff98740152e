/** Pixels as `ImageData` has them, one number each. */
export interface Pixels {
  width: number;
  height: number;
  /** Signed, which an engine keeps in a register. */
  data: Int32Array;
}

const OPAQUE = 255;

/** Neither is premultiplied. */
function over(top: number, under: number): number {
  const topShare = top >>> 24;
  const underShare = ((under >>> 24) * (OPAQUE - topShare)) / OPAQUE;
  const alpha = topShare + underShare;
  let mixed = Math.round(alpha) << 24;
  for (let shift = 0; shift < 24; shift += 8)
    mixed |= Math.round((((top >>> shift) & 255) * topShare + ((under >>> shift) & 255) * underShare) / alpha) << shift;
  return mixed;
}

/** Lays a small picture over a large one, as far as it lies within it. */
export function stamp(sheet: Pixels, sprite: Pixels, left: number, top: number): void {
  const { data: to, width: sheetWidth } = sheet;
  const { data: from, width } = sprite;
  const firstColumn = Math.max(0, -left);
  const columns = Math.min(width, sheetWidth - left);
  const rows = Math.min(sprite.height, sheet.height - top);
  for (let row = Math.max(0, -top); row < rows; row++) {
    const start = (top + row) * sheetWidth + left;
    for (let column = firstColumn; column < columns; column++) {
      const pixel = from[row * width + column] as number;
      if (pixel === 0) continue;
      const under = to[start + column] as number;
      to[start + column] = under === 0 ? pixel : over(pixel, under);
    }
  }
}
