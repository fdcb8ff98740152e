import { fieldsOf, isJsonObject } from '../../../api/merge-patch';
import type { KubeObject } from '../../../api/object';
import { annotationLines, indented, labelLines } from './lines';

// The form that kubectl gives custom resources.

const ACRONYMS = new Set(['API', 'URL', 'UID', 'GUID']);

function labelFor(key: string): string {
  if (/[^a-zA-Z-]/.test(key)) return key;
  return (key.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|-/g) ?? [])
    .map((word) =>
      ACRONYMS.has(word.toUpperCase()) ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1),
    )
    .join(' ');
}

function fieldLines(fields: object): string[] {
  return Object.keys(fields)
    .sort()
    .flatMap((key) => {
      const value = fieldsOf(fields)[key];
      if (value === undefined) return [];
      if (typeof value !== 'object' || value === null) return [`${labelFor(key)}:\t${value ?? '<nil>'}`];
      const inner = [value].flat().flatMap((item) => (isJsonObject(item) ? fieldLines(item) : [String(item)]));
      return [`${labelFor(key)}:`, ...indented(inner)];
    });
}

export function objectLines(object: KubeObject): string[] {
  const { name, namespace = '', labels, annotations, ...metadata } = object.metadata;
  return [
    `Name:\t${name}`,
    `Namespace:\t${namespace}`,
    ...labelLines('Labels', labels),
    ...annotationLines(annotations),
    ...fieldLines({ ...object, metadata }),
  ];
}
