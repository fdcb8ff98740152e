import { fieldsOf, isJsonObject, mergePatch, type JsonObject } from '../../api/merge-patch';
import type { StringMap } from '../../api/object';
import type { Random } from '../../engine/random';
import { fail } from '../failure';

// OpenShift's Templates: openshift/library-go as in oc 4.22, pkg/template/templateprocessing and pkg/template/generator.

export interface Parameter {
  name: string;
  description?: string;
  value?: string;
  generate?: string;
  from?: string;
  required?: boolean;
}

export interface Template {
  parameters: Parameter[];
  labels: StringMap;
  objects: JsonObject[];
}

const AS_TEXT = /\$\{(\w+)\}/g;
const AS_JSON = /^\$\{\{(\w+)\}\}$/;

const DIGITS = '0123456789';
const ALPHANUMERIC = `abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ${DIGITS}`;
const CLASSES: StringMap = {
  w: `${ALPHANUMERIC}_`,
  d: DIGITS,
  a: ALPHANUMERIC,
  A: '~!@#$%^&*()-_+={}[]\\|<,>.?/"\';:`',
};
const LONGEST_DRAW = 255;

/** Checks the types that Go's decoding would. */
export function templateOf(manifest: JsonObject, source: string): Template {
  const refuse = (problem: string): never =>
    fail(`failed to read input object (not a Template?): unable to decode "${source}": ${problem}`);
  const listAt = (field: string): JsonObject[] => {
    const list = manifest[field] ?? [];
    return Array.isArray(list) && list.every(isJsonObject) ? list : refuse(`${field} must be a list of objects`);
  };
  const mistyped = (value: unknown, type: string, path: string): undefined =>
    value === null || value === undefined
      ? undefined
      : refuse(`json: cannot unmarshal ${typeof value} into Go struct field ${path} of type ${type}`);
  const textOf = (value: unknown, path: string): string | undefined =>
    typeof value === 'string' ? value : mistyped(value, 'string', path);
  if (manifest.kind !== 'Template') fail(`unable to parse "${source}", not a valid Template but ${manifest.kind}`);
  const parameters = listAt('parameters').map(({ required, ...fields }): Parameter => {
    const [name = '', description, value, generate, from] = ['name', 'description', 'value', 'generate', 'from'].map(
      (field) => textOf(fields[field], `Parameter.parameters.${field}`),
    );
    const isRequired =
      typeof required === 'boolean' ? required : mistyped(required, 'boolean', 'Parameter.parameters.required');
    return { name, description, value, generate, from, required: isRequired };
  });
  const labels = manifest.labels ?? {};
  if (!isJsonObject(labels)) return refuse('labels must be a map');
  const texts = Object.entries(labels).map(([key, value]) => [key, textOf(value, 'Template.labels') ?? ''] as const);
  return { parameters, labels: Object.fromEntries(texts), objects: listAt('objects') };
}

/** Upstream's ranges leave out their last letter. */
function alphabetOf(ranges: string): string {
  const parts = ranges.match(/\\[wdaA]|[a-zA-Z\d]-[a-zA-Z\d]/g) ?? [];
  const letters = parts.map(([first = '', second = '', last = '']) =>
    first === '\\' ? CLASSES[second] : ALPHANUMERIC.slice(ALPHANUMERIC.indexOf(first), ALPHANUMERIC.indexOf(last)),
  );
  return parts.join('') === ranges && letters.every(Boolean) ? [...new Set(letters.join(''))].join('') : '';
}

function generated({ name, generate, from = '' }: Parameter, random: Random): string {
  if (generate !== 'expression')
    fail(`unable to process template\n  Unknown generator name '${generate}' for parameter ${name}`);
  return from.replace(/\[([a-zA-Z\d\\-]+)\]\{(\d+)\}/g, (expression, ranges: string, digits: string) => {
    const [alphabet, length] = [alphabetOf(ranges), Number(digits)];
    if (!alphabet || length < 1 || length > LONGEST_DRAW)
      fail(
        `unable to process template\n  parameter ${name}: ${expression} must be ranges or classes, drawn 1 to 255 times`,
      );
    return Array.from({ length }, () => alphabet[random.below(random.next(`parameter ${name}`), alphabet.length)]).join(
      '',
    );
  });
}

function valuesOf(parameters: Parameter[], random: Random): Map<string, string> {
  const values = parameters.map(
    (parameter) => parameter.value || (parameter.generate ? generated(parameter, random) : ''),
  );
  const missing = parameters.flatMap(({ name, required }, at) => {
    const path = `template.parameters[${at}]`;
    return required && !values[at]
      ? `  Required value: ${path}: parameter ${name} is required and must be specified`
      : [];
  });
  if (missing.length > 0) fail(`unable to process template\n${missing.join('\n')}`);
  return new Map(parameters.map(({ name }, at) => [name, values[at] ?? '']));
}

function filledText(text: string, values: Map<string, string>): string {
  return (
    values.get(AS_JSON.exec(text)?.[1] ?? ' ') ??
    text.replace(AS_TEXT, (whole, name: string) => values.get(name) ?? whole)
  );
}

function filled(value: unknown, values: Map<string, string>): unknown {
  if (Array.isArray(value)) return value.map((item) => filled(item, values));
  if (isJsonObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [filledText(key, values), filled(item, values)]),
    );
  if (typeof value !== 'string') return value;
  const text = filledText(value, values);
  try {
    return values.has(AS_JSON.exec(value)?.[1] ?? ' ') ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** The objects, with the parameters filled in and the labels added. A namespace stays only if a parameter gives it. */
export function processed({ parameters, labels, objects }: Template, random: Random): JsonObject[] {
  const values = valuesOf(parameters, random);
  const added = Object.entries(labels).map((pair) => pair.map((text) => filledText(text, values)));
  return objects.map((object, at) => {
    if (!object.kind) fail(`unable to process template\n  item[${at}].objects: Object 'Kind' is missing`);
    const namespace = isJsonObject(object.metadata) ? object.metadata.namespace : undefined;
    const isFixed = namespace && String(namespace).search(AS_TEXT) < 0;
    const own = fieldsOf(filled(isFixed ? mergePatch(object, { metadata: { namespace: null } }) : object, values));
    return added.length > 0 ? mergePatch(own, { metadata: { labels: Object.fromEntries(added) } }) : own;
  });
}
