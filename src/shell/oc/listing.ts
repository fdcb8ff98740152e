import { parseQuantity } from '../../api/quantity';
import { fail } from '../failure';
import type { Arguments } from '../flags';
import type { Invocation } from '../invocation';
import { evaluate, valueText } from '../jsonpath/evaluate';
import { compareNaturally } from '../natural-order';
import { readPath, withJsonPath } from './output';
import { alignColumns, tableRows, type TableOptions } from './table';
import type { Query, Target } from './targets';

function compareValues(a: unknown, b: unknown): number {
  if (a === undefined || b === undefined) return Number(b === undefined) - Number(a === undefined);
  const [left, right] = [parseQuantity(valueText(a)), parseQuantity(valueText(b))];
  if (left !== undefined && right !== undefined) return left - right;
  return compareNaturally(valueText(a), valueText(b));
}

/** Missing values come first. If no object has the field, a table comes out empty and other forms fail, as in kubectl. */
export function sortTargets(targets: Target[], by: string | undefined, forTable: boolean): Target[] {
  if (!by) return targets;
  const path = readPath(by);
  const keyed = targets.map((target) => ({ target, value: withJsonPath('', () => evaluate(path, target.object))[0] }));
  if (targets.length > 1 && keyed.every(({ value }) => value === undefined))
    return forTable ? [] : fail(`couldn't find any field with path "${by}" in the list of objects`);
  return keyed.sort((a, b) => compareValues(a.value, b.value)).map(({ target }) => target);
}

export function tableOptions(args: Arguments, queries: readonly Query[]): TableOptions {
  return {
    wide: args.string('output') === 'wide',
    withNamespace: args.boolean('all-namespaces'),
    withKind: args.boolean('show-kind') || new Set(queries.map(({ kind }) => kind)).size > 1,
    showLabels: args.boolean('show-labels'),
    labelColumns: args.list('label-columns'),
  };
}

/** One table for each run of targets of one kind. */
export function tablesText(call: Invocation, args: Arguments, queries: readonly Query[], targets: Target[]): string {
  const runs: Target[][] = [];
  for (const target of targets) {
    const run = runs.at(-1);
    if (run?.[0]?.kind === target.kind) run.push(target);
    else runs.push([target]);
  }
  const bare = args.boolean('no-headers');
  const options = tableOptions(args, queries);
  return runs
    .map((run) => alignColumns(tableRows(run, call.world.engine.clock, options).slice(bare ? 1 : 0)))
    .join(bare ? '' : '\n');
}
