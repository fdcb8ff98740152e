import { fail } from '../failure';
import { splitAt, type Arguments, type Flags } from '../flags';
import { goTemplatePrinter } from '../go-template/print';
import { fromJson, textOf } from '../go-template/values';
import type { Invocation } from '../invocation';
import { evaluate, render } from '../jsonpath/evaluate';
import { JsonPathError, parsePath, parseTemplate, type Path } from '../jsonpath/parse';
import { toJson, toYaml } from '../serialize';
import { alignColumns } from './table';
import { titleOf, type Printable } from './targets';

export const OUTPUT_FLAGS: Flags = {
  output: {
    type: 'string',
    short: 'o',
    help: 'json, yaml, name, wide, jsonpath=…, go-template=… or custom-columns=….',
  },
  template: { type: 'string', help: 'The template for -o, which is go-template by default.' },
  'allow-missing-template-keys': { type: 'boolean', help: 'If false, a field that a Go template misses is an error.' },
  'show-managed-fields': { type: 'boolean', inert: true, help: 'Print metadata.managedFields.' },
};

/** Prints objects: one alone if `single`, and otherwise as a List. */
export type Printer = (targets: readonly Printable[], single: boolean) => string;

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

function jsonPathPrinter(text: string, asJson: boolean): (value: object) => string {
  const template = withJsonPath(`error parsing jsonpath ${text}, `, () => parseTemplate(text));
  const resultsAsJson = (value: object): string =>
    template.map((part) => (typeof part === 'string' ? part : toJson(evaluate(part.path, value)))).join('');
  return (value): string =>
    withJsonPath(`error executing jsonpath ${JSON.stringify(text)}: Error executing template: `, () =>
      asJson ? resultsAsJson(value) : render(template, value),
    );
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
    const rows = targets.map(({ object }) =>
      columns.map(({ path }) => {
        const values = withJsonPath('', () => evaluate(path, object));
        return values.length > 0 ? values.map(fromJson).map(textOf).join(',') : '<none>';
      }),
    );
    return alignColumns(headers ? [columns.map(({ header }) => header), ...rows] : rows);
  };
}

const FORMATS =
  'custom-columns,go-template,go-template-file,json,jsonpath,jsonpath-as-json,jsonpath-file,name,template,templatefile,wide,yaml';
const FILE_FORMATS = new Map([
  ['go-template-file', 'go-template'],
  ['templatefile', 'go-template'],
  ['jsonpath-file', 'jsonpath'],
]);

function refuseFormat(format: string): never {
  return fail(`unable to match a printer suitable for the output format "${format}", allowed formats are: ${FORMATS}`);
}

/** The name of the format, and what it takes after `=` or in `--template`. */
function formatOf(args: Arguments): [string, string | undefined] {
  const [output = '', template] = [args.string('output'), args.string('template')];
  const [format, detail] = splitAt(output, '=');
  if (template && detail !== undefined) refuseFormat(output);
  return [format || (template ? 'go-template' : ''), template || detail];
}

function given(template: string | undefined): string {
  return template || fail('template format specified but no template given');
}

/** Puts the text of a template's file in the place of its name, since printers cannot wait for a file. */
export async function readTemplateFile(call: Invocation, args: Arguments): Promise<void> {
  const [format, path] = formatOf(args);
  const inline = FILE_FORMATS.get(format);
  if (!inline) return;
  const text = await call
    .readFile(given(path))
    .catch(() => fail(`error reading --template ${path}, open ${path}: no such file or directory`));
  args.given.set('output', [inline]).set('template', [text]);
}

/** The printer for a format that takes a template, which prints any value. */
export function templatePrinterFor(args: Arguments): ((value: object) => string) | undefined {
  const [format, template] = formatOf(args);
  const allowsMissingKeys = args.boolean('allow-missing-template-keys', true);
  if (format === 'go-template' || format === 'template') return goTemplatePrinter(given(template), allowsMissingKeys);
  if (format !== 'jsonpath' && format !== 'jsonpath-as-json') return undefined;
  if (!allowsMissingKeys) fail('--allow-missing-template-keys=false is supported here only for Go templates');
  return jsonPathPrinter(given(template), format !== 'jsonpath');
}

/** The printer that `-o` names; undefined for the command's own form. */
export function printerFor(args: Arguments): Printer | undefined {
  const templatePrinter = templatePrinterFor(args);
  if (templatePrinter) return whole(templatePrinter);
  const [format, detail] = formatOf(args);
  switch (format.toLowerCase()) {
    case '':
    case 'wide':
      return undefined;
    case 'name':
      return (targets): string => targets.map((target) => `${titleOf(target)}\n`).join('');
    case 'json':
      return whole(toJson);
    case 'yaml':
      return whole(toYaml);
    case 'custom-columns':
      return customColumnsPrinter(detail, !args.boolean('no-headers'));
    default:
      return refuseFormat(format);
  }
}
