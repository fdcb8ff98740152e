import type { Command } from '../command';
import { Failure } from '../failure';
import { parseFlags, type Arguments, type Flags } from '../flags';
import type { Invocation } from '../invocation';
import { runJq } from '../jq/run';
import { evaluate } from '../yq/evaluate';
import { aritiesOf } from '../yq/functions';
import { refillNodes, refuse, YamlNode } from '../yq/node';
import { NotYq, parseYq, type Expression } from '../yq/parse';
import { readJson, readYaml, withoutStyles } from '../yq/read';
import { asJson, asYaml } from '../yq/write';

const FORMATS = ['yaml', 'yml', 'y', 'json', 'j'];
const FLAGS: Flags = {
  inplace: { type: 'boolean', short: 'i', help: 'Write the result to the first file.' },
  'null-input': { type: 'boolean', short: 'n', help: 'Read nothing.' },
  'exit-status': { type: 'boolean', short: 'e', help: 'Fail unless a result is neither null nor false.' },
  'input-format': { type: 'string', short: 'p', choices: FORMATS, help: 'The form of the input.' },
  'output-format': { type: 'string', short: 'o', choices: FORMATS, help: 'The form of the result.' },
  indent: { type: 'integer', short: 'I', help: 'The step of indentation.' },
  prettyPrint: { type: 'boolean', short: 'P', help: 'Print in block style, without needless quotes.' },
  'no-doc': { type: 'boolean', short: 'N', help: 'Print no --- between documents.' },
  unwrapScalar: { type: 'boolean', short: 'r', help: 'Print text without quotes, as YAML has it by default.' },
  'no-colors': { type: 'boolean', short: 'M', help: 'There are no colours here.' },
  'yaml-output': { type: 'boolean', short: 'y', help: 'Print YAML.' },
};

async function documentsOf(call: Invocation, files: string[], json: boolean): Promise<YamlNode[]> {
  const documents: YamlNode[][] = [];
  for (const name of files) documents.push((json ? readJson : readYaml)(await call.readFile(name), name));
  return documents.flatMap((nodes, file) =>
    nodes.map((node, document) => Object.assign(node, { origin: { document, file } })),
  );
}

function asYq(source: string): Expression | undefined {
  try {
    return parseYq(source, aritiesOf);
  } catch (error) {
    if (error instanceof NotYq) return undefined;
    throw error;
  }
}

async function throughJq(call: Invocation, filter: string, documents: YamlNode[]): Promise<YamlNode[]> {
  const results: YamlNode[][] = [];
  for (const document of documents) {
    const { stdout, stderr, exitCode } = await runJq(
      call,
      ['-c', ` ${filter}`],
      new TextEncoder().encode(asJson(document, 0)),
    );
    if (exitCode !== 0)
      throw new Failure(`Error: this is no expression of yq's, and as one of jq's it fails:\n${stderr.trim()}`);
    results.push(readJson(stdout, 'jq').map((node) => Object.assign(node, { origin: document.origin })));
  }
  return results.flat();
}

async function resultsOf(call: Invocation, source: string, batches: YamlNode[][]): Promise<YamlNode[]> {
  const expression = asYq(source);
  if (!expression) return throughJq(call, source, batches.flat());
  // Evaluation cannot wait, so a file that `load` asks for is read, and it starts again.
  const files = new Map<string, string>();
  for (;;) {
    let wanted: string | undefined;
    const read = (name: string): string => files.get(name) ?? refuse((wanted = name));
    const scope = { env: call.exported, read, variables: {}, readOnly: false };
    const fresh = (batch: YamlNode[]): YamlNode[] =>
      source.includes('load') ? batch.map((node) => node.copy()) : batch;
    try {
      return batches.flatMap((batch) => evaluate(expression, fresh(batch), scope));
    } catch (error) {
      if (wanted === undefined) throw error;
      files.set(wanted, await call.readFile(wanted));
    }
  }
}

function printed(results: YamlNode[], args: Arguments, json: boolean): string {
  const step = Math.min(Math.max(args.integer('indent') ?? 2, 0), 16);
  const texts = results.map((node, at) => {
    const bare = node.isScalar && args.boolean('unwrapScalar', !json);
    if (json) return `${bare ? node.text : asJson(node, step)}\n`;
    const { document, file } = results[at - 1]?.source ?? node.source;
    const begins = (document !== node.source.document || file !== node.source.file) && !node.leading.startsWith('---');
    const lead = (begins ? '---\n' : '') + node.leading;
    const body = bare ? `${node.text}\n` : asYaml(args.boolean('prettyPrint') ? withoutStyles(node) : node, step);
    return (args.boolean('no-doc') ? lead.replace(/^---\n/gm, '') : lead) + body;
  });
  return texts.join('');
}

/** mikefarah/yq v4. An expression that it would refuse to parse is given to jq. */
export default {
  names: ['yq'],
  async run(call, words): Promise<void> {
    refillNodes();
    const args = parseFlags(words, FLAGS, 'yq');
    const files = args.positionals;
    const together = /^(e|eval|ea|eval-all)$/.test(files[0] ?? '') && /^ea|all$/.test(files.shift() ?? '');
    const first = await call.bash.fs.stat(call.pathOf(files[0] ?? '')).catch(() => undefined);
    const source = first?.isFile || files[0] === '-' ? '.' : (files.shift() ?? '.');
    const [file = '-'] = files;
    if (args.boolean('inplace') && file === '-')
      refuse('write in place flag only applicable when giving an expression and at least one file');
    const jsonFile = file.endsWith('.json') && !args.has('input-format');
    const readsJson = jsonFile || !!args.string('input-format')?.startsWith('j');
    const writesJson = args.string('output-format')?.startsWith('j') ?? (jsonFile && !args.boolean('yaml-output'));
    const documents = args.boolean('null-input') ? [] : await documentsOf(call, [file, ...files.slice(1)], readsJson);
    if (documents.length === 0) documents.push(new YamlNode('null'));
    for (const document of documents) document.together = together;
    const results = await resultsOf(call, source, together ? [documents] : documents.map((document) => [document]));
    const text = printed(results, args, writesJson);
    const found = !args.boolean('exit-status') || results.some(({ isTrue }) => isTrue);
    if (!args.boolean('inplace')) call.stdout = text;
    if (!found) refuse('no matches found');
    if (args.boolean('inplace')) await call.writeFile(file, text);
  },
} satisfies Command;
