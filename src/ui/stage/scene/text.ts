import type { Font } from './shapes';

// Widths are estimated from Inter's, so that a layout needs no page and does not move when the font arrives.

const WIDTHS: readonly [string, number][] = [
  ["ijlI.,:;'|!·", 0.27],
  [' \u00a0', 0.28],
  ['ftr()/', 0.38],
  ['-1', 0.46],
  ['cskvxyz', 0.55],
  ['mwMW%…→', 0.89],
  ['ABCDGHKNOQRUVXY', 0.71],
];
const USUAL_WIDTH = 0.605;
/** By UTF-16 code, since this is the layout's innermost loop. */
const WIDTH_OF = new Float64Array(0x2200).fill(USUAL_WIDTH);
for (const [letters, width] of WIDTHS) for (const letter of letters) WIDTH_OF[letter.charCodeAt(0)] = width;

export function widthOf(words: string, { size, weight = 400 }: Font): number {
  let ems = 0;
  for (let index = 0; index < words.length; index++) ems += WIDTH_OF[words.charCodeAt(index)] ?? USUAL_WIDTH;
  return ems * size * (1 + (weight - 400) / 6000);
}

/** Cut to a width: at its end, or for a name, whose end matters most, in the middle. */
export function fitted(words: string, font: Font, width: number, cut: 'end' | 'middle' = 'end'): string {
  if (widthOf(words, font) <= width + 0.5) return words;
  for (let kept = Math.min(words.length - 1, Math.ceil(width / (font.size * 0.3))); kept > 0; kept--) {
    const tail = cut === 'middle' ? Math.ceil(kept * 0.6) : 0;
    const short = `${words.slice(0, kept - tail).trimEnd()}…${words.slice(words.length - tail)}`;
    if (widthOf(short, font) <= width) return short;
  }
  return '';
}

export function wrapped(words: string, font: Font, width: number): string[] {
  const lines: string[] = [];
  for (const word of words.split(' ')) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(joined, font) <= width) lines[lines.length - 1] = joined;
    else lines.push(fitted(word, font, width, 'middle'));
  }
  return lines;
}
