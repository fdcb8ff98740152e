/**
 * The part of a CRD's structural schema that users run into. Kinds describe themselves with
 * these builders; what users send is checked against the result.
 */
export interface Schema {
  /** `duration` is a Go duration in a string. `any` is kept unchecked. */
  type:
    | 'object'
    | 'map'
    | 'array'
    | 'string'
    | 'integer'
    | 'number'
    | 'boolean'
    | 'int-or-string'
    | 'duration'
    | 'quantity'
    | 'any';
  properties?: Record<string, Schema>;
  required?: readonly string[];
  /** Unknown fields are kept instead of refused. */
  open?: boolean;
  /** Of an array, or the values of a map. */
  items?: Schema;
  enum?: readonly string[];
  /** Only for the schema's own use: it runs on a native RegExp. */
  pattern?: string;
  minimum?: number;
  maximum?: number;
}

export const string: Schema = { type: 'string' };
export const integer: Schema = { type: 'integer' };
export const boolean: Schema = { type: 'boolean' };
export const intOrString: Schema = { type: 'int-or-string' };
export const duration: Schema = { type: 'duration' };
export const quantity: Schema = { type: 'quantity' };
export const anything: Schema = { type: 'any' };

export function object(properties: Record<string, Schema>, required?: readonly string[]): Schema {
  return { type: 'object', properties, required };
}

export function openObject(properties: Record<string, Schema>, required?: readonly string[]): Schema {
  return { ...object(properties, required), open: true };
}

export function arrayOf(items: Schema): Schema {
  return { type: 'array', items };
}

export function mapOf(items: Schema): Schema {
  return { type: 'map', items };
}

export function oneOf(...values: string[]): Schema {
  return { type: 'string', enum: values };
}

export function atLeast(minimum: number): Schema {
  return { type: 'integer', minimum };
}

export const stringMap: Schema = mapOf(string);
export const templateMeta: Schema = openObject({ labels: stringMap, annotations: stringMap });
export const conditions: Schema = arrayOf(openObject({ type: string, status: string }, ['type', 'status']));
export const labelSelector: Schema = object({
  matchLabels: stringMap,
  matchExpressions: arrayOf(
    object({ key: string, operator: oneOf('In', 'NotIn', 'Exists', 'DoesNotExist'), values: arrayOf(string) }, [
      'key',
      'operator',
    ]),
  ),
});
export const taints: Schema = arrayOf(
  object({ key: string, value: string, effect: string, timeAdded: anything }, ['key', 'effect']),
);
