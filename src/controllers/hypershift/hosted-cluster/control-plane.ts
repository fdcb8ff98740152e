import { ignoring } from '../../../api/errors';
import { controlPlaneNamespace } from '../api/names';
import type { HostedCluster } from '../api/types';
import { MAIN_SERVER } from '../../../api/key';
import { Namespaces } from '../../../api/kinds/core';
import { cloudStorageClasses, StorageClasses } from '../../../api/kinds/storage';
import { PriorityClasses, SYSTEM_PRIORITY_CLASSES } from '../../../api/kinds/workloads';
import type { WriteClient } from '../../../api/write-client';
import type { Platform } from '../../../platforms';
import type { Surroundings } from '../../../runtime/controller';

const FIRST_NAMESPACES = ['default', 'kube-system'];

/** A hosted cluster's server is named after it, so two of one name cannot both have one. */
export function serverNameTaken(
  { metadata }: HostedCluster,
  around: Pick<Surroundings, 'servers' | 'nodeServerOf'>,
): boolean {
  const { namespace, name } = metadata;
  const own = around.nodeServerOf(controlPlaneNamespace(namespace, name)) === name;
  return name === MAIN_SERVER || (around.servers.includes(name) && !own);
}

/** Stands for starting a whole control plane, which here takes no time. */
export function startServer(client: WriteClient, { metadata }: HostedCluster, platform: Platform): void {
  client.addServer(metadata.name, controlPlaneNamespace(metadata.namespace, metadata.name));
  const hosted = client.on(metadata.name);
  for (const name of FIRST_NAMESPACES)
    ignoring('AlreadyExists', () => hosted.create(Namespaces, { metadata: { name } }));
  for (const each of SYSTEM_PRIORITY_CLASSES) ignoring('AlreadyExists', () => hosted.create(PriorityClasses, each));
  for (const each of cloudStorageClasses(platform))
    ignoring('AlreadyExists', () => hosted.create(StorageClasses, each));
}
