import { stringify } from 'yaml';
import { isJsonObject } from '../api/merge-patch';

/** Go writes a map's keys in order. */
export function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isJsonObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key): [string, unknown] => [key, withSortedKeys(value[key])]));
}

export function compactJson(value: unknown): string {
  return JSON.stringify(withSortedKeys(value));
}

/** Go's encoder escapes what means something in HTML. */
export function htmlSafe(json: string): string {
  return json.replace(/[<>&\u2028\u2029]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As Go prints a struct, whose keys keep their order. */
export function structToJson(value: unknown): string {
  return `${htmlSafe(JSON.stringify(value, undefined, 4))}\n`;
}

/** As `oc get -o json` prints it. */
export function toJson(value: unknown): string {
  return structToJson(withSortedKeys(value));
}

/** As `oc get -o yaml` prints it, except that long lines are not folded. */
export function toYaml(value: unknown): string {
  return stringify(withSortedKeys(value), {
    version: '1.1',
    compat: 'core',
    indentSeq: false,
    lineWidth: 0,
    aliasDuplicateObjects: false,
  });
}
