import { conditionOf, isTrue, type Condition } from '../../api/conditions';
import { notFound } from '../../api/errors';
import { humanDuration } from '../../api/human-duration';
import { isA } from '../../api/kind';
import { nameOf } from '../../api/object';
import { CapiMachines, CapiMachineSets, Clusters, servesV1beta2 } from '../../controllers/cluster-api/api/kinds';
import type { Clock } from '../../engine/clock';
import { compareText, count, sum } from '../../engine/order';
import type { Verb } from '../command';
import { managementOf, refuse } from './management';
import { conditionsOf, treeOf, type Branch, type Described } from './tree';

// Cluster API v1.12.11, internal/util/tree/tree.go: PrintObjectTree and PrintObjectTreeV1Beta1.

interface Style {
  v1beta2: boolean;
  clock: Clock;
  /** The words of `--show-conditions`, in lower case. */
  filters: string[];
}

const HEADER = ['NAME', 'REPLICAS', 'AVAILABLE', 'READY', 'UP TO DATE', 'STATUS', 'REASON', 'SINCE', 'MESSAGE'];
const OLD_HEADER = ['NAME', 'READY', 'SEVERITY', 'REASON', 'SINCE', 'MESSAGE'];
const NO_COUNTS = ['', '', '', ''];
const COUNTERS = ['availableReplicas', 'readyReplicas', 'upToDateReplicas'] as const;
const NORMALLY_FALSE = ['Paused', 'Deleting', 'RollingOut', 'ScalingUp', 'ScalingDown', 'Updating', 'Remediating'];
const ONLY_NOTABLE = '+';
const OLD_MESSAGE_LENGTH = 100;

function countsOf({ object, alike }: Branch): string[] {
  const machines = alike ?? (isA(CapiMachines, object) ? [object] : undefined);
  if (machines) {
    const having = (type: string): number => count(machines, ({ status }) => isTrue(status?.conditions, type));
    return [alike ? '' : '1', ...['Available', 'Ready', 'UpToDate'].map(having).map(String)];
  }
  const parts = isA(Clusters, object)
    ? [object.status?.controlPlane, object.status?.workers]
    : [{ ...object?.status, desiredReplicas: object?.spec?.replicas }];
  const total = (field: 'replicas' | 'desiredReplicas' | (typeof COUNTERS)[number]): string =>
    parts.some((part) => part?.[field] !== undefined) ? String(sum(parts, (part) => part?.[field] ?? 0)) : '';
  return [total('desiredReplicas') && `${total('replicas') || 0}/${total('desiredReplicas')}`, ...COUNTERS.map(total)];
}

/** The one condition that stands for a line. */
function summaryOf({ object, alike }: Branch, { v1beta2 }: Style): Condition | undefined {
  const named = (one: Described | undefined, type: string): Condition | undefined =>
    conditionOf(conditionsOf(one, v1beta2), type);
  if (alike) {
    const [earliest] = alike
      .flatMap((machine) => named(machine, 'Ready') ?? [])
      .sort((a, b) => compareText(a.lastTransitionTime ?? '', b.lastTransitionTime ?? ''));
    const message = `See ${alike.slice(0, 2).map(nameOf).join(', ')}${alike.length > 2 ? ', ...' : ''}`;
    return earliest && { ...earliest, message };
  }
  if (!v1beta2 || isA(CapiMachines, object)) return named(object, 'Ready');
  return isA(CapiMachineSets, object) ? undefined : (named(object, 'Available') ?? named(object, 'Ready'));
}

function listedConditions({ object }: Branch, { v1beta2, filters }: Style): Condition[] | undefined {
  const names = object
    ? ['all', object.kind, `${object.kind}/${nameOf(object)}`].map((name) => name.toLowerCase())
    : [];
  const filter = filters.find((one) => names.includes(one.replace(ONLY_NOTABLE, '')));
  if (!filter) return undefined;
  const isNotable = ({ type, status, message }: Condition): boolean =>
    ['Available', 'Ready'].includes(type) || !!message || status !== (NORMALLY_FALSE.includes(type) ? 'False' : 'True');
  const all = conditionsOf(object, v1beta2);
  if (!v1beta2) return all.filter(({ type }) => type !== 'Ready').sort((a, b) => compareText(a.type, b.type));
  return all.filter((condition) => !filter.endsWith(ONLY_NOTABLE) || isNotable(condition));
}

/** One row, and one more for each further line of the message. */
function rowsFor(
  name: string,
  gutter: string,
  counts: string[],
  condition: Condition | undefined,
  style: Style,
): string[][] {
  const { status = '', severity = '', reason = '', message = '', lastTransitionTime } = condition ?? {};
  const since = lastTransitionTime ? humanDuration(style.clock.ageMs(lastTransitionTime)) : '';
  if (!style.v1beta2) {
    const cut = message.length > OLD_MESSAGE_LENGTH ? `${message.slice(0, OLD_MESSAGE_LENGTH)} ...` : message;
    return [[name, status, severity, reason, since, cut.replaceAll('\n', ' ')]];
  }
  const [first = '', ...more] = message.split('\n');
  return [
    [name, ...counts, status, reason, since, first],
    ...more.map((line) => [gutter, ...NO_COUNTS, '', '', '', line]),
  ];
}

/** The start of a child's own line, and that of the lines beneath it. */
function twigs(indent: string, index: number, { length }: readonly unknown[]): [string, string] {
  return index < length - 1 ? [`${indent}├─`, `${indent}│ `] : [`${indent}└─`, `${indent}  `];
}

function rowsOf(branch: Branch, [prefix, indent]: [string, string], style: Style): string[][] {
  const listed = listedConditions(branch, style);
  const gutter = indent + (branch.children.length > 0 ? '│ ' : '  ');
  const summary = listed && style.v1beta2 ? undefined : summaryOf(branch, style);
  const children = branch.children.toSorted(
    (a, b) => Number(b.first ?? false) - Number(a.first ?? false) || compareText(a.label, b.label),
  );
  return [
    ...rowsFor(prefix + branch.label, gutter, countsOf(branch), summary, style),
    ...(listed ?? []).flatMap((condition, index, all) => {
      const [twig, beneath] = twigs(gutter + ' '.repeat(10), index, all);
      return rowsFor(twig + condition.type, beneath, NO_COUNTS, condition, style);
    }),
    ...children.flatMap((child, index) => rowsOf(child, twigs(indent, index, children), style)),
  ];
}

function aligned(rows: readonly string[][]): string {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => `${line(row).trimEnd()}\n`).join('');
}

export const describeCluster: Verb = {
  name: 'describe cluster',
  usage: 'NAME',
  summary: 'Show a Cluster as a tree of its infrastructure, control plane and workers.',
  flags: {
    'show-conditions': {
      type: 'string',
      help: 'List every condition of these: all, or kinds or KIND/NAME with commas.',
    },
    'show-machinesets': { type: 'boolean', help: 'Show the sets of each deployment.' },
    'show-templates': { type: 'boolean', help: 'Show infrastructure and bootstrap templates.' },
    'show-resourcesets': { type: 'boolean', inert: true, help: 'Show ClusterResourceSets.' },
    echo: { type: 'boolean', help: "Show a Machine's parts even where they say nothing new." },
    grouping: { type: 'boolean', help: 'Put Machines that are alike on one line; true by default.' },
    'disable-grouping': { type: 'boolean', help: 'The same as --grouping=false.' },
    v1beta2: { type: 'boolean', help: 'Use the v1beta2 conditions; true by default from Cluster API 1.11.' },
    color: { type: 'boolean', short: 'c', inert: true, help: 'Use colours.' },
  },
  run(call, args): void {
    const [name = refuse('please specify a cluster name')] = args.limited(1);
    const { view, namespace, profile } = managementOf(call, args);
    const cluster = view.get(Clusters, namespace, name) ?? refuse(notFound(Clusters, name).message);
    const v1beta2 = args.has('v1beta2') ? args.boolean('v1beta2') : servesV1beta2(profile);
    const tree = treeOf(cluster, {
      view,
      catalog: call.world.api.catalog,
      v1beta2,
      grouping: (!args.has('grouping') || args.boolean('grouping')) && !args.boolean('disable-grouping'),
      echo: args.boolean('echo'),
      showMachineSets: args.boolean('show-machinesets'),
      showTemplates: args.boolean('show-templates'),
    });
    const filters = (args.string('show-conditions') ?? '').toLowerCase().split(',');
    const rows = rowsOf(tree, ['', ''], { v1beta2, clock: call.world.engine.clock, filters });
    call.stdout = aligned([v1beta2 ? HEADER : OLD_HEADER, ...rows]);
  },
};
