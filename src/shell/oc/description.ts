import { Nodes, type Node } from '../../api/kinds/node';
import { byNodeName, isFinished, Pods, requestsOf } from '../../api/kinds/workloads';
import { isJsonObject } from '../../api/merge-patch';
import { LAST_APPLIED } from '../../api/metadata';
import type { StringMap } from '../../api/object';
import { MEBIBYTE } from '../../api/quantity';
import type { Invocation } from '../invocation';
import { eventsIn, seenText } from './events';
import { alignColumns, labelPairs } from './table';
import type { Target } from './targets';

// The form that kubectl gives custom resources.

/** A heading alone, or a label and its value. */
type Line = [string] | [string, string];

const ACRONYMS = new Set(['API', 'URL', 'UID', 'GUID']);
const SHOWN_ABOVE = new Set(['name', 'namespace', 'labels', 'annotations']);

function labelFor(key: string): string {
  if (/[^a-zA-Z-]/.test(key)) return key;
  return (key.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|-/g) ?? [])
    .map((word): string =>
      ACRONYMS.has(word.toUpperCase()) ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1),
    )
    .join(' ');
}

function fieldLines(fields: object, indent: string): Line[] {
  return Object.keys(fields)
    .sort()
    .flatMap((key): Line[] => {
      const value: unknown = fields[key as keyof object];
      const label = `${indent}${labelFor(key)}:`;
      if (value === undefined) return [];
      if (typeof value !== 'object') return [[label, String(value)]];
      const inner = [value]
        .flat()
        .flatMap((item): Line[] => (isJsonObject(item) ? fieldLines(item, `${indent}  `) : [[`${indent}  ${item}`]]));
      return [[label], ...inner];
    });
}

function listLines(label: string, items: string[]): Line[] {
  return items.length === 0 ? [[label, '<none>']] : items.map((item, at): Line => [at === 0 ? label : '', item]);
}

/** Values line up within each run of labelled lines. */
function aligned(lines: Line[]): string {
  let width = 0;
  return lines
    .map(([label, value], at): string => {
      if (value === undefined) return `${label}\n`;
      if (lines[at - 1]?.[1] === undefined) {
        width = 0;
        for (let next = at; lines[next]?.[1] !== undefined; next++)
          width = Math.max(width, lines[next]?.[0].length ?? 0);
      }
      return `${label.padEnd(width + 2)}${value}\n`;
    })
    .join('');
}

function section(title: string, header: string[], rows: string[][]): string {
  if (rows.length === 0) return `${title}:  <none>\n`;
  const rule = header.map((name): string => '-'.repeat(name.length));
  return `${title}:\n${alignColumns([header, rule, ...rows]).replace(/^(?=.)/gm, '  ')}`;
}

function nodeLines({ spec }: Node): Line[] {
  const taints = (spec?.taints ?? []).map(
    ({ key, value, effect }): string => `${key}${value ? `=${value}` : ''}:${effect}`,
  );
  return [...listLines('Taints:', taints), ['Unschedulable:', String(spec?.unschedulable ?? false)]];
}

function podsSection(call: Invocation, { server, object }: Target): string {
  call.reads(Pods.id);
  const pods = call.world.api
    .view(server)
    .lookup(Pods, byNodeName, object.metadata.name)
    .filter((pod) => !isFinished(pod));
  const rows = pods.map((pod): string[] => {
    const { cpu = 0, memory = 0 } = requestsOf(pod);
    return [pod.metadata.namespace ?? '', pod.metadata.name, `${cpu}m`, `${Math.round(memory / MEBIBYTE)}Mi`];
  });
  return section('Non-terminated Pods', ['Namespace', 'Name', 'CPU Requests', 'Memory Requests'], rows);
}

function annotationLines(annotations: StringMap = {}): string[] {
  const keys = Object.keys(annotations).filter((key): boolean => key !== LAST_APPLIED);
  return keys.sort().map((key): string => `${key}: ${annotations[key]}`);
}

export function describe(call: Invocation, target: Target, withEvents: boolean): string {
  const { kind, server, object } = target;
  const { name, namespace, uid, labels, annotations } = object.metadata;
  const metadata = Object.fromEntries(
    Object.entries(object.metadata).filter(([key]): boolean => !SHOWN_ABOVE.has(key)),
  );
  const isNode = kind.id === Nodes.id;
  const text = aligned([
    ['Name:', name],
    ['Namespace:', namespace ?? ''],
    ...listLines('Labels:', labelPairs(labels)),
    ...listLines('Annotations:', annotationLines(annotations)),
    ...(isNode ? nodeLines(object) : []),
    ...fieldLines({ ...object, metadata }, ''),
  ]);
  const rows = eventsIn(call, server, namespace)
    .filter(({ involvedObject }): boolean => involvedObject.uid === uid)
    .map((event) =>
      [event.type, event.reason, seenText(event, call.world.engine.clock), event.source?.component, event.message].map(
        String,
      ),
    );
  const events = withEvents ? section('Events', ['Type', 'Reason', 'Age', 'From', 'Message'], rows) : '';
  return text + (isNode ? podsSection(call, target) : '') + events;
}
