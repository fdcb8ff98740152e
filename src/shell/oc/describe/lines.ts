import { LAST_APPLIED } from '../../../api/metadata';
import type { StringMap } from '../../../api/object';
import { labelPairs } from '../table';

// The parts that descriptions share. Each gives lines for `tabbed`.

const LONGEST_ANNOTATION = 140;

export function indented(lines: readonly string[], indent: string = '  '): string[] {
  return lines.map((line) => indent + line);
}

/** Nothing, if there is no value. */
export function optional(label: string, value: string | number | undefined): string[] {
  return value === undefined || value === '' ? [] : [`${label}:\t${value}`];
}

/** A heading over its lines; nothing, if there are none. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${title}:`, ...indented(lines)] : [];
}

export function sectionOrNone(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? section(title, lines) : [`${title}:\t<none>`];
}

export function listLines(title: string, items: readonly string[]): string[] {
  return (items.length > 0 ? items : ['<none>']).map((item, at) => `${at === 0 ? `${title}:` : ''}\t${item}`);
}

export function labelLines(title: string, labels: StringMap | undefined): string[] {
  return listLines(title, labelPairs(labels));
}

export function annotationLines(annotations: StringMap = {}, title: string = 'Annotations'): string[] {
  const room = LONGEST_ANNOTATION - 2;
  const keys = Object.keys(annotations).filter((key) => key !== LAST_APPLIED);
  const items = keys.sort().flatMap((key) => {
    const lines = (annotations[key] ?? '').replace(/\n$/, '').split('\n');
    if (lines.length === 1 && key.length + lines.join().length <= room) return `${key}: ${lines.join()}`;
    return [`${key}:`, ...indented(lines.map((line) => (line.length > room ? `${line.slice(0, room)}...` : line)))];
  });
  return listLines(title, items);
}

/** As Go's RFC1123Z, whose missing time is the year 1. */
export function timeText(timestamp: string | null | undefined): string {
  return new Date(timestamp ?? '0001-01-01T00:00:00Z').toUTCString().replace('GMT', '+0000');
}

/** A header, and dashes under each of its words. */
export function ruled(header: string): string[] {
  return [header, header.replace(/[^\t]/g, '-')];
}
