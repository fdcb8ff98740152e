import { notFound } from '../../api/errors';
import { keyFor, keyOf } from '../../api/key';
import { served, type Kind } from '../../api/kind';
import { Namespaces, Secrets } from '../../api/kinds/core';
import { fieldsOf, type JsonObject } from '../../api/merge-patch';
import { HostedClusters } from '../../controllers/hypershift/api/kinds';
import type { KubeObject } from '../../api/object';
import { qualifiedKind, type Resource } from '../../api/rest/resource';
import { fail, Failure } from '../failure';
import type { Arguments, Flags } from '../flags';
import type { Invocation } from '../invocation';
import { adminSecret } from '../kubeconfig';
import { FILE_FLAGS, readObjects } from './files';
import { resolveKind } from './kinds';
import { fieldFilter, parseLabelSelector } from './selectors';

export const SELECTOR_FLAGS = {
  selector: { type: 'string', short: 'l', help: "Only objects with these labels, such as 'a=b,c in (d,e),!f'." },
  'field-selector': { type: 'string', help: 'Only objects with these fields, such as metadata.name=web.' },
  'all-namespaces': { type: 'boolean', short: 'A', help: 'Look in every namespace.' },
} satisfies Flags;

export const TARGET_FLAGS: Flags = {
  ...FILE_FLAGS,
  ...SELECTOR_FLAGS,
  all: { type: 'boolean', help: 'Every object of the type.' },
};

/** What a command line asks for: one object, or without a name all that match its selectors. */
export interface Query extends Resource {
  server: string;
  /** Absent for every namespace, and for a cluster-scoped kind. */
  namespace?: string;
  name?: string;
  /** The file that named it. */
  source?: string;
}

/** An object that was found, in the version asked for. */
export interface Target extends Resource {
  server: string;
  object: KubeObject;
}

const ALL_CATEGORY = 'pods,daemonsets,deployments,replicasets,jobs';

/** `machineset.machine.openshift.io/web`. */
/** What a verb prints: a stored object, or a manifest that a dry run kept from the server. */
export interface Printable {
  kind: Kind;
  object: KubeObject | JsonObject;
}

export function titleOf({ kind, object }: Printable): string {
  return `${qualifiedKind(kind)}/${fieldsOf(object.metadata).name ?? '<unknown>'}`;
}

/** Says that a command prints what these objects hold, and not just a row or a name for each. */
export function showContent(call: Invocation, targets: readonly Target[]): void {
  for (const { kind, object, server } of targets)
    call.shown.push({ what: 'content', key: keyOf(kind, object, server) });
}

function hasSelector(args: Arguments): boolean {
  return !!(args.string('selector') || args.string('field-selector'));
}

function typesAndNames(words: readonly string[]): [string, string | undefined][] {
  const [types = '', ...names] = words;
  if (!words.some((word) => word.includes('/'))) {
    const listed = types.split(',').flatMap((type) => (type === 'all' ? ALL_CATEGORY.split(',') : [type]));
    return [...new Set(listed)].flatMap((type) =>
      (names.length > 0 ? names : [undefined]).map((name): [string, string | undefined] => [type, name]),
    );
  }
  return words.map((word): [string, string] => {
    const [type, name, ...more] = word.split('/');
    if (name === undefined)
      fail(
        "there is no need to specify a resource type as a separate argument when passing arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource resource/<resource_name>'",
      );
    if (more.length > 0) fail('arguments in resource/name form may not have more than one slash');
    return type && name ? [type, name] : fail('arguments in resource/name form must have a single resource and name');
  });
}

/** Reads `TYPE[,TYPE] [NAME…]`, `TYPE/NAME…` or `-f`. Unless it `lists`, a type alone needs `--all` or a selector. */
export async function readQueries(
  call: Invocation,
  args: Arguments,
  { words = args.positionals, lists = false }: { words?: readonly string[]; lists?: boolean } = {},
): Promise<Query[]> {
  if (args.has('filename')) {
    if (words.length > 0)
      fail('when paths, URLs, or stdin is provided as input, you may not specify resource arguments as well');
    return readObjects(call, args, 'the command');
  }
  if (words.length === 0)
    fail(
      'you must specify the type of resource, as TYPE NAME, TYPE/NAME or -f FILE. "oc api-resources" lists the types.',
    );
  const place = call.place(args);
  const everywhere = args.boolean('all-namespaces');
  return typesAndNames(words).map(([type, name]): Query => {
    const resource = resolveKind(call, type, place);
    const selects = hasSelector(args) || args.boolean('all');
    if (name === '') fail('resource name may not be empty');
    if (name && selects) fail('name cannot be provided when a selector is specified');
    if (name && everywhere && !resource.kind.clusterScoped)
      fail('a resource cannot be retrieved by name across all namespaces');
    if (!name && !selects && !lists) fail('resource(s) were provided, but no name was specified');
    const namespace = everywhere || resource.kind.clusterScoped ? undefined : place.namespace;
    return { ...resource, server: place.server, namespace, name };
  });
}

function adminSecretNamed(call: Invocation, { kind, server, namespace, name }: Query): KubeObject | undefined {
  if (kind.id !== Secrets.id || name === undefined) return undefined;
  call.reads(HostedClusters.id);
  const clusters = call.world.api.view(server).list(HostedClusters, namespace);
  const cluster = clusters.find(({ status }) => status?.kubeconfig?.name === name);
  return cluster && adminSecret(cluster, name);
}

/** What matches a query now. A name that does not exist gives nothing. */
export function lookUp(call: Invocation, args: Arguments, query: Query): Target[] {
  const { kind, version, server, namespace, name } = query;
  call.reads(kind.id);
  call.asksFor(keyFor(kind, namespace, name ?? '', server));
  const view = call.world.api.view(server);
  const selector = parseLabelSelector(args.string('selector') ?? '');
  const found =
    name === undefined
      ? view.select(kind, namespace, selector)
      : [view.get(kind, namespace, name) ?? adminSecretNamed(call, query) ?? []].flat();
  return found
    .filter(fieldFilter(query, args))
    .map((object): Target => ({ kind, version, server, object: served(kind, version, object) }));
}

/** Like `lookUp`, but a name that does not exist is an error, unless `--ignore-not-found` is given. */
export function fetchTargets(call: Invocation, args: Arguments, query: Query): Target[] {
  const targets = lookUp(call, args, query);
  const { kind, server, namespace, name } = query;
  if (targets.length > 0 || name === undefined || args.boolean('ignore-not-found')) return targets;
  const homeless = namespace && !call.world.api.view(server).get(Namespaces, undefined, namespace);
  throw homeless ? notFound(Namespaces, namespace) : notFound(kind, name);
}

/** The objects that a command line names. One that is missing is reported, and the rest go on. */
export async function findTargets(call: Invocation, args: Arguments, words?: readonly string[]): Promise<Target[]> {
  const queries = await readQueries(call, args, { words });
  const targets = queries.flatMap((query) => call.attempt(() => fetchTargets(call, args, query)) ?? []);
  if (targets.length === 0 && call.exitCode !== 0) throw new Failure('', call.exitCode);
  return targets;
}

export function noResourcesText(queries: readonly Query[]): string {
  const namespace = queries.find((query) => query.namespace !== undefined)?.namespace;
  return namespace ? `No resources found in ${namespace} namespace.` : 'No resources found';
}
