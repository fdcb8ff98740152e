import type { Scenario } from './format';
import { parseScenario } from './parse';

function byName(files: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(files).map(([path, text]) => [path.replace(/^.*\/|\.yaml$/g, ''), text]));
}

const gallery = byName(
  import.meta.glob<string>('../../scenarios/*.yaml', { eager: true, query: '?raw', import: 'default' }),
);
const catalogue = byName(
  import.meta.glob<string>('../../catalogue/*.yaml', { eager: true, query: '?raw', import: 'default' }),
);
const parsed = new Map<string, Scenario>();

/** The names of the files in `scenarios/`. A name is part of links, so it never changes. */
export function bundledNames(): string[] {
  return [...gallery.keys()];
}

/** The names of the files in `catalogue/`: the known bugs that the gallery leaves out. They open by name too. */
export function catalogueNames(): string[] {
  return [...catalogue.keys()];
}

export function scenarioNames(): string[] {
  return [...bundledNames(), ...catalogueNames()];
}

export function bundledText(name: string): string | undefined {
  return gallery.get(name) ?? catalogue.get(name);
}

export function bundledScenario(name: string): Scenario | undefined {
  const text = bundledText(name);
  if (text !== undefined && !parsed.has(name)) parsed.set(name, parseScenario(text));
  return parsed.get(name);
}
