import { count } from '../../../engine/order';
import { plural } from '../../../engine/rule';
import type { Chip, NodeDot, Side } from '../model/types';
import type { Block } from './block';
import { chipPiece } from './chip';
import { BORDER, INK, MUTED, RAISED, STRONG_BORDER, SURFACE, TONES } from './paint';
import { flowed, paragraph, stacked, type Piece } from './piece';
import { podGlyph } from './pods';
import { atOrigin, grown, rect, shifted, text, type Glyph, type Rect, type Shape } from './shapes';
import { fitted, widthOf } from './text';

const FONT = { size: 12 };
const ZONE_FONT = { size: 11, weight: 600 };
const PADDING = { x: 12, y: 8 };
const DOT_STEP = 18;
const ROOMY_WIDTH = 380;

/** Words with no box around them. */
export function pieceBlock(id: string, piece: Piece, label: string): Block {
  return {
    width: piece.width,
    height: piece.height,
    draw: ({ x, y, width, height }, sheet) => {
      const shapes = shifted(piece.shapes, { x: (width - piece.width) / 2, y: (height - piece.height) / 2 });
      sheet.glyphs.push({ id, layer: 'box', x, y, width, height, shapes, label });
    },
  };
}

export function faultsBlock(faults: readonly Chip[], maxWidth: number, nowMs: number): Block {
  const chips = faults.map((fault, index) => chipPiece(`fault-${index}`, fault, maxWidth, nowMs));
  return pieceBlock('faults', flowed(chips, maxWidth), `Faults: ${faults.map(({ label }) => label).join('; ')}`);
}

/** A dashed border with its name set into it. */
function zoneShapes(name: string, frame: Rect): Shape[] {
  const words = fitted(name, ZONE_FONT, frame.width - 36);
  return [
    rect('zone', atOrigin(frame), 18, { stroke: STRONG_BORDER, dash: [1, 4] }),
    rect('gap', { x: 14, y: -7, width: widthOf(words, ZONE_FONT) + 12, height: 14 }, 0, { fill: SURFACE }),
    text('zone-name', { x: 20, y: 4 }, words, ZONE_FONT, MUTED),
  ];
}

export function zoneBlock(name: string, contents: Block, padding: number): Block {
  return {
    width: contents.width + 2 * padding,
    height: contents.height + 2 * padding + 3,
    draw(frame, sheet): void {
      sheet.glyphs.push({ id: name, layer: 'box', ...frame, shapes: zoneShapes(name, frame), label: name });
      const inner = grown(frame, -padding);
      contents.draw({ ...inner, y: inner.y + 3, height: inner.height - 3 }, sheet);
    },
  };
}

function nodeGlyph(node: NodeDot, place: Rect): Glyph {
  const state = node.ready ? (node.cordoned ? 'cordoned' : 'Ready') : 'not ready';
  const style = {
    Ready: { fill: MUTED },
    cordoned: { fill: SURFACE, stroke: MUTED, strokeWidth: 1.5 },
    'not ready': { fill: TONES.alarm.fill, stroke: TONES.alarm.ink, dash: [2, 2] },
  }[state];
  const shapes = [rect('node', atOrigin(place), 3, style)];
  return {
    id: node.uid,
    layer: 'pod',
    ...place,
    shapes,
    key: node.machine ?? node.key,
    name: node.name,
    label: `Node ${node.name}: ${state}`,
  };
}

/** Keeps a place in a flow of pieces, for a glyph of its own. */
function dot(uid: string): Piece {
  return { width: 13, height: 13, shapes: [rect(uid, { x: 0, y: 0, width: 13, height: 13 }, 0, {})] };
}

function dotted(words: Piece, dots: readonly { uid: string }[], width: number): Piece {
  const gap = { x: DOT_STEP - 13, y: 3 };
  const room = Math.floor(width / DOT_STEP) * (width > ROOMY_WIDTH ? 1 : 3);
  return flowed(
    [
      words,
      flowed(
        dots.slice(0, room).map(({ uid }) => dot(uid)),
        width,
        gap,
      ),
    ],
    width,
    { x: 8, y: 3 },
  );
}

function sideWords({ hosted, nodes, placedCount, waitingCount, hasPods }: Side): {
  nodes?: string;
  placed?: string;
  waiting?: string;
} {
  return {
    ...(hosted && { nodes: `${plural(nodes.length, 'Node')}, ${count(nodes, ({ ready }) => ready)} Ready` }),
    ...(hasPods && {
      placed: plural(placedCount, 'pod on a machine', 'pods on machines'),
      waiting: waitingCount > 0 ? `${plural(waitingCount, 'pod')} waiting for a Node` : 'none waiting',
    }),
  };
}

function sideContents(side: Side, width: number): Piece {
  const { nodes, placed, waiting } = sideWords(side);
  const [strong, calling] = [{ ...FONT, weight: 600 }, side.waitingCount > 0];
  const sections = [
    nodes && dotted(paragraph('nodes', nodes, strong, INK, width), side.nodes, width),
    placed && paragraph('placed', placed, side.hosted ? FONT : strong, INK, width),
    waiting &&
      dotted(
        paragraph('waiting', waiting, calling ? strong : FONT, calling ? TONES.waiting.ink : MUTED, width),
        side.waiting,
        width,
      ),
  ].filter((section): section is Piece => Boolean(section));
  return width > ROOMY_WIDTH ? flowed(sections, width, { x: 24, y: 4 }) : stacked(sections, 4);
}

/** One server's pods that wait for a machine and, for a hosted cluster, its Nodes: a panel, or if wide a strip. */
export function sideBlock(side: Side, width: number): Block {
  const contents = sideContents(side, width - 2 * PADDING.x);
  const name = side.hosted ? `Hosted cluster ${side.server}` : 'Pods';
  const top = PADDING.y + (side.hosted ? 3 : 0);
  return {
    width,
    height: top + contents.height + PADDING.y,
    draw(frame, sheet): void {
      const placed = new Map(
        shifted(contents.shapes, { x: frame.x + PADDING.x, y: frame.y + top }).map((shape) => [shape.id, shape]),
      );
      const glyphsOf = <T extends { uid: string }>(
        dots: readonly T[],
        glyph: (dot: T, place: Rect) => Glyph,
      ): Glyph[] =>
        dots.flatMap((one): Glyph[] => {
          const { x, y } = placed.get(one.uid) ?? {};
          return x === undefined || y === undefined ? [] : [glyph(one, { x, y, width: 13, height: 13 })];
        });
      const outline = side.hosted
        ? zoneShapes(name, frame)
        : [rect('outline', atOrigin(frame), 12, { fill: RAISED, stroke: BORDER })];
      const words = shifted(
        contents.shapes.filter(({ tag }) => tag === 'text'),
        { x: PADDING.x, y: top },
      );
      const label = `${name}: ${Object.values(sideWords(side)).join(', ')}`;
      sheet.glyphs.push(
        { id: `side/${side.server}`, layer: 'box', ...frame, shapes: [...outline, ...words], label },
        ...glyphsOf(side.nodes, nodeGlyph),
        ...glyphsOf(side.waiting, (pod, place) => podGlyph(pod, place, TONES.waiting.ink)),
      );
    },
  };
}

/** Nodes that no Machine stands for, such as a control plane that is not simulated. */
export function strayNodesBlock(nodes: readonly NodeDot[], maxWidth: number): Block {
  const font = { size: 11.5, weight: 500 };
  const name = nodes.length === 1 ? `Node ${nodes[0]?.name}` : `${nodes.length} Nodes with no Machine`;
  const shown = nodes.slice(0, Math.max(1, Math.floor((maxWidth - 170) / DOT_STEP)));
  const dotsWidth = shown.length * DOT_STEP + 2;
  return {
    width: Math.min(maxWidth, widthOf(name, font) + 18 + dotsWidth),
    height: 26,
    draw(frame, sheet): void {
      const words = text(
        'name',
        { x: 8, y: 17 },
        fitted(name, font, frame.width - 16 - dotsWidth, 'middle'),
        font,
        MUTED,
      );
      const shapes = [rect('outline', { ...atOrigin(frame), height: 26 }, 8, { stroke: BORDER }), words];
      const left = frame.x + frame.width - dotsWidth;
      sheet.glyphs.push(
        { id: 'stray-nodes', layer: 'box', ...frame, shapes, label: name },
        ...shown.map((node, index) =>
          nodeGlyph(node, { x: left + index * DOT_STEP, y: frame.y + 6.5, width: 13, height: 13 }),
        ),
      );
    },
  };
}
