/** A part of an object that no schema has checked, such as a `providerSpec`. */
export type Fields = Record<string, unknown>;

/** Empty for whatever is no object. */
export function fieldsIn(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
}

export function listIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsIn) : [];
}

export function textIn(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** What people, and the scrubber, write in place of an id. It is taken to stand for a valid one. */
export function isPlaceholder(text: string): boolean {
  return /[<*{$]|redacted|xxx|\.\.\./i.test(text);
}
