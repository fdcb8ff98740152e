import type { Client } from '../../api/client';
import type { Kind } from '../../api/kind';
import { Namespaces } from '../../api/kinds/core';
import { OS_LABEL } from '../../api/kinds/node';
import type { PodTemplate } from '../../api/kinds/workloads';
import type { KubeObject, Manifest, StringMap } from '../../api/object';

export interface SystemWorkload {
  namespace: string;
  name: string;
  labels: StringMap;
  cpu: string;
  memory: string;
}

/** Creates an object, and before it its namespace. */
export function install<T extends KubeObject>(client: Client, kind: Kind<T>, manifest: Manifest<T>): T {
  const { namespace: name } = manifest.metadata;
  if (name && !client.view.get(Namespaces, undefined, name)) client.create(Namespaces, { metadata: { name } });
  return client.create(kind, manifest);
}

/** What every kind of workload has. */
export function manifestOf(
  { namespace, name, labels, cpu, memory }: SystemWorkload,
  pod: Partial<PodTemplate['spec']>,
): { metadata: Manifest['metadata']; spec: { selector: { matchLabels: StringMap }; template: PodTemplate } } {
  const containers = [{ name, image: name, resources: { requests: { cpu, memory } } }];
  const spec = { containers, ...pod, nodeSelector: { [OS_LABEL]: 'linux', ...pod.nodeSelector } };
  return {
    metadata: { namespace, name },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}
