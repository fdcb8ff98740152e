import type { Caveat } from '../../../engine/rule';
import type { Box, Count } from '../model/types';
import type { Wording } from './look';
import { BORDER, INK, MUTED, TONES } from './paint';
import { stacked, type Piece } from './piece';
import { path, rect, text, type Shape } from './shapes';
import { widthOf } from './text';

const FONT = { size: 12 };
const STRONG = { size: 12.5, weight: 650 };
const HEADING = { size: 10.5 };
const [LABELS_WIDTH, COLUMN_WIDTH] = [54, 56];

const TABLE_HEIGHT = 51;

function disagrees({ actual, reported }: Count): boolean {
  return reported !== undefined && reported !== actual;
}

function showsReport(counts: readonly Count[], { reports }: Wording): boolean {
  return reports === 'always' || (reports === 'when-wrong' && counts.some(disagrees));
}

/** `3 machines · reports 3`. Both forms are as wide, so that a box keeps still while its status catches up. */
export function countLine(count: Count, look: Wording): Piece {
  const { label, actual, reported } = count;
  const truth = `${actual} ${actual === 1 ? label.slice(0, -1) : label}`;
  const claim = reported === undefined ? '· no status' : `${disagrees(count) ? '≠' : '·'} reports ${reported}`;
  const x = widthOf(truth, FONT) + (disagrees(count) ? 4 : -2);
  const width = widthOf(claim.replace(/\d/g, '0'), FONT) + 12;
  const shapes = [text('truth', { x: 0, y: 13 }, truth, FONT, INK)];
  const shown = showsReport([count], look);
  if (shown && disagrees(count))
    shapes.push(rect('differs', { x, y: 0, width, height: 18 }, 9, { fill: TONES.waiting.fill }));
  if (shown) shapes.push(text('claim', { x: x + 5, y: 13 }, claim, FONT, disagrees(count) ? TONES.waiting.ink : MUTED));
  return {
    width: widthOf(`${actual} ${label} ≠ reports ${actual}`.replace(/\d/g, '0'), FONT) + 12,
    height: 18,
    shapes,
  };
}

/** A true count alone, in the place that it has in the table. */
function figure({ label, actual }: Count, index: number): Shape[] {
  const x = LABELS_WIDTH + (index + 0.5) * COLUMN_WIDTH;
  return [
    text(label, { x, y: 10 }, label, HEADING, MUTED, 'middle'),
    text(`${label}-true`, { x, y: 37 }, String(actual), { size: 22, weight: 600 }, INK, 'middle'),
  ];
}

/** Under the reported counts, where each came from. */
function caveatPiece({ label, sources }: Caveat, width: number): Piece {
  const { ink } = TONES.alarm;
  const brace = (id: string, column: number, span: number, words: string): Shape[] => {
    const [x, reach] = [LABELS_WIDTH + column * COLUMN_WIDTH + 5, span * COLUMN_WIDTH - 10];
    return [
      path(`${id}-brace`, { x, y: 2 }, `M0 0v3h${reach}v-3`, { stroke: ink }),
      text(id, { x: x + reach / 2, y: 17 }, words, HEADING, ink, 'middle'),
    ];
  };
  const shapes = [
    ...[...new Set(sources)].flatMap((words, index) => {
      const first = sources.indexOf(words);
      return brace(`source-${index}`, first, sources.lastIndexOf(words) - first + 1, words);
    }),
    text('caveat', { x: width, y: 33 }, label, STRONG, ink, 'end'),
  ];
  return { width, height: 37, shapes };
}

/** The true counts above the reported ones. */
export function countTable({ counts, caveat }: Box, look: Wording): Piece {
  const width = LABELS_WIDTH + counts.length * COLUMN_WIDTH;
  if (!caveat && !showsReport(counts, look)) return { width, height: TABLE_HEIGHT, shapes: counts.flatMap(figure) };
  const tone = caveat ? TONES.alarm : TONES.waiting;
  const cells = counts.flatMap((count, index): Shape[] => {
    const { label, actual, reported } = count;
    const x = LABELS_WIDTH + (index + 0.5) * COLUMN_WIDTH;
    const wrong = disagrees(count);
    return [
      ...(wrong
        ? [rect(`${label}-differs`, { x: x - 22, y: 34, width: 44, height: 17 }, 8.5, { fill: tone.fill })]
        : []),
      text(label, { x, y: 10 }, label, HEADING, MUTED, 'middle'),
      text(`${label}-true`, { x, y: 29 }, String(actual), STRONG, INK, 'middle'),
      text(
        `${label}-reported`,
        { x, y: 47 },
        `${wrong ? '≠ ' : ''}${reported ?? '–'}`,
        wrong ? STRONG : FONT,
        wrong ? tone.ink : MUTED,
        'middle',
      ),
    ];
  });
  const frame = [
    path('rule', { x: 0, y: 15.5 }, `M0 0h${width}`, { stroke: BORDER }),
    text('true', { x: 0, y: 29 }, 'true', { size: 11.5 }, INK),
    text('reported', { x: 0, y: 47 }, 'reported', { size: 11.5 }, MUTED),
  ];
  const table = { width, height: TABLE_HEIGHT, shapes: [...frame, ...cells] };
  return caveat ? stacked([table, caveatPiece(caveat, width)], 0) : table;
}
