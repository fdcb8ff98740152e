import { isJsonObject, type JsonObject } from '../../../api/merge-patch';
import { groupOf } from '../../../api/object';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { splitAt, type Arguments } from '../../flags';
import type { Invocation } from '../../invocation';
import { structToJson, toJson, toYaml, withSortedKeys } from '../../serialize';
import { parseFile, readText } from '../files';
import { OUTPUT_FLAGS, templatePrinterFor } from '../output';
import { isVariableName, parseLabels } from '../pairs';
import { tabbed } from '../tab-writer';
import { processed, templateOf, type Template } from '../template';

// openshift/oc 4.22, pkg/cli/process/process.go.

function misuse(problem: string): never {
  return fail(`${problem}\nSee 'oc process -h' for help and examples`);
}

function storedTemplate(call: Invocation, args: Arguments, word: string): Template {
  const { server, namespace: current } = call.place(args);
  const [name = '', type, namespace] = word.split('/').reverse();
  if (type && type !== 'template' && type !== 'templates') fail(`unable to process invalid resource "${type}"`);
  call.reads('*');
  const kind = call.world.api.catalog.find('template.openshift.io', 'Template');
  const stored = kind && call.world.api.view(server).get(kind, namespace || current, name);
  return stored ? templateOf({ ...stored }, word) : fail(`template "${name}" could not be found`);
}

async function readTemplate(call: Invocation, args: Arguments): Promise<Template> {
  const [name, another] = args.positionals.filter((word) => !word.includes('='));
  if (another) misuse(`template name must be specified only once: ${another}`);
  if (name && args.boolean('local'))
    misuse('You may only specify a local template file via -f when running this command with --local');
  if (name) return storedTemplate(call, args, name);
  const file = args.string('filename') || misuse('Must pass a filename or name of stored template');
  const manifests = parseFile(await readText(call, file), file);
  if (manifests.length > 1)
    call.print(`${manifests.length} input templates found, but only the first will be processed`);
  return templateOf(manifests[0] ?? fail(`there is no template in "${file}"`), file);
}

/** The plain forms of a dotenv file. */
function pairsIn(text: string, file: string): Map<string, string> {
  const lines = text.split(/\r?\n/).filter((line) => !/^\s*(?:#|$)/.test(line));
  const pairs = lines.map((line): [string, string] => {
    const [, name = '', single, double, bare] =
      /^\s*(?:export\s+)?([\w.-]+)\s*=\s*(?:'([^'\\#]*)'|"([^"\\$#]*)"|([^'"\\$#]*))(?:\s+#.*|\s*)$/.exec(line) ?? [];
    if (!isVariableName(name))
      fail(
        `Cannot read variables from file "${file}": only NAME=VALUE, without \\, $ or #, is supported here: ${line}`,
      );
    return [name, single ?? double ?? bare?.trim() ?? ''];
  });
  return new Map(pairs);
}

async function readValues(call: Invocation, args: Arguments): Promise<Map<string, string>> {
  const values = new Map<string, string>();
  for (const pair of [...args.list('param'), ...args.positionals.filter((word) => word.includes('='))]) {
    const [name, value] = splitAt(pair, '=');
    if (value === undefined || !isVariableName(name)) fail(`invalid parameter assignment in ${JSON.stringify(pair)}`);
    if (values.has(name)) misuse(`The following parameters were provided more than once: ${name}`);
    if (args.has('param') && /,[^=,]*=/.test(value))
      call.warn(
        `warning: --param no longer accepts comma-separated lists of values. ${JSON.stringify(pair)} will be treated as a single key-value pair.`,
      );
    values.set(name, value);
  }
  for (const file of args.list('param-file'))
    for (const [name, value] of pairsIn(await call.readFile(file), file))
      if (!values.has(name)) values.set(name, value);
      else call.warn(`warning: Template parameter "${name}" already defined, ignoring value from file "${file}"`);
  return values;
}

function parametersText({ parameters }: Template): string {
  const rows = parameters.map(({ name, description, generate, from, value }) =>
    [name, description, generate, generate ? from : value].join('\t'),
  );
  return tabbed(['NAME\tDESCRIPTION\tGENERATOR\tVALUE', ...rows], 3, 20);
}

function nameLine({ apiVersion, kind, metadata }: JsonObject): string {
  const type = [String(kind).toLowerCase(), groupOf(String(apiVersion))].filter(Boolean).join('.');
  return `${type}/${(isJsonObject(metadata) && metadata.name) || '<unknown>'}\n`;
}

function objectsText(args: Arguments, items: JsonObject[]): string {
  const format = args.string('output') || 'json';
  const list = { kind: 'List', apiVersion: 'v1', metadata: {}, items };
  const printed = args.boolean('raw') ? items : [list];
  const templatePrinter = templatePrinterFor(args);
  if (templatePrinter) return printed.map(templatePrinter).join('');
  if (format === 'name') return items.map(nameLine).join('');
  if (format === 'yaml') return printed.map(toYaml).join('');
  if (format !== 'json')
    fail(`the output format "${format}" is not supported here. Use json, yaml, name or a template.`);
  if (args.boolean('raw')) return items.map(toJson).join('');
  return structToJson({ ...list, items: withSortedKeys(items) });
}

export default {
  name: 'process',
  usage: 'TEMPLATE | -f FILE [-p NAME=VALUE…]',
  summary: 'Fill in the parameters of an OpenShift Template, and print its objects.',
  flags: {
    ...OUTPUT_FLAGS,
    output: { type: 'string', short: 'o', help: 'json (the default), yaml, name, jsonpath=… or go-template=….' },
    filename: { type: 'string', short: 'f', help: 'The file of the Template, or - for standard input.' },
    param: { type: 'repeated', short: 'p', help: 'A parameter, as NAME=VALUE.' },
    'param-file': { type: 'repeated', help: 'A file with one NAME=VALUE on each line.' },
    'ignore-unknown-parameters': { type: 'boolean', help: 'Go on if the Template lacks a given parameter.' },
    parameters: { type: 'boolean', help: 'Only list the parameters.' },
    labels: { type: 'string', short: 'l', help: 'Labels for every object, such as a=b,c=d.' },
    local: { type: 'boolean', help: 'Do not ask the server; the result is the same.' },
    raw: { type: 'boolean', help: 'Print each object alone, and not in a List.' },
  },
  async run(call, args): Promise<void> {
    const clash = ['param', 'labels', 'output', 'raw', 'template'].find((flag) => args.has(flag));
    if (args.boolean('parameters') && clash)
      misuse(`The --parameters flag does not process the template, can't be used with --${clash}`);
    const values = await readValues(call, args);
    const template = await readTemplate(call, args);
    if (args.boolean('parameters')) return void (call.stdout += parametersText(template));
    const unknown = [...values.keys()].find((given) => !template.parameters.some(({ name }) => name === given));
    if (unknown && !args.boolean('ignore-unknown-parameters')) fail(`unknown parameter name "${unknown}"`);
    const parameters = template.parameters.map((parameter) =>
      values.has(parameter.name) ? { ...parameter, value: values.get(parameter.name), generate: '' } : parameter,
    );
    const labels = args.string('labels');
    const added = labels ? parseLabels(labels, 'error parsing labels: ') : {};
    const given = { ...template, parameters, labels: { ...template.labels, ...added } };
    call.stdout += objectsText(args, processed(given, call.world.engine.random));
  },
} satisfies Verb;
