import type { ElkExtendedEdge, ElkNode, ElkShape } from 'elkjs';
import type { AnyStateNode } from 'xstate';
import { CONTROLLERS } from '../../controllers/registry';
import type { Chart } from '../../runtime/chart';
import type { Controller } from '../../runtime/controller';
import { handles, leafOf, pathOf, titleOf } from '../../runtime/structure';
import { asTitle } from '../why/words';
import { LINE_HEIGHT, type Arrow, type Box, type Drawing, type Figure } from './drawing';
import { linksOf, type Link } from './links';
import { sourceOf } from './source';

// No font is at hand during the build, so text is measured by its length.
const LETTER_WIDTH = 5.9;
const TITLE_LETTER_WIDTH = 7.3;
const STATE_LETTERS = 26;
const LABEL_LETTERS = 16;
const END_SIZE = 14;
const START_SIZE = 8;
const STAGE_LETTERS = 60;

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.padding': '[top=12,left=12,bottom=12,right=12]',
  'elk.spacing.nodeNode': '18',
  'elk.spacing.edgeNode': '12',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.edgeLabel': '2',
  'elk.layered.spacing.nodeNodeBetweenLayers': '14',
  'elk.layered.spacing.edgeNodeBetweenLayers': '12',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '7',
  'elk.layered.edgeLabels.centerLabelPlacementStrategy': 'TAIL_LAYER',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
};

type LayOut = (graph: ElkNode) => Promise<ElkNode>;

/** A state with its size. `place` draws it, and all within it, once its corner is known. */
interface Sized {
  width: number;
  height: number;
  place(x: number, y: number, figure: Figure): void;
}

function wrap(text: string, letters: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && joined.length <= letters) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

function widthOf(lines: string[]): number {
  return Math.ceil(Math.max(0, ...lines.map(({ length }) => length)) * LETTER_WIDTH);
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: ElkShape, left: number, top: number): Box {
  return { x: Math.round(x + left), y: Math.round(y + top), width: Math.round(width), height: Math.round(height) };
}

function graphOf(level: AnyStateNode, children: Map<AnyStateNode, Sized>, links: Link[]): ElkNode {
  const first = { 'elk.layered.layering.layerConstraint': 'FIRST' };
  const nodes = [...children].map(([node, { width, height }]): ElkNode => {
    const rests = !level.parent && node === level.initial.target[0];
    return { id: node.key, width, height, layoutOptions: rests ? first : undefined };
  });
  const dots: ElkNode[] = [];
  const edges = links.map(({ from, to, exit, text }, index): ElkExtendedEdge => {
    const [start, end] = [`start ${index}`, `end ${index}`];
    if (!from) dots.push({ id: start, width: START_SIZE, height: START_SIZE });
    if (!to) nodes.push({ id: end, width: exit ? widthOf([exit]) + 16 : END_SIZE, height: exit ? 18 : END_SIZE });
    const lines = wrap(text, LABEL_LETTERS);
    const size = { width: widthOf(lines) + 12, height: lines.length * LINE_HEIGHT + 4 };
    const labels = lines.length > 0 ? [{ text, ...size, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }] : [];
    return { id: `arrow ${index}`, sources: [from?.key ?? start], targets: [to?.key ?? end], labels };
  });
  return { id: 'the level', layoutOptions: OPTIONS, children: [...dots, ...nodes], edges };
}

function arrowsOf(links: Link[], laid: ElkNode, x: number, y: number): Arrow[] {
  const boxes = new Map(laid.children?.map((child) => [child.id, boxOf(child, x, y)]));
  return links.map(({ lights, transition, text, exit }, index) => {
    const { sections = [], labels: [label] = [] } = laid.edges?.[index] ?? {};
    const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]);
    const end = boxes.get(`end ${index}`);
    return {
      lights,
      transition,
      path: points
        .map((point, at) => `${at ? 'L' : 'M'}${Math.round(point.x + x)},${Math.round(point.y + y)}`)
        .join(''),
      label: label && { ...boxOf(label, x, y), lines: wrap(text, LABEL_LETTERS) },
      start: boxes.get(`start ${index}`),
      end: end && { ...end, text: exit },
    };
  });
}

/** The children of a compound state, with the arrows among them. */
async function sizeLevel(level: AnyStateNode, layOut: LayOut): Promise<Sized> {
  const children = new Map<AnyStateNode, Sized>();
  for (const child of Object.values<AnyStateNode>(level.states)) children.set(child, await sizeState(child, layOut));
  const links = linksOf(level);
  const laid = await layOut(graphOf(level, children, links));
  const { width, height } = boxOf(laid, 0, 0);
  const place: Sized['place'] = (x, y, figure) => {
    figure.arrows.push(...arrowsOf(links, laid, x, y));
    for (const [{ key }, child] of children) {
      const box = boxOf(laid.children?.find(({ id }) => id === key) ?? {}, x, y);
      child.place(box.x, box.y, figure);
    }
  };
  return { width, height, place };
}

async function sizeState(node: AnyStateNode, layOut: LayOut): Promise<Sized> {
  const { key, description: about = '' } = node;
  const inside = node.type === 'compound' ? await sizeLevel(node, layOut) : undefined;
  const lines = wrap(about, inside ? STAGE_LETTERS : STATE_LETTERS);
  const headHeight = 30 + lines.length * LINE_HEIGHT;
  const headWidth = Math.max(widthOf(lines), asTitle(key).length * TITLE_LETTER_WIDTH + 14) + 24;
  const [width, height] = [Math.round(Math.max(headWidth, inside?.width ?? 0)), headHeight + (inside?.height ?? 0)];
  const place: Sized['place'] = (x, y, figure) => {
    const calls = !inside && !node.always && handles(node, 'ok');
    figure.states.push({ x, y, width, height, name: pathOf(node), about, lines, compound: !!inside, calls });
    inside?.place(x + (width - inside.width) / 2, y + headHeight, figure);
  };
  return { width, height, place };
}

async function draw(chart: Chart, controller: Controller, layOut: LayOut): Promise<Drawing> {
  const { width, height, place } = await sizeLevel(chart.root, layOut);
  const drawing: Drawing = {
    id: chart.id,
    title: titleOf(chart),
    controller: controller.name,
    controllerTitle: controller.title,
    about: controller.about,
    companion: chart !== controller.chart,
    initial: pathOf(leafOf(chart.root)),
    source: sourceOf(chart),
    width,
    height,
    states: [],
    arrows: [],
  };
  place(0, 0, drawing);
  return drawing;
}

/** Every chart that runs, laid out from its own shape. */
export async function drawCharts(layOut: LayOut): Promise<Drawing[]> {
  const drawings = new Map<string, Drawing>();
  for (const controller of CONTROLLERS) {
    for (const chart of [controller.chart, ...(controller.companions ?? [])])
      if (!drawings.has(chart.id)) drawings.set(chart.id, await draw(chart, controller, layOut));
  }
  return [...drawings.values()];
}
