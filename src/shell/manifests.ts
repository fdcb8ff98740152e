import { LineCounter, parseAllDocuments, type ScalarTag, type YAMLError } from 'yaml';
import { isJsonObject, type JsonObject } from '../api/merge-patch';
import type { Manifest } from '../api/object';
import { messageOf } from '../engine/message-of';
import { memoizedByText } from '../engine/memo';
import { asTyped } from './typing';

export class ManifestError extends Error {
  constructor(
    readonly problem: string,
    readonly line: number,
  ) {
    super(`line ${line}: ${problem}`);
  }
}

export interface Document<T = unknown> {
  value: T;
  /** Where it begins. */
  line: number;
}

const MAX_DEPTH = 100;
const MAX_ALIAS_VALUES = 200_000;

/** The parser's complaint. Where it ran out of stack, the cause is named instead. */
export function yamlProblem({ code, message }: YAMLError): string {
  return code === 'RESOURCE_EXHAUSTION' ? `it is nested over ${MAX_DEPTH} deep` : message;
}

// kubectl reads YAML 1.1's booleans and octals, but leaves its dates and base-60 numbers as text.
const OLD_SCALARS: ScalarTag[] = [
  {
    tag: 'tag:yaml.org,2002:bool',
    default: true,
    test: /^(?:[yYnN]|[yY]es|YES|[nN]o|NO|[oO]n|ON|[oO]ff|OFF|[tT]rue|TRUE|[fF]alse|FALSE)$/,
    resolve: (text) => /^(y|on|t)/i.test(text),
  },
  { tag: 'tag:yaml.org,2002:int', default: true, test: /^0[0-7]+$/, resolve: (text) => parseInt(text, 8) },
];

/** A copy with nothing shared, and nothing that JSON cannot hold. */
function plain(value: unknown, line: number, room: { values: number }, depth: number = 0): unknown {
  if (depth > MAX_DEPTH)
    throw new ManifestError(`it is nested over ${MAX_DEPTH} deep, or an alias contains itself`, line);
  if (--room.values < 0) throw new ManifestError('document contains excessive aliasing', line);
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new ManifestError(`unsupported value: ${value}`, line);
  if (Array.isArray(value)) return value.map((item) => plain(item, line, room, depth + 1));
  if (!isJsonObject(value)) return value;
  const copy: JsonObject = {};
  for (const key of Object.keys(value)) if (key !== '__proto__') copy[key] = plain(value[key], line, room, depth + 1);
  return copy;
}

/** JSON is YAML too, but this is many times faster, and takes several values in a row as `jq` prints them. */
function readJson(text: string): Document[] | undefined {
  if (!/^\s*[{[]/.test(text)) return undefined;
  try {
    const values: unknown[] = JSON.parse(`[${text.replace(/\}\n+(?=\{)/g, '},')}]`);
    return values.map((value): Document => ({ value, line: 1 }));
  } catch {
    return undefined;
  }
}

function readYaml(text: string): Document[] {
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(text, {
    lineCounter,
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
    resolveKnownTags: false,
    customTags: (tags) => [...OLD_SCALARS, ...tags],
  });
  return documents.map((document): Document => {
    const [error] = document.errors;
    if (error) throw new ManifestError(yamlProblem(error), lineCounter.linePos(error.pos[0]).line);
    const { line } = lineCounter.linePos(document.contents?.range[0] ?? 0);
    try {
      return { value: document.toJS({ maxAliasCount: 10_000 }), line };
    } catch (cause) {
      throw new ManifestError(messageOf(cause), line);
    }
  });
}

const readKnownYaml = memoizedByText(readYaml);

/** Every document of a YAML or JSON text that is not empty, as kubectl reads it. Throws `ManifestError`. */
export function readDocuments(saved: string): Document[] {
  const text = asTyped(saved);
  const room = { values: text.length + MAX_ALIAS_VALUES };
  return (readJson(text) ?? readKnownYaml(text))
    .filter(({ value }) => value !== null && value !== undefined)
    .map(({ value, line }): Document => ({ value: plain(value, line, room), line }));
}

/** The objects of a text, with Lists opened. Throws `ManifestError`. */
export function readManifests(text: string): Document<JsonObject>[] {
  return readDocuments(text).flatMap(objectsOf);
}

function objectsOf({ value, line }: Document): Document<JsonObject>[] {
  if (!isJsonObject(value)) throw new ManifestError('expected an object with apiVersion and kind', line);
  const { apiVersion, kind, items } = value;
  if (typeof kind !== 'string' || !kind.endsWith('List') || !(Array.isArray(items) || items === null))
    return [{ value, line }];
  // The items of a typed list, such as a PodList, may leave out their type.
  const implied = kind === 'List' ? {} : { apiVersion, kind: kind.slice(0, -'List'.length) };
  return (items ?? []).flatMap((item: unknown) =>
    objectsOf({ value: isJsonObject(item) ? { ...implied, ...item } : item, line }),
  );
}

/** A manifest that says what it is, in any API version. */
export type TypedManifest = Manifest & { apiVersion: string; kind: string; spec?: JsonObject; status?: JsonObject };

/** A copy without the fields that are undefined. */
export function withoutUnset<T extends object>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
