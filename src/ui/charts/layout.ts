import type { ElkExtendedEdge, ElkNode, ElkShape } from 'elkjs';
import type { AnyStateNode } from 'xstate';
import { CONTROLLERS } from '../../controllers/registry';
import type { Chart } from '../../runtime/chart';
import type { Controller } from '../../runtime/controller';
import { handles, leafOf, pathOf, titleOf } from '../../runtime/structure';
import { asTitle } from '../why/words';
import {
  LINE_HEIGHT,
  widthOf,
  wrap,
  type Arrow,
  type Box,
  type Drawing,
  type LaidState,
  type Level,
  type Point,
} from './drawing';
import { linksOf, type Link } from './links';
import { sourceOf } from './source';

const TITLE_LETTER_WIDTH = 7.3;
const STATE_LETTERS = 26;
const LABEL_LETTERS = 16;
const END_SIZE = 14;
const START_SIZE = 8;
/** For the sign that a stage can be unfolded. */
const FOLD_SIGN_WIDTH = 22;

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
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

type Sized = Omit<LaidState, 'x' | 'y'>;

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: ElkShape): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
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

function arrowsOf(links: Link[], laid: ElkNode): Arrow[] {
  const boxes = new Map(laid.children?.map((child) => [child.id, boxOf(child)]));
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
      points: points.map(({ x, y }): Point => [Math.round(x), Math.round(y)]),
      label: label && { ...boxOf(label), lines: wrap(text, LABEL_LETTERS) },
      start: boxes.get(`start ${index}`),
      end: end && { ...end, text: exit },
    };
  });
}

export async function layLevel(level: AnyStateNode, layOut: LayOut): Promise<Level> {
  const children = new Map<AnyStateNode, Sized>();
  for (const child of Object.values<AnyStateNode>(level.states)) children.set(child, await sizeState(child, layOut));
  const links = linksOf(level);
  const laid = await layOut(graphOf(level, children, links));
  const states = [...children].map(([{ key }, child]): LaidState => {
    const { x, y } = boxOf(laid.children?.find(({ id }) => id === key) ?? {});
    return { ...child, x, y };
  });
  return { states, arrows: arrowsOf(links, laid) };
}

async function sizeState(node: AnyStateNode, layOut: LayOut): Promise<Sized> {
  const { key, description: about = '' } = node;
  const inside = node.type === 'compound' ? await layLevel(node, layOut) : undefined;
  const lines = wrap(about, STATE_LETTERS);
  const titleWidth = asTitle(key).length * TITLE_LETTER_WIDTH + (inside ? FOLD_SIGN_WIDTH : 14);
  return {
    name: pathOf(node),
    about,
    lines,
    width: Math.round(Math.max(widthOf(lines), titleWidth) + 24),
    height: 30 + lines.length * LINE_HEIGHT,
    calls: !inside && !node.always && handles(node, 'ok'),
    inside,
  };
}

async function draw(chart: Chart, controller: Controller, layOut: LayOut): Promise<Drawing> {
  return {
    id: chart.id,
    title: titleOf(chart),
    controller: controller.name,
    controllerTitle: controller.title,
    about: controller.about,
    companion: chart !== controller.chart,
    initial: pathOf(leafOf(chart.root)),
    source: sourceOf(chart),
    root: await layLevel(chart.root, layOut),
  };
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
