import { defineKind, type Kind } from '../../../api/kind';
import type { Taint } from '../../../api/kinds/node';
import type { KubeObject, StringMap } from '../../../api/object';
import { anything, object, openObject, taints } from '../../../api/schema';
import { servesV1beta2 } from './kinds';
import { BOOTSTRAP_GROUP, UNINITIALIZED_TAINT } from './names';
import type { Template } from './types';

export interface KubeadmConfig extends KubeObject {
  spec?: {
    joinConfiguration?: {
      /** The flags are a map in v1beta1, and a list in v1beta2. */
      nodeRegistration?: { taints?: Taint[]; kubeletExtraArgs?: StringMap | { name: string; value?: string }[] };
    };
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

function flagOf({ spec: config }: KubeadmConfig, flag: string): string[] {
  const flags = config?.joinConfiguration?.nodeRegistration?.kubeletExtraArgs;
  const value: unknown = Array.isArray(flags) ? flags.find((entry) => entry?.name === flag)?.value : flags?.[flag];
  return typeof value === 'string' ? value.split(',').filter(Boolean) : [];
}

/** What a worker's kubelet registers with. Cluster API v1.11.3, kubeadmconfig_controller.go, joinWorker. */
export function kubeadmJoin(config: KubeadmConfig): { nodeLabels: StringMap; nodeTaints: Taint[] } {
  const labels = flagOf(config, 'node-labels').map((entry): [string, string] => {
    const [key = '', value = ''] = entry.trim().split('=');
    return [key, value];
  });
  const flagged = flagOf(config, 'register-with-taints').flatMap((entry): Taint[] => {
    const [, key, value, effect] = /^([^=:]+)(?:=([^:]*))?:(\w+)$/.exec(entry.trim()) ?? [];
    return key && effect ? [{ key, ...(value && { value }), effect }] : [];
  });
  const listed = config.spec?.joinConfiguration?.nodeRegistration?.taints ?? [];
  const others = [...listed, ...flagged].filter(({ key }) => key !== UNINITIALIZED_TAINT.key);
  return { nodeLabels: Object.fromEntries(labels), nodeTaints: [...others, UNINITIALIZED_TAINT] };
}
