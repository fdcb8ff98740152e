import { parseGoDuration } from '../../engine/duration';
import { isJsonObject, sameJson, type JsonObject } from '../merge-patch';
import { parseQuantity } from '../quantity';
import { anything, type Schema } from '../schema';

export interface Violation {
  path: string;
  /** `shape` (a type, an enum or a required field) stops a CRD's CEL rules from running; `value` does not. */
  sort: 'shape' | 'value';
  /** As the server words it, without the path. */
  text: string;
  /** For a value of the wrong type. */
  mismatch?: { value: unknown; found: string; wanted: string };
}

const ACCEPTED_TYPES: Record<Exclude<Schema['type'], 'any'>, string[]> = {
  object: ['object'],
  map: ['object'],
  array: ['array'],
  string: ['string'],
  duration: ['string'],
  integer: ['integer'],
  number: ['number', 'integer'],
  boolean: ['boolean'],
  'int-or-string': ['integer', 'string'],
  quantity: ['integer', 'number', 'string'],
};

function jsonType(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isSafeInteger(value) ? 'integer' : typeof value;
}

/** Checks values against schemas, in the words of k8s.io/kube-openapi's pkg/validation/errors. */
export class Conformance {
  readonly violations: Violation[] = [];
  readonly unknownFields: string[] = [];

  /** The value without nulls and unknown fields. What is the same as `previous` is already stored, and passes unchecked. */
  check(value: unknown, schema: Schema, path: string, previous?: unknown): unknown {
    if (previous !== undefined && sameJson(value, previous)) return previous;
    if (!this.hasType(value, schema, path)) return value;
    const inner = schema.items ?? anything;
    if (Array.isArray(value)) {
      const before: unknown[] = Array.isArray(previous) ? previous : [];
      const items = schema.type === 'any' ? value.filter((item) => item !== null) : value;
      return items.map((item, index) => this.check(item, inner, `${path}[${index}]`, before[index]));
    }
    if (isJsonObject(value))
      return this.checkFields(value, schema, inner, path, isJsonObject(previous) ? previous : {});
    this.checkScalar(value, schema, path);
    return value;
  }

  private hasType(value: unknown, { type }: Schema, path: string): boolean {
    const found = jsonType(value);
    if (type === 'any' || ACCEPTED_TYPES[type].includes(found)) return true;
    const wanted = ACCEPTED_TYPES[type].join(',');
    const text = `Invalid value: "${found}": ${path} in body must be of type ${wanted}: "${found}"`;
    this.violations.push({ path, sort: 'shape', text, mismatch: { value, found, wanted } });
    return false;
  }

  private checkFields(value: JsonObject, schema: Schema, other: Schema, path: string, before: JsonObject): JsonObject {
    const { properties = {}, required = [] } = schema;
    const pathOf = (key: string): string => (path ? `${path}.${key}` : key);
    const kept: JsonObject = {};
    for (const [key, field] of Object.entries(value)) {
      if (field === null || field === undefined || key === '__proto__') continue;
      const known = Object.hasOwn(properties, key) ? properties[key] : undefined;
      const previous = Object.hasOwn(before, key) ? before[key] : undefined;
      if (known || schema.type !== 'object' || schema.open || sameJson(field, previous))
        kept[key] = this.check(field, known ?? other, pathOf(key), previous);
      else this.unknownFields.push(pathOf(key));
    }
    for (const key of required)
      if (kept[key] === undefined) this.violations.push({ path: pathOf(key), sort: 'shape', text: 'Required value' });
    return kept;
  }

  private checkScalar(value: unknown, schema: Schema, path: string): void {
    const shown = JSON.stringify(value);
    const refuse = (rule: string): void =>
      void this.violations.push({ path, sort: 'value', text: `Invalid value: ${shown}: ${path} in body ${rule}` });
    if (typeof value === 'number') {
      if (value < (schema.minimum ?? -Infinity)) refuse(`should be greater than or equal to ${schema.minimum}`);
      if (value > (schema.maximum ?? Infinity)) refuse(`should be less than or equal to ${schema.maximum}`);
    }
    if (typeof value !== 'string') return;
    if (schema.enum && !schema.enum.includes(value)) {
      const supported = schema.enum.map((choice) => JSON.stringify(choice)).join(', ');
      this.violations.push({
        path,
        sort: 'shape',
        text: `Unsupported value: ${shown}: supported values: ${supported}`,
      });
    }
    if (schema.pattern && !new RegExp(schema.pattern).test(value)) refuse(`should match '${schema.pattern}'`);
    if (schema.type === 'duration' && parseGoDuration(value) === undefined)
      refuse('must be a duration, such as 90s or 1h30m');
    if (schema.type === 'quantity' && parseQuantity(value) === undefined)
      refuse('must be a quantity, such as 500m or 2Gi');
  }
}
