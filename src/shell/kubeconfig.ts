import { parseDocument } from 'yaml';
import { z } from 'zod';
import type { HostedCluster } from '../controllers/hypershift/api/types';
import { MAIN_SERVER } from '../api/key';
import { Secrets, type Secret } from '../api/kinds/core';
import { fail } from './failure';
import { serverUrl } from './oc/server-url';
import { toYaml } from './serialize';

/** What `--kubeconfig` or `KUBECONFIG` names. Commands are pasted without their files, so it may have no text. */
export interface KubeconfigFile {
  path: string;
  text: string | undefined;
}

const CONFIG = z.object({
  'current-context': z.string(),
  contexts: z.array(z.object({ name: z.string(), context: z.object({ cluster: z.string() }) })),
  clusters: z.array(z.object({ name: z.string(), cluster: z.object({ server: z.string() }) })),
});
const DEFAULT_PATH = /(^|\/)\.kube\/config$/;
const INSTALLERS_PATH = /(^|\/)auth\/kubeconfig$/;
const MANAGEMENT_WORDS = ['management', 'mgmt', 'mgt', 'hub', 'hosting'];
const HOSTED_WORDS = ['hosted', 'hostedcluster', 'guest', 'hc', 'hcp'];

/** A kubeconfig whose first context is the current one. It holds no credential, since nothing asks for one. */
export function kubeconfigText(entries: readonly { context: string; server: string }[]): string {
  return toYaml({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: entries.map(({ server }) => ({ name: server, cluster: { server: serverUrl(server) } })),
    contexts: entries.map(({ context, server }) => ({
      name: context,
      context: { cluster: server, namespace: 'default', user: 'admin' },
    })),
    'current-context': entries[0]?.context ?? '',
    users: [{ name: 'admin', user: {} }],
  });
}

/** The Secret that a HostedCluster's status names. No controller reads it, so it is made when it is asked for. */
export function adminSecret({ metadata }: HostedCluster, name: string): Secret {
  const { name: server, namespace, uid, resourceVersion, creationTimestamp } = metadata;
  return {
    apiVersion: Secrets.apiVersion,
    kind: Secrets.kind,
    metadata: { name, namespace, uid: `${uid}-admin`, resourceVersion, creationTimestamp },
    data: { kubeconfig: btoa(kubeconfigText([{ context: 'admin', server }])) },
    type: 'Opaque',
  };
}

/** The server that one of a file's contexts points at, by its address `api.NAME.…`. */
export function serverInFile(
  { text }: KubeconfigFile,
  servers: readonly string[],
  contextName?: string,
): string | undefined {
  const document = parseDocument(text ?? '');
  const config = document.errors.length > 0 ? undefined : CONFIG.safeParse(document.toJS()).data;
  const context = config?.contexts.find(({ name }) => name === (contextName ?? config['current-context']))?.context;
  const address = config?.clusters.find(({ name }) => name === context?.cluster)?.cluster.server;
  return servers.find((server) => address?.startsWith(`https://api.${server}.`));
}

function wordsOf(text: string): string {
  return ` ${text.toLowerCase().replace(/[^a-z0-9]+/g, ' ')} `;
}

/** The servers that one part of a path could name. */
function serversNamedBy(part: string, hosted: readonly string[], path: string): string[] {
  let rest = wordsOf(part);
  const named: string[] = [];
  for (const name of hosted.toSorted((a, b) => b.length - a.length)) {
    if (!rest.includes(wordsOf(name))) continue;
    named.push(name);
    rest = rest.replace(wordsOf(name), ' ');
  }
  const says = (words: string[]): boolean => words.some((word) => rest.includes(` ${word} `));
  if (says(MANAGEMENT_WORDS)) return [MAIN_SERVER, ...named];
  if (named.length > 0 || !says(HOSTED_WORDS)) return named;
  return hosted.length > 0 ? [...hosted] : fail(`the kubeconfig "${path}" is a hosted cluster's, and there is none.`);
}

/** The server that a file's name, or else its directory's, speaks of. It fails if that could be several. */
export function serverInPath(path: string, servers: readonly string[]): string | undefined {
  if (DEFAULT_PATH.test(path)) return MAIN_SERVER;
  const hosted = servers.filter((server) => server !== MAIN_SERVER);
  const [file = '', directory = ''] = path.replace(INSTALLERS_PATH, '').split('/').reverse();
  const named = serversNamedBy(/^(kube)?config$/.test(file) ? directory : file, hosted, path);
  if (named.length > 1) refuseKubeconfig(path, named);
  return named[0] ?? (INSTALLERS_PATH.test(path) ? MAIN_SERVER : undefined);
}

export function refuseKubeconfig(path: string, candidates: readonly string[]): never {
  return fail(
    `cannot tell which cluster the kubeconfig "${path}" is for: ${candidates.join(' or ')}. ` +
      `Use --context, or write the file with "hypershift create kubeconfig --name NAME > ${path}".`,
  );
}
