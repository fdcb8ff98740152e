import { DAY, formatDuration, MINUTE, SECOND } from '../../../engine/duration';
import type { Chip, Tile } from '../model/types';
import { isDeadline, ring, shareSpent, tagPiece, timeLeft } from './chip';
import { hueLine, hueSolid, hueTint, INK, MUTED, ON_SOLID, SURFACE, TONES } from './paint';
import { atOrigin, path, rect, shifted, text, type Shape, type Size, type Style } from './shapes';
import { fitted } from './text';

/** The least widths at which a tile has room for its chips, its phase in words, and its name. */
export const CARD_WIDTH = 90;
export const WORDED_WIDTH = 78;
export const NAMED_WIDTH = 46;

/** Below this, a dashed line is only noise. */
const DASHED_WIDTH = 12;
/** Below this, a line would fill the tile. */
const OUTLINED_WIDTH = 6;
/** A small ring runs out in this many steps. */
const RING_STEPS = 16;

const STAR = 'M0-7 2.1-2.4 7-1.9 3.3 1.5 4.3 6.4 0 3.9-4.3 6.4-3.3 1.5-7-1.9-2.1-2.4Z';
const PAUSE = 'M-2.500-4.500v9M2.500-4.500v9';
const SERVER = 'M-7-6.500h14v5.500h-14zM-7 1h14v5.500h-14zM-4.200-3.750h.5M-4.200 3.750h.5';

type Look = 'dotted' | 'dashed' | 'outlined' | 'solid' | 'hatched' | 'crossed';

const LOOKS: Record<string, Look> = {
  Provisioning: 'dashed',
  Provisioned: 'outlined',
  Running: 'solid',
  Deleting: 'hatched',
  Deleted: 'hatched',
  Failed: 'crossed',
};

export const PHASE_ORDER = ['No phase', 'Pending', ...Object.keys(LOOKS), 'Terminating'];

/** A paused Machine is never given the phase Deleting, but is on its way out all the same. */
function lookOf({ phase, deleting }: Tile): Look {
  return deleting ? 'hatched' : (LOOKS[phase] ?? 'dotted');
}

export function phaseWord({ phase, deleting }: Tile): string {
  if (deleting && LOOKS[phase] !== 'hatched') return 'Terminating';
  return phase || 'No phase';
}

/** The colour of what is written or placed on the tile. */
export function inkOn(tile: Tile): string {
  if (tile.authority === 'paused') return MUTED;
  return lookOf(tile) === 'solid' ? ON_SOLID : INK;
}

/** The nearer to Running, the darker. One that is deleted is hollow. */
function speckStyle({ hue, authority }: Tile, look: Look): Style {
  if (look === 'crossed') return { fill: TONES.alarm.ink };
  if (look === 'hatched') return { fill: SURFACE, stroke: hueLine(hue), strokeWidth: 0.6 };
  if (authority === 'paused') return { fill: hueTint(hue, 18) };
  return { fill: look === 'solid' ? hueSolid(hue) : hueTint(hue, { dotted: 18, dashed: 36, outlined: 62 }[look]) };
}

function bodyStyle(tile: Tile, look: Look, { width }: Size): Style {
  const dimmed = tile.authority === 'paused';
  const stroke = dimmed ? hueTint(tile.hue, 55) : hueLine(tile.hue);
  const strokeWidth = width < NAMED_WIDTH ? 1.25 : 2;
  const unit = Math.min(1, (width / NAMED_WIDTH) ** 2);
  if (width < OUTLINED_WIDTH) return speckStyle(tile, look);
  if (look === 'solid') return { fill: dimmed ? hueTint(tile.hue, 20) : hueSolid(tile.hue), stroke, strokeWidth: 1 };
  if (look === 'crossed') return { fill: TONES.alarm.fill, stroke: TONES.alarm.ink, strokeWidth };
  if (look === 'outlined') return { fill: hueTint(tile.hue, dimmed ? 4 : 12), stroke, strokeWidth };
  if (width < DASHED_WIDTH && look !== 'hatched') return { fill: hueTint(tile.hue, look === 'dotted' ? 18 : 36) };
  const dash = { dotted: [0.5, 2 + 2.5 * unit], dashed: [2 + 5 * unit, 2.5 + 3.5 * unit], hatched: undefined }[look];
  return { fill: SURFACE, stroke, strokeWidth, dash };
}

function hatching({ width, height }: Size, inset: number): string {
  const [across, down] = [width - 2 * inset, height - 2 * inset];
  const step = width < NAMED_WIDTH ? 5 : 11;
  let d = '';
  for (let reach = step; reach < across + down; reach += step) {
    const [x, y] = [Math.min(reach, across), Math.min(reach, down)];
    d += `M${x} ${reach - x}L${reach - y} ${y}`;
  }
  return d;
}

function body(tile: Tile, size: Size): Shape[] {
  const look = lookOf(tile);
  const small = size.width < NAMED_WIDTH;
  const shapes = [rect('body', atOrigin(size), Math.min(10, size.width / 6), bodyStyle(tile, look, size))];
  if (size.width < OUTLINED_WIDTH) return shapes;
  const inset = small ? 1.5 : 4;
  const [across, down] = [size.width - 2 * inset, size.height - 2 * inset];
  if (look === 'hatched') {
    const style = { stroke: hueTint(tile.hue, small ? 80 : 24), strokeWidth: small ? 1.25 : 3 };
    shapes.push(path('hatch', { x: inset, y: inset }, hatching(size, inset), style));
  } else if (look === 'crossed') {
    const stroke = `color-mix(in srgb, ${TONES.alarm.ink} ${small ? 100 : 26}%, transparent)`;
    shapes.push(
      path('cross', { x: inset, y: inset }, `M0 0L${across} ${down}M${across} 0L0 ${down}`, {
        stroke,
        strokeWidth: small ? 1.25 : 2.5,
      }),
    );
  }
  return shapes;
}

function emblem(tile: Tile, { width }: Size, nowMs: number): Shape[] {
  const [centre, ink] = [{ x: width - 17, y: 18 }, inkOn(tile)];
  const deadline = tile.chips.find(isDeadline);
  if (deadline) return ring('ring', centre, 7.5, deadline, nowMs, ink);
  if (tile.authority === 'authoritative') return [path('star', centre, STAR, { fill: ink })];
  if (tile.authority) return [path('pause', centre, PAUSE, { stroke: ink, strokeWidth: 2.2 })];
  return [path('server', centre, SERVER, { stroke: `color-mix(in srgb, ${ink} 55%, transparent)`, strokeWidth: 1.3 })];
}

function chipLabel(chip: Chip, nowMs: number): string {
  return isDeadline(chip) ? `${timeLeft(chip, nowMs)} ${chip.label}` : chip.label;
}

function ageOf(ageMs: number): string {
  const unitMs = ageMs >= 2 * DAY ? DAY : ageMs >= MINUTE ? MINUTE : SECOND;
  const whole = Math.max(0, Math.floor(ageMs / unitMs));
  return unitMs === DAY ? `${whole}d` : formatDuration(whole * unitMs);
}

/** Its chips, and in any row left over its authority, its age or its instance type. */
function details(tile: Tile, { width, height }: Size, nowMs: number): Shape[] {
  const rows = Math.max(1, Math.floor((height - 48 - (tile.podCount > 0 ? 15 : 0)) / 18));
  const chips = tile.chips.slice(0, rows);
  const tags = chips.flatMap((chip, row): Shape[] => {
    const more = row === rows - 1 && tile.chips.length > rows ? `+${tile.chips.length - rows} · ` : '';
    const tag = tagPiece(`chip-${row}`, more + chipLabel(chip, nowMs), TONES[chip.tone], width - 12);
    return shifted(tag.shapes, { x: 6, y: 46 + row * 18 });
  });
  const font = { size: 11.5 };
  const age = tile.bornMs === undefined ? undefined : `${ageOf(nowMs - tile.bornMs)} old`;
  const notes = [tile.authority, age, tile.instanceType]
    .filter((note) => note !== undefined)
    .slice(0, rows - chips.length);
  const ink = inkOn(tile) === ON_SOLID ? ON_SOLID : MUTED;
  const foot = height - (tile.podCount > 0 ? 25 : 10);
  return [
    ...tags,
    ...notes.map((note, index) =>
      text(
        `note-${index}`,
        { x: 11, y: foot - (notes.length - 1 - index) * 15 },
        fitted(note, font, width - 18, 'middle'),
        font,
        ink,
      ),
    ),
  ];
}

function card(tile: Tile, size: Size, nowMs: number): Shape[] {
  const ink = inkOn(tile);
  const [nameFont, phaseFont] = [
    { size: size.width > 120 ? 15.5 : 14, weight: 650 },
    { size: 12.5, weight: 550 },
  ];
  const flagColours =
    tile.flag?.tone === 'plain' ? { ink: SURFACE, fill: INK } : { ...TONES.waiting, stroke: TONES.waiting.ink };
  return [
    text('name', { x: 11, y: 23 }, fitted(tile.shortName, nameFont, size.width - 39, 'middle'), nameFont, ink),
    text('phase', { x: 11, y: 40 }, phaseWord(tile), phaseFont, lookOf(tile) === 'crossed' ? TONES.alarm.ink : ink),
    ...emblem(tile, size, nowMs),
    ...details(tile, size, nowMs),
    ...(tile.flag ? shifted(tagPiece('flag', tile.flag.label, flagColours, size.width).shapes, { x: 6, y: -9 }) : []),
  ];
}

function pressingChip({ chips, flag }: Tile): Chip | undefined {
  return chips.find(({ tone }) => tone === 'alarm') ?? flag ?? chips.find(({ tone }) => tone !== 'plain');
}

/** With no room for words, a corner shows the most pressing mark: a ring, a triangle for trouble, or a square. */
function corner(tile: Tile, { width }: Size, nowMs: number): Shape[] {
  const chip = pressingChip(tile);
  const deadline = tile.chips.find(isDeadline);
  const radius = Math.min(6, width / 4);
  const centre = { x: width - radius / 2, y: radius / 2 };
  const bounds = { x: centre.x - radius, y: centre.y - radius, width: 2 * radius, height: 2 * radius };
  if (deadline && chip?.tone !== 'alarm')
    return [
      rect('corner', bounds, radius, { fill: SURFACE }),
      ...ring('ring', centre, radius * 0.8, deadline, nowMs, INK),
    ];
  if (!chip) return [];
  const style = { fill: TONES[chip.tone].ink, stroke: SURFACE };
  if (chip.tone !== 'alarm') return [rect('corner', bounds, 2, style)];
  return [path('trouble', centre, `M0 ${-1.2 * radius}l${1.2 * radius} ${2.1 * radius}h${-2.4 * radius}z`, style)];
}

function firstMark({ flag, chips }: Tile, { width }: Size, nowMs: number): Shape[] {
  const chip = chips.find(({ tone }) => tone === 'alarm') ?? flag ?? chips[0];
  if (!chip) return [];
  const tag = tagPiece('chip', chipLabel(chip, nowMs), TONES[chip.tone], width - 4);
  return shifted(tag.shapes, { x: (width - tag.width) / 2, y: 35 });
}

function brief(tile: Tile, size: Size, nowMs: number): Shape[] {
  const { width, height } = size;
  const shapes = width < WORDED_WIDTH ? corner(tile, size, nowMs) : firstMark(tile, size, nowMs);
  if (width < NAMED_WIDTH) return shapes;
  const [font, ink] = [{ size: width < WORDED_WIDTH ? 11 : 12, weight: 650 }, inkOn(tile)];
  const y = width < WORDED_WIDTH && tile.podCount === 0 ? height / 2 + 4 : 17;
  shapes.push(
    text('name', { x: width / 2, y }, fitted(tile.shortName, font, width - 6, 'middle'), font, ink, 'middle'),
  );
  if (width >= WORDED_WIDTH)
    shapes.push(text('phase', { x: width / 2, y: 31 }, phaseWord(tile), { size: 10.5, weight: 500 }, ink, 'middle'));
  return shapes;
}

/** It has a ring or an age, and so looks different from second to second. */
export function showsTime({ chips, bornMs }: Tile): boolean {
  return bornMs !== undefined || chips.some(isDeadline);
}

/** Tiles too small for a name look the same if this is. */
export function smallLookOf(tile: Tile, nowMs: number): string {
  const deadline = tile.chips.find(isDeadline);
  const ringStep = deadline && Math.round(shareSpent(deadline, nowMs) * RING_STEPS);
  return `${lookOf(tile)} ${tile.hue} ${tile.authority} ${pressingChip(tile)?.tone} ${ringStep}`;
}

/** A machine at any size: hue is its revision, and the outline and a word are its phase. */
export function tileShapes(tile: Tile, size: Size, nowMs: number): Shape[] {
  return [...body(tile, size), ...(size.width >= CARD_WIDTH ? card : brief)(tile, size, nowMs)];
}
