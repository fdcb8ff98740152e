import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runnerImport, type Plugin } from 'vite';
import { parse } from 'yaml';

const SCENARIOS = fileURLToPath(new URL('../scenarios', import.meta.url));
const FORMAT = fileURLToPath(new URL('../src/scenario/format.ts', import.meta.url));
const LLMS_TEXT = fileURLToPath(new URL('llms-text.ts', import.meta.url));
const GALLERY = 'virtual:gallery';

const POLICY = [
  "default-src 'self'",
  // The editor and the drawings set styles from script, and a saved picture is drawn from a blob.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
];

/** Lists the bundled scenarios, so that the first paint needs no YAML parser. */
export function gallery(): Plugin {
  return {
    name: 'gallery',
    resolveId: (id: string): string | undefined => (id === GALLERY ? `\0${GALLERY}` : undefined),
    load(id: string): string | undefined {
      if (id !== `\0${GALLERY}`) return undefined;
      const files = readdirSync(SCENARIOS).filter((file): boolean => file.endsWith('.yaml'));
      const entries = files.sort().map((file): object => {
        this.addWatchFile(join(SCENARIOS, file));
        const { title, summary, about, category, tickets, components } = parse(
          readFileSync(join(SCENARIOS, file), 'utf8'),
        );
        return { name: basename(file, '.yaml'), title, summary, about, category, tickets, components };
      });
      return `export default ${JSON.stringify(entries)};`;
    },
  };
}

/** Publishes the scenario format's JSON Schema beside the page. */
export function scenarioSchema(): Plugin {
  return {
    name: 'scenario-schema',
    async generateBundle(): Promise<void> {
      const { module } = await runnerImport<{ scenarioJsonSchema(): object }>(FORMAT);
      const source = JSON.stringify(module.scenarioJsonSchema(), null, 2);
      this.emitFile({ type: 'asset', fileName: 'scenario.schema.json', source });
    },
  };
}

/** Publishes what an assistant needs to write a scenario. */
export function llmsText(): Plugin {
  return {
    name: 'llms-text',
    async generateBundle(): Promise<void> {
      const { module } = await runnerImport<{ llmsText(): string }>(LLMS_TEXT);
      this.emitFile({ type: 'asset', fileName: 'llms.txt', source: module.llmsText() });
    },
  };
}

/** In the page itself, since a static host may send no headers. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: 'content-security-policy',
    apply: 'build',
    transformIndexHtml: (html: string): string =>
      html.replace(
        '<title>',
        `<meta http-equiv="Content-Security-Policy" content="${POLICY.join('; ')}" />\n    <title>`,
      ),
  };
}
