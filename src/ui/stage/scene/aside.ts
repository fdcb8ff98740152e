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
const TITLE_FONT = { size: 14, weight: 650 };
const ZONE_FONT = { size: 11, weight: 600 };
const PADDING = 12;
const DOT_STEP = 18;
const MOST_NODES = 40;

/** Words with no box around them. */
export function pieceBlock(id: string, piece: Piece, label: string): Block {
  return {
    width: piece.width,
    height: piece.height,
    draw: ({ x, y, width, height }, sheet): void => {
      const shapes = shifted(piece.shapes, { x: (width - piece.width) / 2, y: (height - piece.height) / 2 });
      sheet.glyphs.push({ id, layer: 'box', x, y, width, height, shapes, label });
    },
  };
}

export function faultsBlock(faults: readonly Chip[], maxWidth: number, nowMs: number): Block {
  const chips = faults.map((fault, index): Piece => chipPiece(`fault-${index}`, fault, maxWidth, nowMs));
  return pieceBlock(
    'faults',
    flowed(chips, maxWidth),
    `Faults: ${faults.map(({ label }): string => label).join('; ')}`,
  );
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

function dotPlace(frame: Rect, top: number, index: number, columns: number): Rect {
  const [across, down] = [index % columns, Math.floor(index / columns)];
  return {
    x: frame.x + PADDING + across * DOT_STEP,
    y: frame.y + PADDING + top + 3 + down * DOT_STEP,
    width: 13,
    height: 13,
  };
}

function spacer(dots: number, columns: number): Piece {
  return { width: 0, height: Math.ceil(dots / columns) * DOT_STEP, shapes: [] };
}

/** One server's pods that wait for a machine and, for a hosted cluster, its Nodes. */
export function sideBlock(side: Side, width: number): Block {
  const { hosted, waitingCount, placedCount } = side;
  const inner = width - 2 * PADDING;
  const columns = Math.floor((inner + 5) / DOT_STEP);
  const [nodes, waiting] = [hosted ? side.nodes.slice(0, MOST_NODES) : [], side.waiting.slice(0, 3 * columns)];
  const nodeWords = `${plural(side.nodes.length, 'Node')}, ${count(side.nodes, ({ ready }) => ready)} Ready`;
  const placedWords = `${plural(placedCount, 'pod')} on machines`;
  const waitingWords = waitingCount > 0 ? `${plural(waitingCount, 'pod')} waiting for a Node` : 'No pod is waiting';
  const head = hosted
    ? paragraph('head', nodeWords, { ...FONT, weight: 600 }, INK, inner)
    : paragraph('head', 'Pods', TITLE_FONT, INK, inner);
  const pods = [
    paragraph('placed', placedWords, FONT, MUTED, inner),
    paragraph(
      'waiting',
      waitingWords,
      { ...FONT, weight: waitingCount > 0 ? 600 : 400 },
      waitingCount > 0 ? TONES.waiting.ink : MUTED,
      inner,
    ),
  ];
  const words = stacked([head, spacer(nodes.length, columns), ...(side.hasPods ? pods : [])], 2);
  const label = [hosted ? `Hosted cluster ${side.server}: ${nodeWords}` : 'Pods', placedWords, waitingWords].join(', ');
  return {
    width,
    height: 2 * PADDING + words.height + (side.hasPods ? spacer(Math.max(1, waiting.length), columns).height : 0),
    draw(frame, sheet): void {
      const outline = hosted
        ? zoneShapes(`Hosted cluster ${side.server}`, frame)
        : [rect('outline', atOrigin(frame), 14, { fill: RAISED, stroke: BORDER })];
      const shapes = [...outline, ...shifted(words.shapes, { x: PADDING, y: PADDING })];
      sheet.glyphs.push(
        { id: `side/${side.server}`, layer: 'box', ...frame, shapes, label },
        ...nodes.map((node, index): Glyph => nodeGlyph(node, dotPlace(frame, head.height + 1, index, columns))),
        ...waiting.map((pod, index): Glyph =>
          podGlyph(pod, dotPlace(frame, words.height + 2, index, columns), TONES.waiting.ink),
        ),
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
        ...shown.map((node, index): Glyph =>
          nodeGlyph(node, { x: left + index * DOT_STEP, y: frame.y + 6.5, width: 13, height: 13 }),
        ),
      );
    },
  };
}
