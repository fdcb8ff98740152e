import type { Kind } from './kind';

export type ApiReason =
  | 'NotFound'
  | 'AlreadyExists'
  | 'Conflict'
  | 'Invalid'
  | 'Forbidden'
  | 'BadRequest'
  | 'TooManyRequests'
  | 'InternalError';

/** A refusal by the API server, with the message that the real one gives. */
export class ApiError extends Error {
  constructor(
    readonly reason: ApiReason,
    message: string,
    /** For `Invalid`: the object, and one `field: problem` line for each cause. */
    readonly details?: { kind: string; name: string; causes: readonly string[] },
  ) {
    super(message);
  }
}

export function notFound(kind: { id: string }, name: string): ApiError {
  return new ApiError('NotFound', `${kind.id} "${name}" not found`);
}

export function alreadyExists(kind: Kind, name: string, deleting: boolean): ApiError {
  return new ApiError(
    'AlreadyExists',
    `${deleting ? 'object is being deleted: ' : ''}${kind.id} "${name}" already exists`,
  );
}

export function conflict(kind: Kind, name: string): ApiError {
  return new ApiError(
    'Conflict',
    `Operation cannot be fulfilled on ${kind.id} "${name}": the object has been modified; please apply your changes to the latest version and try again`,
  );
}

/** Several problems as Kubernetes prints them in one error. */
export function aggregate(problems: readonly string[]): string {
  return problems.length > 1 ? `[${problems.join(', ')}]` : problems.join('');
}

/** One cause of an `Invalid` refusal. */
export function invalidValue(field: string, value: unknown, problem: string): string {
  return `${field}: Invalid value: ${JSON.stringify(value)}: ${problem}`;
}

export function invalid(kind: Kind, name: string, causes: readonly string[]): ApiError {
  const qualified = kind.group ? `${kind.kind}.${kind.group}` : kind.kind;

  return new ApiError('Invalid', `${qualified} "${name}" is invalid: ${aggregate(causes)}`, {
    kind: kind.kind,
    name,
    causes,
  });
}

/** Runs a call for which one refusal is as good as success, such as deleting what is already gone. */
export function ignoring<T>(reason: ApiReason, call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof ApiError && error.reason === reason) return undefined;
    throw error;
  }
}
