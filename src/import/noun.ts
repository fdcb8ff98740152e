import { newCatalog } from '../controllers/registry';
import { CAPI_GROUP, CONTROL_PLANE_GROUP } from '../controllers/cluster-api/api/names';
import type { Kind } from '../api/kind';
import { MAPI_GROUP } from '../controllers/machine-api/api/names';

/** A kind, as a ticket names it. `api` is absent where its words leave that open. */
export interface Noun {
  kind: string;
  api?: Api;
}

export type Api = 'machine' | 'cluster';

const KINDS = newCatalog()
  .all()
  .filter(({ partial }) => !partial);
const APIS: Record<string, Api> = {
  [MAPI_GROUP]: 'machine',
  [CAPI_GROUP]: 'cluster',
  [CONTROL_PLANE_GROUP]: 'cluster',
};

export const KUBEADM_PLANE = 'KubeadmControlPlane';
export const GROUP_KINDS = ['MachineSet', 'MachineDeployment', 'NodePool', KUBEADM_PLANE];
/** What a ticket makes beside its groups: what watches over them, and their load. */
export const COMPANION_KINDS = [
  'ClusterAutoscaler',
  'MachineAutoscaler',
  'MachineHealthCheck',
  'PodDisruptionBudget',
  'Deployment',
  'Job',
];
export const WORKLOAD_KINDS = ['Deployment', 'Job', 'Pod', 'ReplicaSet', 'DaemonSet', 'PodDisruptionBudget'];

export function nounOf({ kind, group }: Pick<Kind, 'kind' | 'group'>): Noun {
  return { kind, api: APIS[group] };
}

export const CONTROL_PLANE_SET = 'ControlPlaneMachineSet';

export function isControlPlaneSet(noun: Pick<Noun, 'kind'> | undefined): boolean {
  return noun?.kind === CONTROL_PLANE_SET;
}

export function isMachine({ kind }: Noun): boolean {
  return kind.endsWith('Machine');
}

/** Reads `machines`, `Machine`, `md` or `machineset.m`. Undefined for a kind that is not modelled. */
export function nounNamed(word: string): Noun | undefined {
  const [name = '', ...qualifiers] = word.toLowerCase().split('.');
  const group = qualifiers.join('.').replace(/^v\d\w*\.?/, '');
  const [first, ...others] = KINDS.filter(
    (kind) =>
      kind.group.startsWith(group) && [kind.plural, kind.kind.toLowerCase(), ...(kind.shortNames ?? [])].includes(name),
  );
  return first && (others.length > 0 ? { kind: first.kind } : nounOf(first));
}

export function kindOf({ kind, api }: Noun): Kind | undefined {
  return KINDS.find((known) => known.kind === kind && (!api || (APIS[known.group] ?? api) === api));
}

/** The headers that `oc get` prints for a kind: for each API version, without and with `-o wide`. */
export function headersOf(kind: Kind): string[][] {
  return kind.versions.flatMap(({ columns = [] }) =>
    [columns.filter(({ wide }) => !wide), columns].map((shown) => ['NAME', ...shown.map(({ header }) => header)]),
  );
}

/** The kinds that a noun may be, or all of them. */
export function kindsLike(noun: Noun | undefined): Kind[] {
  return KINDS.filter((kind) => !noun || (kind.kind === noun.kind && (!noun.api || APIS[kind.group] === noun.api)));
}

/** Columns give the kind and the API. */
export function nounWithHeaders(shown: readonly string[], among?: Noun): Noun | undefined {
  const headers = shown.filter((header) => header !== 'NAMESPACE' && header !== 'LABELS');
  const likeness = (own: string[]): number =>
    (2 * own.filter((header) => headers.includes(header)).length) / (own.length + headers.length);
  const [best] = kindsLike(among)
    .map((kind) => ({ kind, score: Math.max(...headersOf(kind).map(likeness)) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= (among ? 0.6 : 0.75) && headers.length > 2 ? nounOf(best.kind) : undefined;
}
