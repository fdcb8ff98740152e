import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';

/** The part of JSON Schema that the scenario format uses. */
export interface Schema {
  type?: string;
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  examples?: unknown[];
  enum?: unknown[];
  const?: unknown;
}

const ITEM = '-';
const ENTRY = /^([ -]*)(?:["']?([\w./-]+)["']?:(?: +(.*))?$)?/;

/** The keys and list items that a line is inside. It goes by indentation, since half-typed YAML does not parse. */
function pathTo(above: readonly string[], lead: string): string[] {
  const path: string[] = [];
  let [column, inList] = [lead.length, false];
  const climb = (indent: string): void => {
    for (let dash = indent.lastIndexOf(ITEM); dash >= 0; dash = dash ? indent.lastIndexOf(ITEM, dash - 1) : -1) {
      if (dash >= column) continue;
      path.unshift(ITEM);
      [column, inList] = [dash, true];
    }
  };
  climb(lead);
  for (const line of above.toReversed()) {
    if (/^\s*(?:#|$)/.test(line)) continue;
    const [, indent = '', key] = ENTRY.exec(line) ?? [];
    // A list may stand at the same depth as its key.
    if (key && (indent.length < column || (inList && indent.length === column))) {
      path.unshift(key);
      [column, inList] = [indent.length, false];
    }
    climb(indent);
  }
  return path;
}

function schemaAt(root: Schema, path: readonly string[]): Schema | undefined {
  return path.reduce<Schema | undefined>((schema, key) => {
    if (key === ITEM) return schema?.items;
    const others = schema?.additionalProperties;
    return schema?.properties?.[key] ?? (typeof others === 'object' ? others : undefined);
  }, root);
}

function keyOptions({ properties = {} }: Schema): Completion[] {
  return Object.entries(properties).map(([label, { type, description }]) => ({
    label,
    apply: type === 'object' || type === 'array' ? `${label}:` : `${label}: `,
    info: description,
  }));
}

function valueOptions(schema: Schema): Completion[] {
  const values =
    schema.enum ??
    schema.examples ??
    ('const' in schema ? [schema.const] : schema.type === 'boolean' ? [true, false] : []);
  return values.map((value) => ({
    label: String(value),
    apply: typeof value === 'string' && /^\d/.test(value) ? `"${value}"` : String(value),
  }));
}

/** What may be typed at the end of `line`, and how many of its characters that replaces. */
export function optionsAt(
  root: Schema,
  above: readonly string[],
  line: string,
): { options: Completion[]; typed: number } {
  const [, lead = '', outer, rest = ''] = /^([ -]*)(?:([\w.-]+): *(?=\{))?(.*)$/s.exec(line) ?? [];
  // Inside braces, only the last entry matters.
  const entry = rest.startsWith('{') ? rest.replace(/^.*[{,] */, '') : rest;
  const [fits, key, word = ''] = /^(?:([\w.-]+): +)?([\w.-]*)$/.exec(entry) ?? [];
  const path = [...pathTo(above, lead), outer ?? [], key ?? []].flat();
  const schema = fits === undefined ? undefined : schemaAt(root, path);
  return { options: schema ? (key ? valueOptions : keyOptions)(schema) : [], typed: word.length };
}

export function schemaCompletion(
  schema: () => Promise<Schema>,
): (context: CompletionContext) => Promise<CompletionResult | null> {
  return async ({ state, pos, explicit }) => {
    const line = state.doc.lineAt(pos);
    const before = line.text.slice(0, pos - line.from);
    if (!explicit && /^[ -]*$/.test(before)) return null;
    const { options, typed } = optionsAt(await schema(), [...state.doc.iterLines(1, line.number)], before);
    return { from: pos - typed, options, validFor: /^[\w.-]*$/ };
  };
}
