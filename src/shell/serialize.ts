import { stringify } from 'yaml';
import { isJsonObject } from '../api/merge-patch';

/** Go writes a map's keys in order. */
function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isJsonObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key): [string, unknown] => [key, withSortedKeys(value[key])]));
}

export function compactJson(value: unknown): string {
  return JSON.stringify(withSortedKeys(value));
}

/** As `oc get -o json` prints it. */
export function toJson(value: unknown): string {
  return `${JSON.stringify(withSortedKeys(value), undefined, 4)}\n`;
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
