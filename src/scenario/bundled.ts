import type { Scenario } from './format';
import { parseScenario } from './parse';

const files = import.meta.glob<string>('../../scenarios/*.yaml', { eager: true, query: '?raw', import: 'default' });

const texts = new Map(
  Object.entries(files).map(([path, text]): [string, string] => [path.replace(/^.*\/|\.yaml$/g, ''), text]),
);
const parsed = new Map<string, Scenario>();

/** The names of the files in `scenarios/`. A name is part of links, so it never changes. */
export function bundledNames(): string[] {
  return [...texts.keys()];
}

export function bundledText(name: string): string | undefined {
  return texts.get(name);
}

export function bundledScenario(name: string): Scenario | undefined {
  const text = texts.get(name);
  if (text !== undefined && !parsed.has(name)) parsed.set(name, parseScenario(text));
  return parsed.get(name);
}
