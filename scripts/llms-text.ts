// llms.txt: all that an assistant needs to write a scenario, taken from the manual and the code.
import commandsPage from '../docs/commands.md?raw';
import releasesPage from '../docs/releases.md?raw';
import scenariosPage from '../docs/scenarios.md?raw';
import { bundledNames, bundledScenario } from '../src/scenario/bundled';
import { scenarioJsonSchema } from '../src/scenario/format';
import type { Flags } from '../src/shell/flags';
import { COMMANDS } from '../src/shell/registry';
import { SWITCHES } from '../src/controllers/all-switches';

interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
}

const INTRODUCTION = `# Machine Playground

> A simulator of the controllers that create and delete Kubernetes machines: Cluster API, OpenShift's Machine API and its migration sync, the cluster autoscaler, and HyperShift NodePools. It runs a scenario, which is one YAML file of shell steps and expectations. This file says how to write one.

To turn a bug report into a scenario:

1. Choose the starting \`cluster\`, and give \`versions\` exactly as the report has them.
2. Write the report's commands as \`run\` steps, with its waits as \`sleep\`. \`sim new\` prints working manifests. Use only the commands below, and a \`todo\` step for what you cannot express.
3. Write the right behaviour as a named \`expect\` step, and list that name under \`breaks\`.
4. Leave out credentials, since none is needed.

The user pastes the YAML into Import on the page, or runs \`machine-playground run FILE\`. Do not write a link, which holds compressed data: \`machine-playground link FILE\` makes one. [The JSON Schema](scenario.schema.json) is beside this file.`;

/** One level down, and without links to pages that are not published. */
function chapter(page: string): string {
  return page
    .split(/(^```.*?^```)/ms)
    .map((part, index) =>
      index % 2 ? part : part.replace(/^#/gm, '##').replace(/\[([^\]]*)\]\((?!http)[^)]*\)/g, '$1'),
    )
    .join('')
    .trim();
}

function fieldLines(path: string, schema: Schema): string[] {
  const { properties = {}, additionalProperties: values, items } = schema;
  if (items) return fieldLines(`${path}[]`, items);
  if (typeof values === 'object') return fieldLines(`${path}.NAME`, values);
  return Object.entries(properties).flatMap(([name, field]) => {
    const own = path ? `${path}.${name}` : name;
    const type = field.enum?.join(' | ') ?? field.type;
    const line = `- \`${own}\` (${type}) ${field.description ?? ''}`.trim();
    // Switches have a list of their own, and a variant's settings are the scenario's.
    return name === 'switches' || path === 'variants.NAME' ? line : [line, ...fieldLines(own, field)];
  });
}

function flagsText(flags: Flags | 'raw' = {}): string {
  const spelled = Object.entries(flags === 'raw' ? {} : flags)
    .filter(([, { inert }]) => !inert)
    .map(
      ([name, { short, choices }]) => `--${name}${short ? `/-${short}` : ''}${choices ? `=${choices.join('|')}` : ''}`,
    );
  return spelled.length > 0 ? ` Flags: ${spelled.join(' ')}` : '';
}

function verbLines(): string[] {
  return COMMANDS.flatMap(({ names: [command], suite }) =>
    suite
      ? [
          `- \`${command}\`: ${suite.summary}${flagsText(suite.flags)}`,
          ...suite.verbs.map(
            ({ name, usage, summary, flags }) =>
              `  - \`${`${command} ${name} ${usage}`.trim()}\`: ${summary}${flagsText(flags)}`,
          ),
        ]
      : [],
  );
}

export function llmsText(): string {
  const lists = {
    'Every field': fieldLines('', scenarioJsonSchema()),
    'Every verb': verbLines(),
    'Every switch': SWITCHES.map(
      ({ name, values }) => `- \`${name}\`. ${values.map(({ value, means }) => `${value}: ${means}`).join(' ')}`,
    ),
    'Bundled scenarios': bundledNames().map(
      (name) => `- [${name}](./#scenario=${name}): ${bundledScenario(name)?.summary}`,
    ),
  };
  return `${[
    INTRODUCTION,
    ...[scenariosPage, commandsPage, releasesPage].map(chapter),
    ...Object.entries(lists).map(([title, lines]) => `## ${title}\n\n${lines.join('\n')}`),
  ].join('\n\n')}\n`;
}
