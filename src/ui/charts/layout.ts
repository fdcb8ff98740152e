import { line } from 'd3-shape';
import type { ElkExtendedEdge, ElkNode, ElkPoint, ElkShape } from 'elkjs';
import { CONTROLLERS } from '../../controllers/registry';
import { transitionsOf, type ChartShape } from '../../runtime/chart';
import type { Controller } from '../../runtime/controller';
import { asTitle, inWords } from '../why/words';
import { LINE_HEIGHT, type Arrow, type Box, type Drawing, type DrawnState } from './drawing';

// No font is at hand during the build, so text is measured by its length.
const LETTER_WIDTH = 5.9;
const TITLE_LETTER_WIDTH = 7.3;
const STATE_LETTERS = 26;
const LABEL_LETTERS = 16;
const END_SIZE = 14;

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.padding': '[top=16,left=16,bottom=16,right=16]',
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

type Transition = Pick<Arrow, 'from' | 'to' | 'event' | 'guard'> & { lines: string[] };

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
  return Math.ceil(Math.max(0, ...lines.map(({ length }): number => length)) * LETTER_WIDTH);
}

function transitionsIn({ states }: ChartShape): Transition[] {
  return Object.entries(states).flatMap(([from, { always, on = {} }]): Transition[] =>
    [[undefined, always] as const, ...Object.entries(on)].flatMap(([event, choices]): Transition[] =>
      transitionsOf(choices).map(({ guard, target }, index): Transition => {
        const condition = guard ? `${inWords(guard)}?` : index > 0 ? 'else' : '';
        const trigger = event && event !== 'ok' ? `on ${inWords(event)}${condition && ','}` : '';
        return { from, to: target, event, guard, lines: wrap(`${trigger} ${condition}`, LABEL_LETTERS) };
      }),
    ),
  );
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: ElkShape): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

const polyline = line<ElkPoint>()
  .x(({ x }): number => x)
  .y(({ y }): number => y)
  .digits(0);

function graphOf(chart: ChartShape, transitions: Transition[], endsHere: (to: string) => boolean): ElkNode {
  const states = Object.entries(chart.states).map(([id, { about }]): ElkNode => {
    const lines = wrap(about, STATE_LETTERS);
    const width = Math.max(widthOf(lines), asTitle(id).length * TITLE_LETTER_WIDTH + 14) + 24;
    const layoutOptions = id === chart.initial ? { 'elk.layered.layering.layerConstraint': 'FIRST' } : undefined;
    return { id, width, height: 30 + lines.length * LINE_HEIGHT, layoutOptions };
  });
  const ends = transitions.flatMap(({ to }, index): ElkNode[] =>
    endsHere(to) ? [{ id: `end ${index}`, width: END_SIZE, height: END_SIZE }] : [],
  );
  const edges = transitions.map(({ from, to, lines }, index): ElkExtendedEdge => {
    const size = { width: widthOf(lines) + 12, height: lines.length * LINE_HEIGHT + 4 };
    return {
      id: `arrow ${index}`,
      sources: [from],
      targets: [endsHere(to) ? `end ${index}` : to],
      labels:
        lines.length > 0
          ? [{ text: lines.join(' '), ...size, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }]
          : [],
    };
  });
  return { id: 'chart', layoutOptions: OPTIONS, children: [...states, ...ends], edges };
}

async function draw(chart: ChartShape, controller: Controller, layOut: LayOut): Promise<Drawing> {
  const companion = chart !== controller.chart;
  const transitions = transitionsIn(chart);
  const laid = await layOut(graphOf(chart, transitions, (to): boolean => to === chart.initial));
  const boxes = new Map(laid.children?.map((child): [string, Box] => [child.id, boxOf(child)]));
  const states = Object.entries(chart.states).map(([name, { about, on }]): DrawnState => {
    return { ...(boxes.get(name) as Box), name, about, lines: wrap(about, STATE_LETTERS), calls: on?.ok !== undefined };
  });
  const arrows = transitions.map(({ lines, ...transition }, index): Arrow => {
    const { sections = [], labels: [label] = [] } = (laid.edges?.[index] ?? {}) as Partial<ElkExtendedEdge>;
    const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }): ElkPoint[] => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]);
    return {
      ...transition,
      path: polyline(points) ?? '',
      label: label && { ...boxOf(label), lines },
      end: boxes.get(`end ${index}`),
    };
  });
  const { id, title, initial } = chart;
  const { width, height } = boxOf(laid);
  const { name, about } = controller;
  return {
    id,
    title,
    controller: name,
    controllerTitle: controller.title,
    about,
    companion,
    initial,
    width,
    height,
    states,
    arrows,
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
