import { isJsonObject } from '../../api/merge-patch';
import { fail } from '../failure';
import { splitAt, type Arguments, type Flags } from '../flags';
import { evaluate, render } from '../jsonpath/evaluate';
import { JsonPathError, parsePath, parseTemplate, type Path } from '../jsonpath/parse';
import { toJson, toYaml } from '../serialize';
import { alignColumns } from './table';
import { titleOf, type Target } from './targets';

export const OUTPUT_FLAGS: Flags = {
  output: { type: 'string', short: 'o', help: 'json, yaml, name, wide, jsonpath=… or custom-columns=….' },
  template: { type: 'string', help: 'The template, for -o jsonpath.' },
  'show-managed-fields': { type: 'boolean', inert: true, help: 'Print metadata.managedFields.' },
};

/** Prints objects: one alone if `single`, and otherwise as a List. */
export type Printer = (targets: readonly Pick<Target, 'kind' | 'object'>[], single: boolean) => string;

/** Runs a step of JSONPath, whose error becomes the command's. */
export function withJsonPath<T>(prefix: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof JsonPathError)) throw error;
    return fail(prefix + error.message);
  }
}

export function readPath(text: string): Path {
  return withJsonPath(`error parsing jsonpath ${text}, `, () => parsePath(text));
}

function whole(print: (value: object) => string): Printer {
  return (targets, single): string => {
    const items = targets.map(({ object }): object => object);
    if (single) return items.map(print).join('');
    return print({ apiVersion: 'v1', kind: 'List', items, metadata: { resourceVersion: '' } });
  };
}

function jsonPathPrinter(text: string | undefined, asJson: boolean): Printer {
  if (!text) return fail('template format specified but no template given');
  const template = withJsonPath(`error parsing jsonpath ${text}, `, () => parseTemplate(text));
  const resultsAsJson = (value: object): string =>
    template.map((part): string => (typeof part === 'string' ? part : toJson(evaluate(part.path, value)))).join('');
  return whole((value): string =>
    withJsonPath(`error executing jsonpath ${JSON.stringify(text)}: Error executing template: `, () =>
      asJson ? resultsAsJson(value) : render(template, value),
    ),
  );
}

/** As Go's `%v` prints decoded JSON. */
function goText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(goText).join(' ')}]`;
  if (!isJsonObject(value)) return String(value);
  const keys = Object.keys(value).filter((key): boolean => value[key] !== undefined);
  return `map[${keys
    .sort()
    .map((key): string => `${key}:${goText(value[key])}`)
    .join(' ')}]`;
}

function customColumnsPrinter(spec: string | undefined, headers: boolean): Printer {
  if (!spec) return fail('custom-columns format specified but no custom columns given');
  const columns = spec.split(',').map((column) => {
    const [header, path] = splitAt(column, ':');
    if (path === undefined)
      return fail(`unexpected custom-columns spec: ${column}, expected <header>:<json-path-expr>`);
    return { header, path: readPath(path) };
  });
  return (targets): string => {
    const rows = targets.map(({ object }): string[] =>
      columns.map(({ path }): string => {
        const values = withJsonPath('', () => evaluate(path, object));
        return values.length > 0 ? values.map(goText).join(',') : '<none>';
      }),
    );
    return alignColumns(headers ? [columns.map(({ header }): string => header), ...rows] : rows);
  };
}

/** The printer that `-o` names; undefined for the command's own form. */
export function printerFor(args: Arguments): Printer | undefined {
  const [format, detail = args.string('template')] = splitAt(args.string('output') ?? '', '=');
  if (format.includes('template') || (format === '' && detail))
    return fail('Go templates are not supported here. Use -o jsonpath, -o custom-columns, or -o json with jq.');
  switch (format.toLowerCase()) {
    case '':
    case 'wide':
      return undefined;
    case 'name':
      return (targets): string => targets.map((target): string => `${titleOf(target)}\n`).join('');
    case 'json':
      return whole(toJson);
    case 'yaml':
      return whole(toYaml);
    case 'jsonpath':
    case 'jsonpath-as-json':
      return jsonPathPrinter(detail, format !== 'jsonpath');
    case 'custom-columns':
      return customColumnsPrinter(detail, !args.boolean('no-headers'));
    default:
      return fail(
        `unable to match a printer suitable for the output format "${format}", allowed formats are: custom-columns,json,jsonpath,jsonpath-as-json,name,wide,yaml`,
      );
  }
}
