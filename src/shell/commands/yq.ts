import type { Command } from '../command';
import { fail } from '../failure';
import { parseFlags, type Flags } from '../flags';
import { ManifestError, readDocuments } from '../manifests';
import { toYaml } from '../serialize';

const FLAGS: Flags = {
  inplace: { type: 'boolean', short: 'i', help: 'Write the result to the file.' },
  'output-format': { type: 'string', short: 'o', choices: ['yaml', 'y', 'json', 'j'], help: 'The form of the result.' },
  unwrapScalar: { type: 'boolean', short: 'r', help: 'Print text without quotes, as it always is.' },
  'yaml-output': { type: 'boolean', short: 'y', help: 'Print YAML, as by default.' },
};

function jsonLines(yaml: string): string {
  try {
    return readDocuments(yaml)
      .map(({ value }): string => JSON.stringify(value))
      .join('\n');
  } catch (error) {
    if (!(error instanceof ManifestError)) throw error;
    return fail(`yq: ${error.message}`);
  }
}

/** jq's language on YAML. Comments and the order of keys are not kept. */
export default {
  names: ['yq'],
  async run(call, words): Promise<void> {
    const args = parseFlags(/^e(val)?$/.test(words[0] ?? '') ? words.slice(1) : words, FLAGS, 'yq');
    const [filter = '.', file = '-'] = args.limited(2);
    const result = await call.execute(['jq', '-c', filter], { stdin: jsonLines(await call.readFile(file)) });
    if (result.exitCode !== 0) fail(`yq takes jq's expressions here. ${result.stderr.trim()}`);
    const values = result.stdout
      .split('\n')
      .filter(Boolean)
      .map((line): unknown => JSON.parse(line));
    const text = values
      .map((value, at): string => {
        if (args.string('output-format')?.startsWith('j')) return `${JSON.stringify(value, undefined, 2)}\n`;
        return typeof value === 'object' && value ? `${at > 0 ? '---\n' : ''}${toYaml(value)}` : `${value}\n`;
      })
      .join('');
    if (args.boolean('inplace')) await call.writeFile(file, text);
    else call.stdout = text;
  },
} satisfies Command;
