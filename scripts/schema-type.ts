export interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
}

/** The TypeScript type of a JSON Schema, with its descriptions as comments. */
export function typeOf(schema: Schema, indent: string = ''): string {
  const { type, items, properties, required = [], additionalProperties } = schema;
  const values = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  if (values) return values.map((value): string => JSON.stringify(value)).join(' | ');
  if (items) return `Array<${typeOf(items, indent)}>`;
  if (additionalProperties) return `Record<string, ${typeOf(additionalProperties, indent)}>`;
  if (!properties) return type === 'integer' ? 'number' : (type ?? 'unknown');
  const inner = `${indent}  `;
  const fields = Object.entries(properties).map(([name, field]): string => {
    const about = field.description ? `${inner}/** ${field.description.replaceAll('*/', '* /')} */\n` : '';
    return `${about}${inner}${JSON.stringify(name)}${required.includes(name) ? '' : '?'}: ${typeOf(field, inner)};\n`;
  });
  return `{\n${fields.join('')}${indent}}`;
}
