import { HOUR, MINUTE, SECOND } from '../../../engine/duration';
import type { Chip } from '../model/types';
import { TONES } from './paint';
import type { Piece } from './piece';
import { path, rect, text, type Font, type Point, type Shape } from './shapes';
import { fitted, widthOf, wrapped } from './text';

const FONT: Font = { size: 11.5, weight: 560 };
const SMALL_FONT: Font = { size: 10.5, weight: 560 };
const RING_ROOM = 16;

type Deadline = Chip & { sinceMs: number; untilMs: number };

export function isDeadline(chip: Chip): chip is Deadline {
  return chip.sinceMs !== undefined && chip.untilMs !== undefined;
}

/** `9:05`, or `2h 10m`. */
export function timeLeft({ untilMs }: Deadline, nowMs: number): string {
  const leftMs = Math.ceil(Math.max(0, untilMs - nowMs) / SECOND) * SECOND;
  if (leftMs >= HOUR) return `${Math.floor(leftMs / HOUR)}h ${Math.floor((leftMs % HOUR) / MINUTE)}m`;
  return `${Math.floor(leftMs / MINUTE)}:${String((leftMs % MINUTE) / SECOND).padStart(2, '0')}`;
}

export function shareSpent({ sinceMs, untilMs }: Deadline, nowMs: number): number {
  return Math.min(1, Math.max(0.001, (nowMs - sinceMs) / Math.max(1, untilMs - sinceMs)));
}

/** An arc that runs out clockwise from the top, on a faint track. */
export function ring(
  id: string,
  centre: Point,
  radius: number,
  deadline: Deadline,
  nowMs: number,
  ink: string,
): Shape[] {
  const spent = shareSpent(deadline, nowMs);
  const [x, y] = [Math.sin(2 * Math.PI * spent), -Math.cos(2 * Math.PI * spent)].map((unit) =>
    (unit * radius).toFixed(2),
  );
  const bounds = { x: centre.x - radius, y: centre.y - radius, width: 2 * radius, height: 2 * radius };
  const strokeWidth = radius * 0.45;
  const arc = `M${x} ${y}A${radius} ${radius} 0 ${spent < 0.5 ? 1 : 0} 1 0 ${-radius}`;
  return [
    rect(`${id}-track`, bounds, radius, { stroke: `color-mix(in srgb, ${ink} 28%, transparent)`, strokeWidth }),
    path(`${id}-arc`, centre, arc, { stroke: ink, strokeWidth }),
  ];
}

/** For a box: it takes as many lines as it needs. */
export function chipPiece(id: string, chip: Chip, maxWidth: number, nowMs: number): Piece {
  const { ink, fill } = TONES[chip.tone];
  const indent = 8 + (isDeadline(chip) ? RING_ROOM : 0);
  const lines = wrapped(
    isDeadline(chip) ? `${chip.label} · ${timeLeft(chip, nowMs)} left` : chip.label,
    FONT,
    maxWidth - indent - 8,
  );
  // Every digit counts as a wide one, so that the chip keeps its width while the time runs.
  const width = indent + 8 + Math.max(...lines.map((line) => widthOf(line.replace(/\d/g, '0'), FONT)));
  const height = 5 + lines.length * 15;
  return {
    width,
    height,
    shapes: [
      rect(id, { x: 0, y: 0, width, height }, 10, { fill }),
      ...(isDeadline(chip) ? ring(id, { x: 13, y: 10 }, 5, chip, nowMs, ink) : []),
      ...lines.map((line, row) => text(`${id}-${row}`, { x: indent, y: 14 + row * 15 }, line, FONT, ink)),
    ],
  };
}

/** For a tile: one short line. */
export function tagPiece(
  id: string,
  label: string,
  colours: { ink: string; fill: string; stroke?: string },
  maxWidth: number,
): Piece {
  const words = fitted(label, SMALL_FONT, maxWidth - 10);
  const size = { width: widthOf(words, SMALL_FONT) + 10, height: 16 };
  const { ink, fill, stroke } = colours;
  return {
    ...size,
    shapes: [
      rect(id, { x: 0, y: 0, ...size }, 5, { fill, stroke }),
      text(`${id}-words`, { x: size.width / 2, y: 11.8 }, words, SMALL_FONT, ink, 'middle'),
    ],
  };
}
