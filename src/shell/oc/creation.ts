import { fieldsOf } from '../../api/merge-patch';
import { fail } from '../failure';
import type { Arguments, Flags } from '../flags';
import type { WorkloadSpec } from '../generate/workloads';
import type { Invocation } from '../invocation';
import { locate, type FileObject } from './files';
import { withLastApplied } from './last-applied';
import { VALIDATE_FLAGS, WRITE_FLAGS, Writer } from './writer';

export const CREATE_FLAGS: Flags = {
  ...WRITE_FLAGS,
  ...VALIDATE_FLAGS,
  'save-config': { type: 'boolean', help: 'Keep the manifest in an annotation, for a later apply.' },
};

export function createObject(writer: Writer, item: FileObject, saveConfig: boolean, outcome: string = 'created'): void {
  const manifest = saveConfig ? withLastApplied(item.manifest) : item.manifest;
  writer.done(
    item,
    writer.dryRun === 'client' ? manifest : writer.send(item, (endpoint) => endpoint.create(manifest)),
    outcome,
  );
}

/** The NAME of a `create` verb. */
export function soleName({ positionals, dashAt }: Arguments): string {
  const names = positionals.slice(0, dashAt);
  return (names.length === 1 && names[0]) || fail(`exactly one NAME is required, got ${names.length}`);
}

/** Creates the object that a `create` verb built from its flags. */
export function createGenerated(call: Invocation, args: Arguments, built: object): void {
  const manifest = fieldsOf(built);
  const writer = new Writer(call, args, 'strict');
  const item = locate(call, args, manifest, 'flags');
  // A printed manifest names a namespace only if one was asked for, so that it can be created anywhere.
  const portable = writer.dryRun === 'client' && !args.has('namespace');
  createObject(writer, portable ? { ...item, manifest } : item, args.boolean('save-config'));
}

/** Reads `NAME --image=IMAGE [-- COMMAND…]`. */
export function workloadOf(args: Arguments): WorkloadSpec {
  const image = args.string('image') || fail('required flag(s) "image" not set');
  return { name: soleName(args), image, command: args.positionals.slice(args.dashAt ?? Infinity) };
}
