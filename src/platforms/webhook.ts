import { fieldsIn, isPlaceholder, textIn, type Fields } from './fields';

// What the Machine API's webhook says on every cloud: machine-api-operator 951196122, pkg/webhooks/machine_webhook.go.

/** Those that apply, of messages that each stand behind their condition. */
export function found(...messages: unknown[]): string[] {
  return messages.flat().filter((message): message is string => typeof message === 'string' && message !== '');
}

export function missing(path: string, detail: string): string {
  return `providerSpec.${path}: Required value: ${detail}`;
}

export function invalid(path: string, value: unknown, detail: string): string {
  return `providerSpec.${path}: Invalid value: ${JSON.stringify(value)}: ${detail}`;
}

/** Whether a field is left out, or is one of `allowed`. */
export function isAmong(value: unknown, allowed: readonly string[]): boolean {
  return !value || allowed.includes(textIn(value)) || isPlaceholder(textIn(value));
}

export function notAmong(path: string, value: unknown, allowed: readonly string[], detail: string): string[] {
  return found(!isAmong(value, allowed) && invalid(path, value, detail));
}

/** validateUnknownFields. `known` holds the top-level names, with spaces between, and `lacks` those that came later. */
export function unknownFields(spec: Fields, known: string, lacks?: (name: string) => boolean): string[] {
  const names = `apiVersion kind metadata userDataSecret credentialsSecret ${known}`.toLowerCase().split(/\s+/);
  const unknown = Object.keys(spec).find(
    (name) => (!names.includes(name.toLowerCase()) && !isPlaceholder(name)) || lacks?.(name),
  );
  return found(
    unknown && `providerSpec.value: Unsupported value: "${unknown}": Unknown field (${unknown}) will be ignored`,
  );
}

/** As Azure's and GCP's put it. */
export function secretProblems(spec: Fields): string[] {
  return ['userDataSecret', 'credentialsSecret'].flatMap((field) =>
    spec[field]
      ? found(!fieldsIn(spec[field]).name && missing(`${field}.name`, 'name must be provided'))
      : missing(field, `${field} must be provided`),
  );
}
