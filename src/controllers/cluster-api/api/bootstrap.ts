import { defineKind, type Kind } from '../../../api/kind';
import type { Taint } from '../../../api/kinds/node';
import type { KubeObject, StringMap } from '../../../api/object';
import { anything, object, openObject, taints } from '../../../api/schema';
import { servesV1beta2 } from './kinds';
import { BOOTSTRAP_GROUP, CONTROL_PLANE_TAINT, UNINITIALIZED_TAINT } from './names';
import type { Template } from './types';

interface NodeRegistration {
  taints?: Taint[];
  /** A map in v1beta1, and a list in v1beta2. */
  kubeletExtraArgs?: StringMap | { name: string; value?: string }[];
}

export interface KubeadmConfig extends KubeObject {
  spec?: {
    initConfiguration?: { nodeRegistration?: NodeRegistration };
    joinConfiguration?: { nodeRegistration?: NodeRegistration };
  };
}

const spec = openObject({
  joinConfiguration: openObject({ nodeRegistration: openObject({ taints, kubeletExtraArgs: anything }) }),
});

/** Each version is served as it was written. */
function bootstrapKind<T extends KubeObject>(kind: string, schema: Kind['versions'][0]['schema']): Kind<T> {
  const versions: Kind<T>['versions'] = [
    { name: 'v1beta2', schema, servedBy: servesV1beta2 },
    { name: 'v1beta1', schema },
  ];
  return defineKind<T>({ group: BOOTSTRAP_GROUP, kind, status: 'subresource', versions });
}

export const KubeadmConfigs: Kind<KubeadmConfig> = bootstrapKind(
  'KubeadmConfig',
  object({ spec, status: openObject({}) }),
);

export const KubeadmConfigTemplates: Kind<Template> = bootstrapKind(
  'KubeadmConfigTemplate',
  object({ spec: openObject({ template: openObject({ spec }) }) }),
);

function flagOf({ kubeletExtraArgs: flags }: NodeRegistration, flag: string): string[] {
  const value: unknown = Array.isArray(flags) ? flags.find((entry) => entry?.name === flag)?.value : flags?.[flag];
  return typeof value === 'string' ? value.split(',').filter(Boolean) : [];
}

/** What a kubelet registers with. Cluster API v1.11.3, kubeadmconfig_controller.go, joinWorker and joinControlplane. */
export function kubeadmJoin(
  { spec: config }: KubeadmConfig,
  controlPlane: boolean,
): { nodeLabels: StringMap; nodeTaints: Taint[] } {
  const registration = (config?.joinConfiguration ?? config?.initConfiguration)?.nodeRegistration ?? {};
  const labels = flagOf(registration, 'node-labels').map((entry): [string, string] => {
    const [key = '', value = ''] = entry.trim().split('=');
    return [key, value];
  });
  const flagged = flagOf(registration, 'register-with-taints').flatMap((entry): Taint[] => {
    const [, key, value, effect] = /^([^=:]+)(?:=([^:]*))?:(\w+)$/.exec(entry.trim()) ?? [];
    return key && effect ? [{ key, ...(value && { value }), effect }] : [];
  });
  const listed = Array.isArray(registration.taints) ? registration.taints : controlPlane ? [CONTROL_PLANE_TAINT] : [];
  const others = [...listed, ...flagged].filter(({ key }) => key !== UNINITIALIZED_TAINT.key);
  return {
    nodeLabels: Object.fromEntries(labels),
    nodeTaints: controlPlane ? others : [...others, UNINITIALIZED_TAINT],
  };
}
