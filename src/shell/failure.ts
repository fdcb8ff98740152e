import { ApiError } from '../api/errors';

/** Ends a command. The message goes to stderr as it is. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number = 1,
    /** What goes to stdout first. */
    readonly printed: string = '',
  ) {
    super(message);
  }
}

/** A failure in kubectl's usual form, `error: …`. */
export function fail(message: string): never {
  throw new Failure(`error: ${message}`);
}

/** For a name that must be one of a list. */
export function failUnknown(what: string, name: string, choices: readonly string[]): never {
  const shown = [...choices.slice(0, 40), ...(choices.length > 40 ? ['…'] : [])].join(', ');
  return fail(`there is no ${what} "${name}". ${shown ? `Choose from: ${shown}.` : 'There are none.'}`);
}

/** A refusal as kubectl prints it (k8s.io/kubectl v0.36, pkg/cmd/util/helpers.go, checkErr). `during` is like `error when creating "a.yaml"`. */
export function refusalText({ reason, message, details }: ApiError, during?: string): string {
  if (reason !== 'Invalid') return `Error from server (${reason}): ${during ? `${during}: ` : ''}${message}`;
  if (!details) return `The request is invalid: ${message}`;
  const { kind, name, causes } = details;
  const listed = causes.length === 1 ? causes.join('') : causes.map((cause) => `\n* ${cause}`).join('');
  return `The ${kind} "${name}" is invalid: ${listed}`;
}

/** The failure that a user should see; any other error is thrown on. */
export function asFailure(error: unknown, during?: string): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof ApiError) return new Failure(refusalText(error, during));
  throw error;
}
