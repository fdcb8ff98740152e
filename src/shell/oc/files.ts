import { isJsonObject, mergePatch, type JsonObject } from '../../api/merge-patch';
import { resourceOf, type Resource } from '../../api/rest/resource';
import { fail, Failure } from '../failure';
import type { Arguments, Flags } from '../flags';
import type { Invocation } from '../invocation';
import { ManifestError, readManifests } from '../manifests';

export const FILE_FLAGS: Flags = {
  filename: { type: 'list', short: 'f', help: 'A file or directory of manifests, or - for standard input.' },
  recursive: { type: 'boolean', short: 'R', help: 'Also read the directories within a directory.' },
};

/** One object of a file, with its namespace filled in. */
export interface FileObject extends Resource {
  server: string;
  namespace?: string;
  /** Empty if it has none. */
  name: string;
  manifest: JsonObject;
  /** The file, as messages name it. */
  source: string;
}

export function readText(call: Invocation, path: string): Promise<string> {
  if (/^https?:/.test(path))
    fail(`the playground has no network, so it cannot read "${path}". Put the text under "files".`);
  return call.readFile(path);
}

async function filesAt(call: Invocation, path: string, recursive: boolean, top: boolean = true): Promise<string[]> {
  const { fs } = call.bash;
  const entry = path === '-' ? undefined : await fs.lstat(call.pathOf(path)).catch(() => undefined);
  if (!entry?.isDirectory) return top || /\.(ya?ml|json)$/.test(path) ? [path] : [];
  const found: string[] = [];
  for (const name of top || recursive ? (await fs.readdir(call.pathOf(path))).sort() : [])
    found.push(...(await filesAt(call, `${path.replace(/\/$/, '')}/${name}`, recursive, false)));
  return found;
}

export function parseFile(text: string, source: string): JsonObject[] {
  try {
    return readManifests(text).map(({ value }) => value);
  } catch (error) {
    if (!(error instanceof ManifestError)) throw error;
    return fail(`error parsing ${source}: error converting YAML to JSON: yaml: ${error.message}`);
  }
}

/** Finds a manifest's kind, and its namespace. */
export function locate(call: Invocation, args: Arguments, manifest: JsonObject, source: string): FileObject {
  const unset = ['apiVersion', 'kind'].filter((field) => !manifest[field] || typeof manifest[field] !== 'string');
  if (unset.length > 0) {
    const listed = unset.map((field) => `${field} not set`).join(', ');
    fail(
      `error validating "${source}": error validating data: ${unset.length > 1 ? `[${listed}]` : listed}; if you choose to ignore these errors, turn validation off with --validate=false`,
    );
  }
  const type = { apiVersion: String(manifest.apiVersion), kind: String(manifest.kind) };
  const metadata = manifest.metadata ?? {};
  if (!isJsonObject(metadata)) return fail(`unable to decode "${source}": metadata is not an object`);
  const [name = '', stated = ''] = (['name', 'namespace'] as const).map((field) => {
    const value = metadata[field] ?? '';
    return typeof value === 'string'
      ? value
      : fail(`unable to decode "${source}": metadata.${field} must be a string; put it in quotes`);
  });
  const resource =
    resourceOf(call.world.api, type) ??
    fail(
      `resource mapping not found for name: "${name}" namespace: "${stated}" from "${source}": no matches for kind "${type.kind}" in version "${type.apiVersion}"\nensure CRDs are installed first`,
    );
  const place = call.place(args);
  const namespace = resource.kind.clusterScoped ? undefined : stated || place.namespace;
  if (namespace && args.string('namespace') && namespace !== place.namespace)
    throw new Failure(
      `error: the namespace from the provided object "${namespace}" does not match the namespace "${place.namespace}". You must pass '--namespace=${namespace}' to perform this operation.`,
    );
  const placed = mergePatch(manifest, { metadata: { namespace: namespace ?? null } });
  return { ...resource, server: place.server, namespace, name, manifest: placed, source };
}

/** The objects of every `-f`. A file or an object that cannot be read is reported, and the rest go on. */
export async function readObjects(call: Invocation, args: Arguments, verb: string): Promise<FileObject[]> {
  if (!args.has('filename')) fail('must specify one of -f and -k');
  const objects: FileObject[] = [];
  for (const path of args.list('filename')) {
    for (const file of await filesAt(call, path, args.boolean('recursive'))) {
      const source = file === '-' ? 'STDIN' : file;
      const text = await readText(call, file);
      for (const manifest of call.attempt(() => parseFile(text, source)) ?? [])
        call.attempt(() => objects.push(locate(call, args, manifest, source)));
    }
  }
  if (objects.length === 0 && call.exitCode === 0) fail(`no objects passed to ${verb}`);
  return objects;
}
