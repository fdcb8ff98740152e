import { humanDuration } from '../../api/human-duration';
import { AGE, type Column } from '../../api/kind';
import { Events } from '../../api/kinds/core';
import type { KubeObject, StringMap } from '../../api/object';
import type { Clock } from '../../engine/clock';
import { required } from '../../engine/required';
import { evaluate, valueText } from '../jsonpath/evaluate';
import { JsonPathError, parsePath } from '../jsonpath/parse';
import { titleOf, type Target } from './targets';

export interface TableOptions {
  wide?: boolean;
  withNamespace?: boolean;
  withKind?: boolean;
  showLabels?: boolean;
  labelColumns?: readonly string[];
}

/** As kubectl's tab writer: a column is its longest cell plus 3, at least 6, and the last is not padded. */
export function alignColumns(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => void (widths[at] = Math.max(widths[at] ?? 6, cell.length + 3)));
  const lineOf = (row: readonly string[]): string =>
    row.map((cell, at) => (at < row.length - 1 ? cell.padEnd(widths[at] ?? 0) : cell)).join('');
  return rows.map((row) => `${lineOf(row)}\n`).join('');
}

export function labelPairs(labels: StringMap | undefined): string[] {
  return Object.keys(labels ?? {})
    .sort()
    .map((key) => `${key}=${labels?.[key]}`);
}

function cellReader(column: Column, clock: Clock): (object: KubeObject) => string {
  const path = parsePath(column.path ?? '');
  return (object): string => {
    if (column.cell) return column.cell(object, clock);
    try {
      const [value] = evaluate(path, object);
      if (value === undefined) return '';
      return column.age ? humanDuration(clock.ageMs(String(value))) : valueText(value).replace(/\n.*/s, '...');
    } catch (error) {
      if (error instanceof JsonPathError) return '';
      throw error;
    }
  };
}

/** The header, then a row for each target. All are of one kind and version, and there is at least one. */
export function tableRows(targets: readonly Target[], clock: Clock, options: TableOptions): string[][] {
  const { kind, version } = required(targets[0]);
  const columns: Column[] = [
    ...(options.withNamespace && !kind.clusterScoped ? [{ header: 'NAMESPACE', path: '.metadata.namespace' }] : []),
    ...(kind.id === Events.id
      ? []
      : [
          {
            header: 'NAME',
            cell: (object: KubeObject) =>
              options.withKind ? titleOf({ kind, object }) : (kind.nameCell?.(object) ?? object.metadata.name),
          },
        ]),
    ...(version.columns ?? [AGE]).filter(({ wide }) => !wide || !!options.wide),
    ...(options.labelColumns ?? []).map((key): Column => ({
      header: key.slice(key.lastIndexOf('/') + 1).toUpperCase(),
      cell: ({ metadata: { labels = {} } }) => (Object.hasOwn(labels, key) ? (labels[key] ?? '') : ''),
    })),
  ];
  if (options.showLabels)
    columns.push({
      header: 'LABELS',
      cell: ({ metadata }) => labelPairs(metadata.labels).join(',') || '<none>',
    });
  const readers = columns.map((column) => cellReader(column, clock));
  return [columns.map(({ header }) => header), ...targets.map(({ object }) => readers.map((read) => read(object)))];
}
