import { MAPI_GROUP } from '../../../controllers/machine-api/api/names';
import { schemaOf } from '../../../api/rest/decode';
import type { Resource } from '../../../api/rest/resource';
import type { Schema } from '../../../api/schema';
import { compareText } from '../../../engine/order';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import type { Arguments } from '../../flags';
import type { Invocation } from '../../invocation';
import { resolveKind } from '../kinds';

// The layout is that of k8s.io/kubectl v0.34, pkg/explain/v2/templates/plaintext.tmpl.

const TYPE_NAMES: Partial<Record<Schema['type'], string>> = {
  object: 'Object',
  duration: 'string',
  quantity: 'Object',
  'int-or-string': 'Object',
  any: 'unknown',
};

const TECH_PREVIEW_FIELDS = ['authoritativeAPI', 'synchronizedAPI', 'synchronizedGeneration'];

/** Whether the release lacks the field at a path. */
type Lacks = (path: string[]) => boolean;

function typeName({ type, items }: Schema): string {
  if (items) return `${type === 'map' ? 'map[string]' : '[]'}${typeName(items)}`;
  return TYPE_NAMES[type] ?? type;
}

/** A path goes through lists and maps as if they were one of their items. */
function itemOf(schema: Schema): Schema {
  return schema.items ? itemOf(schema.items) : schema;
}

function fieldsOf(schema: Schema, path: string[], lacks: Lacks): [string, Schema][] {
  const fields = Object.entries(itemOf(schema).properties ?? {});
  return fields.filter(([name]) => !lacks([...path, name])).sort(([a], [b]) => compareText(a, b));
}

function schemaAt(root: Schema, path: string[], lacks: Lacks): Schema {
  return path.reduce((parent, name, depth) => {
    const found = fieldsOf(parent, path.slice(0, depth), lacks).find(([field]) => field === name);
    if (found) return found[1];
    const { open, type } = itemOf(parent);
    if ((open || type === 'any') && !lacks(path.slice(0, depth + 1)))
      fail(
        `the playground has no schema for "${path.slice(0, depth + 1).join('.')}", and cannot tell whether it exists`,
      );
    return fail(`field "${name}" does not exist`);
  }, root);
}

function fieldLines(schema: Schema, path: string[], lacks: Lacks, recursive: boolean): string[] {
  const lines = fieldsOf(schema, path, lacks).flatMap(([name, field]) => [
    `${name}\t<${typeName(field)}>${itemOf(schema).required?.includes(name) ? ' -required-' : ''}`,
    ...(field.enum ? [`enum: ${field.enum.map((value) => value || '""').join(', ')}`] : []),
    ...(recursive ? fieldLines(field, [...path, name], lacks, true) : ['  <no description>', '']),
  ]);
  return lines.map((line) => line && `  ${line}`);
}

/** Reads `TYPE[.FIELD…]`. As in kubectl, a type may be followed by its whole group. */
function resourceAndPath(call: Invocation, args: Arguments, word: string): [Resource, string[]] {
  const parts = word.replace(/\.$/, '').split('.');
  const groups = new Set(call.world.api.catalog.all().map(({ group }) => group));
  const length = 1 + parts.findLastIndex((_, end) => groups.has(parts.slice(1, end + 1).join('.')));
  const [version, group = ''] = args.string('api-version')?.split('/').reverse() ?? [];
  const type = version ? [parts[0], version, group].join('.') : parts.slice(0, length).join('.');
  return [resolveKind(call, type, call.place(args)), parts.slice(length)];
}

export default {
  name: 'explain',
  usage: 'TYPE[.FIELD…]',
  summary: 'List the fields of a kind, with their types.',
  completes: 'objects',
  flags: {
    recursive: { type: 'boolean', help: 'Also list the fields of each field.' },
    'api-version': { type: 'string', help: 'Such as cluster.x-k8s.io/v1beta1.' },
    output: { type: 'string', short: 'o', choices: ['plaintext'], help: 'The format.' },
  },
  run(call, args): void {
    const [word, more] = args.positionals;
    if (!word) fail('You must specify the type of resource to explain. "oc api-resources" lists the types.');
    if (more) fail('We accept only this format: explain RESOURCE');
    const [resource, path] = resourceAndPath(call, args, word);
    const { kind, group, inert } = resource.kind;
    if (inert) fail(`the playground has no schema for the kind ${kind}`);
    const { server, namespace } = call.place(args);
    const profile = call.world.api.profileOf(server, namespace);
    const hidesMigration = group === MAPI_GROUP && !call.world.api.installation.techPreview;
    const lacks: Lacks = (keys) =>
      (hidesMigration && TECH_PREVIEW_FIELDS.includes(keys.at(-1) ?? '')) ||
      profile.lacking(`${kind}.${group}`, (name) => name === keys.join('.')).length > 0;
    const schema = schemaAt(schemaOf(resource), path, lacks);
    const fields = fieldLines(schema, path, lacks, args.boolean('recursive'));
    const values = schema.enum ? ['ENUM:', ...schema.enum.map((value) => `    ${value || '""'}`)] : [''];
    const lines = [
      ...(group ? [`GROUP:      ${group}`] : []),
      `KIND:       ${kind}`,
      `VERSION:    ${resource.version.name}`,
      '',
      ...(path.length > 0 ? [`FIELD: ${path.at(-1)} <${typeName(schema)}>`, ...values, ''] : []),
      'DESCRIPTION:',
      '    <empty>',
      ...(fields.length > 0 ? ['FIELDS:', ...fields] : []),
      '',
    ];
    call.print(lines.join('\n'));
    call.warn(
      "Warning: these are the playground's schemas. They have no descriptions, and a real release may have more fields or fewer.",
    );
  },
} satisfies Verb;
