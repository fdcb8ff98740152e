import type { FieldValidation } from '../../api/rest/decode';
import { Endpoint, type Subresource } from '../../api/rest/endpoint';
import type { PatchType } from '../../api/rest/patches';
import type { Resource } from '../../api/rest/resource';
import type { Arguments, Flags } from '../flags';
import type { Invocation } from '../invocation';
import { OUTPUT_FLAGS, printerFor, type Printer } from './output';
import { titleOf, type Printable } from './targets';

export const WRITE_FLAGS = {
  ...OUTPUT_FLAGS,
  'dry-run': { type: 'string', bare: 'client', choices: ['none', 'client', 'server'], help: 'Store nothing.' },
  'field-manager': { type: 'string', inert: true, help: 'Who owns the fields.' },
  record: { type: 'boolean', inert: true, help: 'Note the command in an annotation.' },
} satisfies Flags;

const VALIDATIONS: Record<string, FieldValidation> = {
  strict: 'strict',
  true: 'strict',
  warn: 'warn',
  ignore: 'ignore',
  false: 'ignore',
};

export const VALIDATE_FLAGS: Flags = {
  validate: {
    type: 'string',
    bare: 'strict',
    choices: Object.keys(VALIDATIONS),
    help: 'What to do about unknown fields.',
  },
};

export const PATCH_TYPES: PatchType[] = ['json', 'merge', 'strategic'];
const SUBRESOURCES: Subresource[] = ['status', 'scale'];

export const SUBRESOURCE_FLAGS: Flags = {
  subresource: { type: 'string', choices: SUBRESOURCES, help: 'Work on a subresource.' },
};

export function subresourceFlag(args: Arguments): Subresource | undefined {
  return args.choice('subresource', SUBRESOURCES);
}

/** Makes requests, and prints their warnings whether or not they succeed. */
export function send<T>(
  call: Invocation,
  { kind, version, server }: Resource & { server: string },
  { dryRun, validation }: { dryRun: boolean; validation: FieldValidation },
  request: (endpoint: Endpoint) => T,
): T {
  const client = dryRun ? call.world.api.client(call.origin, server) : call.client(server);
  client.dryRun = dryRun;
  call.reads(kind.id);
  try {
    return request(new Endpoint(client, { kind, version }, validation));
  } finally {
    for (const warning of new Set(client.warnings)) call.warn(`Warning: ${warning}`);
  }
}

/** What every verb that writes shares: `--dry-run`, `--validate`, `-o`, and the server's warnings. */
export class Writer {
  readonly dryRun: 'client' | 'server' | undefined;
  readonly printer: Printer | undefined;
  private readonly validation: FieldValidation;
  private printed = 0;

  constructor(
    readonly call: Invocation,
    private readonly args: Arguments,
    validation: FieldValidation = 'warn',
  ) {
    call.purpose = 'write';
    const mode = args.string('dry-run');
    this.dryRun = mode === 'client' || mode === 'server' ? mode : undefined;
    this.printer = printerFor(args);
    this.validation = VALIDATIONS[args.string('validate') ?? ''] ?? validation;
  }

  get dryRunSuffix(): string {
    return this.dryRun ? (this.dryRun === 'client' ? ' (dry run)' : ' (server dry run)') : '';
  }

  send<T>(target: Resource & { server: string }, request: (endpoint: Endpoint) => T): T {
    return send(this.call, target, { dryRun: this.dryRun !== undefined, validation: this.validation }, request);
  }

  /** Prints `kind/name outcome`, or the object as `-o` asks. */
  done({ kind }: Resource, object: Printable['object'], outcome: string, suffix: string = this.dryRunSuffix): void {
    if (!this.printer) return this.call.print(`${titleOf({ kind, object })} ${outcome}${suffix}`);
    if (this.printed++ > 0 && this.args.string('output') === 'yaml') this.call.print('---');
    this.call.stdout += this.printer([{ kind, object }], true);
  }
}
