import type { Installation } from '../api/installation';
import type { Api } from '../api/api';
import type { Client } from '../api/client';
import type { Engine } from '../api/store';
import type { Cloud } from '../cloud/cloud';
import type { Runner } from '../runtime/runner';

/** What a starting cluster is built with. */
export interface Site {
  engine: Engine;
  api: Api;
  cloud: Cloud;
  installer: Client;
  /** By controller name. */
  runners: ReadonlyMap<string, Runner>;
}

/** The default export of each file in `starting/`. */
export interface StartingCluster {
  name: string;
  /** Where `oc` starts. */
  namespace: string;
  /** The API group that a bare `machine`, `machineset` or `mhc` means. */
  machineGroup: 'cluster.x-k8s.io' | 'machine.openshift.io';
  /** Its Cluster API controllers are a hosted cluster's. */
  hosted?: boolean;
  features(
    base: Pick<Installation, 'platform' | 'profile'>,
  ): Pick<Installation, 'techPreview' | 'kubeadm' | 'admission' | 'migration'>;
  /** Creates its objects, an hour before the start. The controllers then bring it up. */
  build?(site: Site): void;
}

/** Every cluster has these. */
export const NAMESPACES = [
  'default',
  'kube-system',
  'openshift-machine-api',
  'openshift-cluster-api',
  'clusters',
] as const;

const STARTING_CLUSTERS: readonly StartingCluster[] = Object.values(
  import.meta.glob<StartingCluster>('./starting/*.ts', { eager: true, import: 'default' }),
);

export function startingCluster(name: string): StartingCluster {
  const found = STARTING_CLUSTERS.find((cluster) => cluster.name === name);
  if (!found) throw new Error(`There is no starting cluster "${name}".`);
  return found;
}
