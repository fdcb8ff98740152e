import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runnerImport, type Plugin } from 'vite';

const FORMAT = fileURLToPath(new URL('../src/scenario/format.ts', import.meta.url));

interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
}

function typeOf(schema: Schema, indent: string = ''): string {
  const { type, items, properties, required = [], additionalProperties } = schema;
  const values = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  if (values) return values.map((value): string => JSON.stringify(value)).join(' | ');
  if (items) return `Array<${typeOf(items, indent)}>`;
  if (additionalProperties) return `Record<string, ${typeOf(additionalProperties, indent)}>`;
  if (!properties) return type === 'integer' ? 'number' : (type ?? 'unknown');
  const inner = `${indent}  `;
  const fields = Object.entries(properties).map(([name, field]): string => {
    const about = field.description ? `${inner}/** ${field.description.replaceAll('*/', '* /')} */\n` : '';
    return `${about}${inner}${JSON.stringify(name)}${required.includes(name) ? '' : '?'}: ${typeOf(field, inner)};\n`;
  });
  return `{\n${fields.join('')}${indent}}`;
}

/** Publishes the declarations in src/cli/types. The compiler's own would need the types of every bundled library. */
export function declarations(): Plugin {
  return {
    name: 'declarations',
    async generateBundle(): Promise<void> {
      for (const fileName of ['index.d.ts', 'playwright.d.ts']) {
        const source = readFileSync(new URL(`../src/cli/types/${fileName}`, import.meta.url));
        this.emitFile({ type: 'asset', fileName, source });
      }
      const { module } = await runnerImport<{ scenarioJsonSchema(): Schema }>(FORMAT);
      const source = `export interface Scenario ${typeOf(module.scenarioJsonSchema())}\n`;
      this.emitFile({ type: 'asset', fileName: 'scenario.d.ts', source });
    },
  };
}
