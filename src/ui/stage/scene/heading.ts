import type { Box, Chip, Offer } from '../model/types';
import { chipPiece } from './chip';
import { countLine, countTable } from './counts';
import type { Wording } from './look';
import { hueLine, INK, MUTED } from './paint';
import { combined, flowed, paragraph, stacked, type Piece } from './piece';
import { rect, text, type Control } from './shapes';
import { fitted, widthOf } from './text';

const NAME_FONT = { size: 14, weight: 650 };
const NOTE_FONT = { size: 12 };
const WANTED_FONT = { size: 12.5, weight: 600 };
const BUTTON = 26;
const SWATCH_ROOM = 16;
/** A heading this wide has its table of counts beside the rest. */
const TABLE_BESIDE_WIDTH = 560;
const TABLE_ROOM = 250;

const AUTHORITY_CHIPS: Record<string, Chip> = {
  authoritative: { label: '★ authoritative', tone: 'plain' },
  paused: { label: 'paused', tone: 'plain' },
  migrating: { label: 'migrating', tone: 'waiting' },
};

function title(box: Box, maxWidth: number): Piece {
  const indent = box.hue === undefined ? 0 : SWATCH_ROOM;
  const name = fitted(box.name, NAME_FONT, maxWidth - indent, 'middle');
  const shapes = [
    text('name', { x: indent, y: 15 }, name, NAME_FONT, box.gone || box.authority === 'paused' ? MUTED : INK),
  ];
  if (indent) shapes.push(rect('swatch', { x: 0, y: 5, width: 10, height: 10 }, 3, { fill: hueLine(box.hue) }));
  return { width: indent + widthOf(name, NAME_FONT), height: 20, shapes };
}

/** `− 3 wanted +`, and the button that rolls out. */
function commands(box: Box, { interactive }: Wording): Piece {
  const offered = (id: string): Offer | undefined =>
    interactive ? box.offers.find((offer) => offer.id === id) : undefined;
  const [more, rollOut] = [offered('scale-up'), offered('roll-out')];
  const wanted = box.wanted === undefined ? '' : `${box.wanted} wanted`;
  const wantedWidth = widthOf(wanted.replace(/\d/g, '0'), WANTED_FONT) + (more ? 12 : 0);
  const [indent, height] = [more ? BUTTON : 0, more || rollOut ? BUTTON : 20];
  const button = (offer: Offer | undefined, x: number, width: number): Control[] =>
    offer ? [{ id: `${box.uid}/${offer.id}`, offer, subject: box.name, x, y: 0, width, height }] : [];
  const stepperWidth = wantedWidth + 2 * indent;
  const rollOutX = stepperWidth + (stepperWidth ? 8 : 0);
  return {
    width: rollOut ? rollOutX + 70 : stepperWidth,
    height: wanted || rollOut ? height : 0,
    shapes: wanted
      ? [text('wanted', { x: indent + wantedWidth / 2, y: height / 2 + 4.5 }, wanted, WANTED_FONT, INK, 'middle')]
      : [],
    controls: [
      ...button(offered('scale-down'), 0, BUTTON),
      ...button(more, indent + wantedWidth, BUTTON),
      ...button(rollOut, rollOutX, 70),
    ],
  };
}

function noteOf(box: Box, look: Wording): string {
  const named = look.bothApis && box.tier !== 'pool';
  if (box.kind === 'Loose') return `${box.apiName} Machines`;
  return [named ? `${box.apiName} ${box.kind}` : box.kind, ...box.notes]
    .map((note) => note.replaceAll(' ', '\u00a0'))
    .join('\u00a0· ');
}

/** The width at which the name and the buttons share a line, and the note is not broken. */
export function headingWidth(box: Box, look: Wording): number {
  const firstLine = title(box, 300).width + 14 + commands(box, look).width;
  const least = Math.max(firstLine, Math.min(400, widthOf(noteOf(box, look), NOTE_FONT) + 1), 170);
  return box.counts.length > 1 ? Math.max(TABLE_BESIDE_WIDTH, least + TABLE_ROOM) : least;
}

function words(box: Box, look: Wording, width: number): Piece {
  const [name, buttons] = [title(box, width), commands(box, look)];
  const oneLine = name.width + 10 + buttons.width <= width;

  const chips = [box.authority && AUTHORITY_CHIPS[box.authority], ...box.chips].filter((chip) => !!chip);
  const note = paragraph('note', noteOf(box, look), NOTE_FONT, MUTED, width);
  const facts = [
    ...(box.counts.length === 1 ? box.counts.map((count) => countLine(count, look)) : []),
    ...chips.map((chip, index) => chipPiece(`chip-${index}`, chip, width, look.nowMs)),
  ];
  const firstLine = combined([
    [name, { x: 0, y: Math.max(0, buttons.height - name.height) / 2 }],
    [buttons, { x: width - buttons.width, y: 0 }],
  ]);
  const gap = { x: 12, y: 4 };
  const inline = flowed([name, note, ...facts], width - buttons.width - gap.x, gap);
  if (inline.height <= BUTTON)
    return combined([
      [inline, { x: 0, y: Math.max(0, buttons.height - inline.height) / 2 }],
      [buttons, { x: width - buttons.width, y: 0 }],
    ]);
  if (oneLine || buttons.height === 0)
    return stacked([oneLine ? firstLine : name, flowed([note, ...facts], width, gap)], 2);
  return stacked([stacked([name, note], 1), flowed([buttons, ...facts], width, gap)], 5);
}

function build(box: Box, look: Wording, width: number): Piece {
  if (box.counts.length < 2) return words(box, look, width);
  const table = countTable(box, look);
  if (width < TABLE_BESIDE_WIDTH) return stacked([words(box, look, width), table], 8);
  return combined([
    [words(box, look, width - TABLE_ROOM), { x: 0, y: 0 }],
    [table, { x: width - table.width, y: 0 }],
  ]);
}

/** The search for a layout asks for the same few headings hundreds of times. */
const built = new WeakMap<Box, { wording: string; byWidth: Map<number, Piece> }>();

/** Who a box is, what it wants, what it has and what it says it has. */
export function heading(box: Box, look: Wording, width: number): Piece {
  const wording = `${look.bothApis} ${look.interactive} ${look.reports} ${look.nowMs}`;
  let known = built.get(box);
  if (known?.wording !== wording) built.set(box, (known = { wording, byWidth: new Map() }));
  const piece = known.byWidth.get(width) ?? build(box, look, width);
  known.byWidth.set(width, piece);
  return piece;
}
